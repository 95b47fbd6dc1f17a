"""Running a reply's first line as a command or a move, as far as its token allows."""

import re

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.tokens import Token
from pbm._matches import match as matches
from pbm._matches.match import ACTIVE, Match
from pbm._prompts import prompts
from pbm._prompts.kinds import BoardInfo, Preview
from pbm._views.blocks import paragraphs
from pbm.boards import UnreadableMove
from pbm.boards._registry import find_game
from pbm.commands._mail import grammar, move, queue
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import (
    short_forms,
    to_the_house,
)
from pbm.commands._mail.replies.model import SENTENCE, Reply
from pbm.commands._mail.running import REFUSALS, explain, refuse, run
from pbm.commands._mail.table import Call, WrongShape

_PLEASE = re.compile(r"^please,? |,? please$")
_WORDS_ONLY = re.compile(r"[^\d@ ]+ [^\d@]+")
#: Players ask for these to choose a move, so a reply to their answer can be that move.
_ASIDES = ("help", "rules", "moves")
_NOT_SENT = 'Your words were not passed on. To send words, write "chat" in front of them.'


def command_of(request: Request, token: Token) -> Call | None:
    """The command on the first line, if a reply from this sender could run it."""
    if not request.is_from(token.user_id):
        return None
    home = request.home
    user, match = users.by_id(home, token.user_id), matches.find(home, token.match_id)
    line = _command_line(Reply(request, token, user, match, None))
    return short_forms.command_in(request, line, user, match)


def runs(reply: Reply) -> bool:
    """False if the first line is no command, or is a sentence that only starts like one."""
    request, match = reply.request, reply.match
    call = short_forms.command_in(request, _command_line(reply), reply.user, match)
    if not call:
        return False
    about = request.what
    try:
        with reply.home.db.transaction():
            _run(reply, call)
    except REFUSALS as error:
        if match and call.verb.name != "preview":  # or the corrected moves would be played
            request.match_id = request.match_id or match.id
        if reply.can_talk and _is_sentence(reply, call, error):
            request.what, request.match_id = about, match.id if match else None
            return False
        hint = _NOT_SENT if reply.can_talk and _WORDS_ONLY.fullmatch(reply.line) else ""
        refuse(request, paragraphs(*explain(request, error, call), hint), call.game_named)
    return True


def take_turn(reply: Reply, text: str, held: str = "") -> None:
    match, request = reply.board, reply.request
    comment = "\n\n".join(filter(None, [held, comment_from(request, reply.rest)]))
    move.take_turn_by_reply(request, match, text, comment)
    prompts.settle(reply.home, reply.user, match.id)
    request.outcome = Outcome.DONE


def _command_line(reply: Reply) -> str:
    """To ask "Help?" or "Moves, please" is as good as the bare word."""
    bare = _PLEASE.sub("", reply.line.lower().rstrip("?!."))
    return bare if bare in (*_ASIDES, "hint", "review") else reply.line


def _is_sentence(reply: Reply, call: Call, error: Exception) -> bool:
    """Whether a command that failed was talk. A mistyped one must get its reason instead."""
    verb, words = call.verb, reply.line.split()
    if call.passwords or verb.password_only or verb.group == queue.GROUP or find_game(words[0]):
        return False
    if verb.name in ("move", "resign", "accept", "decline"):  # `talk` asks about these
        return isinstance(error, UnreadableMove | WrongShape) and len(words) > 1
    if verb.name in ("hint", "review") and to_the_house.is_only_reader(reply):
        return isinstance(error, WrongShape) and not any(map(str.isdigit, reply.line))
    names_player = verb.changes and any(users.find(reply.home, word) for word in words[1:2])
    if names_player or not _WORDS_ONLY.fullmatch(reply.line):
        return False
    return bool(SENTENCE.search(reply.line)) or (len(words) > 2 and not verb.changes)


def _run(reply: Reply, call: Call) -> None:
    verb, match = call.verb, reply.match
    call.in_reply = True
    if match and _command_line(reply) in _ASIDES and not isinstance(reply.memo, Preview):
        state = BoardInfo(reply.seen)
        call.aside = match.id, state
    by_position = call.slots.get("PASSWORD") == "" and _check_token(reply, call)
    if by_position and verb.name == "move" and call.words and not call.options:
        take_turn(reply, " ".join(call.words))
    else:
        run(call, reply.rest)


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
        reply.require_current()
        return True
    reply.require_account()
    return False


def _board_named(call: Call) -> Match | None:
    found = grammar.board_and_turn(call.slots.get("BOARD", ""))
    return call.board(found[0]) if found else None
