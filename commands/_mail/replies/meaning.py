"""What a reply means: a move, a command, the answer to a question, or talk, in that order."""

import re

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import memos
from pbm._mail.outbound.memos import Alert, Aside, Conversation, Plea, Preview, Question
from pbm._mail.outbound.tokens import Token
from pbm._matches import match as matches
from pbm._matches import offers
from pbm._matches.match import ACTIVE, Match
from pbm._matches.words import unmarked
from pbm._views.blocks import paragraphs
from pbm.boards import UnreadableMove
from pbm.boards._registry import find_game
from pbm.commands._mail import chat, grammar, move, queue
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import (
    acting,
    doubts,
    plain_mail,
    previews,
    short_forms,
    spotting,
    talk,
    to_the_house,
)
from pbm.commands._mail.replies.model import NO, SENTENCE, YES, Reply, is_our_subject
from pbm.commands._mail.replies.spotting import Legal
from pbm.commands._mail.running import REFUSALS, explain, refuse, run
from pbm.commands._mail.table import Call, WrongShape

_CHAT = re.compile(r"chat\b[:,]?[ \xa0]*", re.IGNORECASE)
_REPORT = re.compile(r"report\b[:,.!]?\s*", re.IGNORECASE)
_PLEASE = re.compile(r"^please,? |,? please$")
_WORDS_ONLY = re.compile(r"[^\d@ ]+ [^\d@]+")
#: People ask for these in order to choose a move, and then answer them with it.
_ASIDES = ("help", "rules", "moves")
#: In reply to a preview these are steps of that preview, so they must not reach the real board.
_STEPS = ("undo", "swap", "pass")
_NOT_SENT = 'Your words were not passed on. To send words, write "chat" in front of them.'


def is_reply(subject: str, miss: grammar.NoCommand) -> bool:
    """False for a mistyped command in the Subject, whose body is no more than its comment."""
    return not miss.near or is_our_subject(subject) or subject.lower() == "resign"


def answer_reply(request: Request, token: Token) -> bool:
    """False, with nothing done, if the letter was about no board and the reply holds no command."""
    memo, reply = memos.recall(request.home, token), None
    try:
        if not (token.match_id or memo or command_of(request, token)):
            return False
        request.what = "a reply"
        with request.home.db.transaction():
            _act(reply := _vouched_for(request, token, memo))
    except REFUSALS as error:
        state = acting.state_of_refusal(reply) if reply else ""
        refuse(request, explain(request, error, None), state=state)
    return True


def command_of(request: Request, token: Token) -> Call | None:
    """The command on the first line, if a reply from this sender could run it."""
    if not request.is_from(token.user_id):
        return None
    home = request.home
    user, match = users.by_id(home, token.user_id), matches.find(home, token.match_id)
    line = _command_line(Reply(request, token, user, match, None))
    return short_forms.command_in(request, line, user, match)


def _vouched_for(request: Request, token: Token, memo: memos.Memo | None) -> Reply:
    home, mail = request.home, request.mail
    match = matches.find(home, token.match_id)
    if token.match_id and not (match and match.has_started):
        raise Refusal("That board is gone: the server went back to a backup from before it began.")
    if match:
        request.match_id, request.what = match.id, f"{match.game} reply {match.board}"
    if not request.is_from(token.user_id):
        raise Refusal(
            "That mail was meant for a player at another address, so a reply from this one does "
            'nothing. A player can add an address with "change address".'
        )
    request.act_as(user := users.by_id(home, token.user_id))
    request.what += f" by {user.name}"
    if mail.fault:
        raise Refusal(mail.fault)
    if mail.forwarded:
        raise Refusal(
            "A forwarded mail does nothing. Use Reply"
            + (", as you can on this mail." if match or not memo else ".")
        )
    return Reply(request, token, user, match, memo)


def _act(reply: Reply) -> None:
    word, match = reply.line.lower(), reply.match
    typed = grammar.move_and_turn(reply.line.split())[0]
    reading = spotting.read(match, reply.seat, typed) if match and typed else None
    if reply.can_talk and word.rstrip(":!") == "chat":
        talk.chat_below(reply)
    elif _answers_question(reply, word) or acting.acts(reply):
        pass
    elif match and (isinstance(reading, Legal) or move.is_servers_word(typed)):
        _move_or_extend(reply, is_word=not isinstance(reading, Legal))
    elif reply.can_talk and (found := _CHAT.match(reply.text)) and not _is_chat_command(reply):
        talk.chat_on_one_line(reply, reply.text[found.end() :])
    elif (reply.can_talk and not reading and _reports(reply)) or _runs_as_command(reply):
        pass
    elif reading:
        _move_or_extend(reply, is_word=False)
    elif isinstance(reply.memo, Preview) and (not match or _starts_with_move(reply)):
        previews.extend(reply, reply.memo)
    elif isinstance(reply.memo, Alert) and plain_mail.takes_thanks(reply.request):
        pass
    elif not acting.takes_other(reply):
        talk.talk(reply)


