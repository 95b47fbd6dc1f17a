"""Reading a reply's first line as a command, as far as its token allows."""

import re
from collections.abc import Callable

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._matches.match import ACTIVE, Match
from pbm._prompts.kinds import AboutBoard, BoardInfo, Preview
from pbm._records.foreign import OURS, format_names
from pbm._views.blocks import paragraphs
from pbm._vocabulary import is_a, is_only, is_sentence, starts_with, words_in
from pbm.boards import UnreadableMove
from pbm.commands._mail import grammar, queue
from pbm.commands._mail.replies import everyday_requests, finding_moves, house_talk, short_forms
from pbm.commands._mail.replies.intents import Attempt, Intent, Intents, Play, Refuse, Run
from pbm.commands._mail.replies.reply import Reply
from pbm.commands._mail.running import explain
from pbm.commands._mail.table import Call, WrongShape, surely_names_game

_WORDS_ONLY = re.compile(r"[^\d@ ]+ [^\d@]+")
#: Players ask for these to choose a move, so a reply to their answer can be that move.
_BOARD_INFO = ("help", "rules", "moves")
_NOT_SENT = 'Your words were not passed on. To send words, write "chat" in front of them.'


def command_of(reply: Reply, line: str = "") -> Call | None:
    """The command on the first line, or on this one, if a reply from this sender could run it."""
    if not reply.request.is_from(reply.token.user_id):
        return None
    call = short_forms.command_in(
        reply.request, line or _command_line(reply), reply.user, reply.match
    )
    if call:
        call.prompt = reply.prompt
    return call


def read(reply: Reply, otherwise: Callable[[], Intents], line: str = "") -> Intents:
    """`otherwise` reads a first line that is no command, or a sentence that starts like one."""
    if not (call := command_of(reply, line)):
        return otherwise()
    request, match, about = reply.request, reply.match, reply.request.what

    def refused(error: Exception) -> Intents:
        if _is_entering(reply, call) or (reply.talks_to and _is_sentence(reply, call, error)):
            request.what, request.match_id = about, match.id if match else None
            return otherwise()
        is_prose = not (call.passwords or call.verb.password_only) and _reads_as_prose(reply)
        if is_prose and (offer := everyday_requests.in_mail(request, reply, reply.text)):
            return offer
        if match and call.verb.name != "preview":  # or the corrected moves would be played
            request.match_id = request.match_id or match.id
        hint = _NOT_SENT if reply.talks_to and _WORDS_ONLY.fullmatch(reply.line) else ""
        return [Refuse(paragraphs(*explain(request, error, call), hint), call.game_named)]

    try:
        return [Attempt(intent_of(reply, call), refused)]
    except Refusal as error:
        return refused(error)


def _is_entering(reply: Reply, call: Call) -> bool:
    """Where the game reads "enter 21" as a move, its reason is wanted, and not a tournament's."""
    if call.verb.name != "enter" or not isinstance(reply.prompt, AboutBoard):
        return False
    reading = finding_moves.read(reply.board, reply.seat, reply.line)
    return bool(reading) and any(map(str.isdigit, reply.line))


def _reads_as_prose(reply: Reply) -> bool:
    return is_sentence(reply.line) and not reply.user.is_among(reply.line.split())


def _command_line(reply: Reply) -> str:
    """To ask "Help?" or "Moves, please" is as good as the bare word."""
    bare = " ".join(word for word in words_in(reply.line.lower()) if not is_a(word, "please"))
    for form in format_names(reply.match.setup.game) if reply.match else ():
        if form != OURS and is_only(re.sub(rf"\b{form}\b", "format", bare), "asking for a file"):
            return f"export {form}"
    return bare if bare in (*_BOARD_INFO, "hint", "review") else reply.line


def _is_sentence(reply: Reply, call: Call, error: Exception) -> bool:
    """Whether a command that failed was talk. A mistyped one must get its reason instead."""
    verb, words = call.verb, reply.line.split()
    if not call.passwords and starts_with(reply.line, "verb as prose"):
        return True
    if call.passwords or verb.password_only or verb.group == queue.GROUP:
        return False
    if surely_names_game(words):
        return False
    if verb.name in ("move", "resign", "accept", "decline"):  # `talk` asks about these
        return isinstance(error, UnreadableMove | WrongShape) and len(words) > 1
    if verb.name in ("hint", "review") and house_talk.is_only_reader(reply):
        return isinstance(error, WrongShape) and not any(map(str.isdigit, reply.line))
    if reply.match and not verb.usage.startswith("GAME") and _describes_move(reply):
        return True
    names_player = verb.changes and any(users.find(reply.home, word) for word in words[1:2])
    if names_player or not _WORDS_ONLY.fullmatch(reply.line):
        return False
    return is_sentence(reply.line) or (len(words) > 2 and not verb.changes)


def _describes_move(reply: Reply) -> bool:
    """As "enter a reserve pod on 33" does, whose first word is also a command."""
    if not is_sentence(reply.line) or finding_moves.is_too_long(reply.line):
        return False
    found = finding_moves.spots(reply.board, reply.seat, reply.line)
    return any(isinstance(spot.reading, finding_moves.Legal) for spot in found)


def intent_of(reply: Reply, call: Call) -> Intent:
    match = reply.match
    if match and _command_line(reply) in _BOARD_INFO and not isinstance(reply.prompt, Preview):
        call.board_info = match.id, BoardInfo(reply.seen)
    by_position = call.slots.get("PASSWORD") == "" and _check_token(reply, call)
    if by_position and call.verb.name == "move" and call.words and not call.options:
        return Play(reply.board, " ".join(call.words), reply.screened(reply.rest))
    return Run(call, reply.rest)


def _check_token(reply: Reply, call: Call) -> bool:
    """Refuse what the token does not allow. True if the command acts on the position shown."""
    verb, named = call.verb, _board_named(call)
    if not (named and reply.match and named.id == reply.match.id):
        seated = named and reply.user.id in (seat.user_id for seat in named.seats)
        if named and seated and named.state in ACTIVE and verb.changes:
            # A forwarded letter gives its token away, and must not give away every game with it.
            raise Refusal(
                f"A reply acts only on the board that its mail was about. Reply to a mail that "
                f'shows {named.title}: "{named.game} show {named.board}" gets you one.'
            )
    elif verb.name == "confirm" and not reply.shows_submitted:
        reply.request.match_id = named.id
        raise Refusal('"confirm" must answer the mail that showed the move you last submitted.')
    elif "MOVE" in verb.usage or verb.name in ("resign", "confirm", "accept", "decline"):
        reply.require_fit_for(verb.name if verb.name == "queue" else "move")
        return True
    reply.require_account()
    return False


def _board_named(call: Call) -> Match | None:
    found = grammar.board_and_turn(call.slots.get("BOARD", ""))
    return call.board(found[0]) if found else None