def _reports(reply: Reply) -> bool:
    """Whatever follows the word: a complaint must never reach its subject as chat."""
    found, memo = _REPORT.match(reply.text), reply.memo
    if not found or isinstance(memo, Plea):
        return False
    reply.require_account()
    if reply.user.name.lower() in reply.line.lower().split()[1:3]:  # the password may follow
        raise Refusal(short_forms.NO_USERID)
    held = memo.words if isinstance(memo, Question | Conversation) else ""
    held = held if doubts.may_be_complaint(reply, held) else ""  # others may be a secret move
    why = comment_from(reply.request, reply.text[found.end() :]) or held
    about = memo.other_id if isinstance(memo, Conversation) else reply.board
    chat.send_report(reply.request, reply.user, about, why)
    if held:
        memos.settle(reply.home, reply.user, reply.token.match_id)
    return True


def _answers_question(reply: Reply, word: str) -> bool:
    memo = reply.memo
    if not (reply.match and isinstance(memo, Aside | Question | Preview)):
        return False
    if YES.fullmatch(word):
        reply.require_current()
        if isinstance(memo, Aside) or not memo.move:
            raise Refusal(
                "That mail named no move that you could play now. Reply with a move alone on the "
                'first line, or with your words after "chat".'
            )
        _take_turn(reply, memo.move, memo.comment if isinstance(memo, Question) else "")
        return True
    if isinstance(memo, Question) and NO.fullmatch(word):
        talk.drop_question(reply)
        return True
    return False


def _move_or_extend(reply: Reply, *, is_word: bool) -> None:
    if isinstance(reply.memo, Preview) and (not is_word or reply.line.lower() in _STEPS):
        previews.extend(reply, reply.memo)
    else:
        if not (is_word and _answers_challenge(reply)):
            reply.require_current()
        _take_turn(reply, reply.line)


def _answers_challenge(reply: Reply) -> bool:
    """The challenger's first move does not make the challenge's own mail too old for this."""
    word = unmarked(reply.line)
    return word in ("accept", "decline") and offers.is_challenged(reply.board, reply.seat)


def _starts_with_move(reply: Reply) -> bool:
    words = reply.line.split()
    return bool(words and spotting.read(reply.board, reply.seat, words[0]))


def _is_chat_command(reply: Reply) -> bool:
    """With a board, a userid and a password, which must not be taken for the words."""
    words = reply.line.lower().split()
    return reply.user.name.lower() in words[1:3] and len(words) > 2


def _take_turn(reply: Reply, text: str, held: str = "") -> None:
    match, request = reply.board, reply.request
    comment = "\n\n".join(filter(None, [held, comment_from(request, reply.rest)]))
    move.take_turn_by_reply(request, match, text, comment)
    memos.settle(reply.home, reply.user, match.id)
    request.outcome = Outcome.DONE


def _command_line(reply: Reply) -> str:
    """To ask "Help?" or "Moves, please" is as good as the bare word."""
    bare = _PLEASE.sub("", reply.line.lower().rstrip("?!."))
    return bare if bare in (*_ASIDES, "hint", "review") else reply.line


def _runs_as_command(reply: Reply) -> bool:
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
        if match and call.verb.name != "preview":  # which would be corrected on the real board
            request.match_id = request.match_id or match.id
        if reply.can_talk and _is_sentence(reply, call, error):
            request.what, request.match_id = about, match.id if match else None
            return False
        hint = _NOT_SENT if reply.can_talk and _WORDS_ONLY.fullmatch(reply.line) else ""
        refuse(request, paragraphs(*explain(request, error, call), hint), call.game_named)
    return True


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
        state = memos.keep(reply.home, reply.user, match.id, Aside(reply.seen))
        call.aside = match.id, state
    by_position = call.slots.get("PASSWORD") == "" and _is_allowed_on_board(reply, call)
    if by_position and verb.name == "move" and call.words and not call.options:
        _take_turn(reply, " ".join(call.words))
    else:
        run(call, reply.rest)


def _is_allowed_on_board(reply: Reply, call: Call) -> bool:
    """Refuse what the token does not stand for. True if its position is what allows the command."""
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
