"""What a reply means: a move, a command, the answer to a question, or talk, in that order."""

import re

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.tokens import Token
from pbm._matches import match as matches
from pbm._matches import offers
from pbm._matches.words import unmarked
from pbm._prompts import prompts
from pbm._prompts.kinds import (
    Alert,
    BoardInfo,
    ConfirmMove,
    Conversation,
    ModeratorMessage,
    Preview,
    Prompt,
)
from pbm._requests.questions import Question
from pbm._vocabulary import is_ordinary, words_in
from pbm.commands._mail import chat, grammar, move
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.replies import (
    acting,
    commands,
    doubts,
    memos,
    plain_mail,
    previews,
    short_forms,
    spotting,
    talk,
    to_unproved,
)
from pbm.commands._mail.replies.model import NO, YES, Reply, is_our_subject
from pbm.commands._mail.replies.spotting import Legal
from pbm.commands._mail.running import REFUSALS, explain, refuse

_CHAT = re.compile(r"chat\b[:,]?[ \xa0]*", re.IGNORECASE)
_REPORT = re.compile(r"report\b[:,.!]?\s*", re.IGNORECASE)
#: In reply to a preview these are steps of that preview, so they must not reach the real board.
_STEPS = ("undo", "swap", "pass")


def is_reply(subject: str, miss: grammar.NoCommand) -> bool:
    """False for a mistyped command in the Subject, whose body is no more than its comment."""
    return not miss.near or is_our_subject(subject) or subject.lower() == "resign"


def answer_reply(request: Request, token: Token) -> bool:
    """False, with nothing done, if the letter was about no board and the reply holds no command."""
    memo, reply = memos.recall(request.home, token), None
    try:
        if not (token.match_id or token.lost or memo or commands.command_of(request, token)):
            return False
        request.what = "a reply"
        with request.home.db.transaction():
            _act(reply := _vouched_for(request, token, memo))
    except REFUSALS as error:
        state = _state_of_refusal(reply) if reply else None
        refuse(request, explain(request, error, None), prompt=state)
    return True


def _state_of_refusal(reply: Reply) -> Prompt | None:
    """With this, a reply to the refusal answers the same question."""
    is_held = isinstance(reply.memo, Question)
    return reply.memo if is_held else acting.state_of_refusal(reply)


def _vouched_for(request: Request, token: Token, memo: Prompt | None) -> Reply:
    home, mail = request.home, request.mail
    match = matches.find(home, token.match_id)
    if token.lost and not token.user_id:
        raise Refusal(
            "That account is gone: the server went back to a backup from before it was made. If "
            'you have not joined again since, send a new mail that says "hello".'
        )
    if token.lost or (token.match_id and not (match and match.has_started)):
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
    if isinstance(reply.memo, Question):
        to_unproved.answer(reply)
    elif reply.can_talk and word.rstrip(":!") == "chat":
        talk.chat_below(reply)
    elif _answers_question(reply, word) or acting.acts(reply):
        pass
    elif match and (isinstance(reading, Legal) or move.is_servers_word(typed)):
        _move_or_extend(reply, is_word=not isinstance(reading, Legal))
    elif reply.can_talk and (found := _CHAT.match(reply.text)) and not _is_chat_command(reply):
        talk.chat_on_one_line(reply, reply.text[found.end() :])
    elif (reply.can_talk and not reading and _reports(reply)) or commands.runs(reply):
        pass
    elif reading:
        _move_or_extend(reply, is_word=False)
    elif isinstance(reply.memo, Preview) and (not match or _may_be_moves(reply)):
        previews.extend(reply, reply.memo)
    elif isinstance(reply.memo, Alert) and plain_mail.takes_thanks(reply.request):
        pass
    elif not acting.takes_other(reply):
        talk.talk(reply)


def _reports(reply: Reply) -> bool:
    """Any reply that starts with "report" is one, so that it never reaches the accused as chat."""
    found, memo = _REPORT.match(reply.text), reply.memo
    if not found or isinstance(memo, ModeratorMessage):
        return False
    reply.require_account()
    if reply.user.name.lower() in reply.line.lower().split()[1:3]:  # the password may follow
        raise Refusal(short_forms.NO_USERID)
    held = memo.words if isinstance(memo, ConfirmMove | Conversation) else ""
    held = held if doubts.may_be_complaint(reply, held) else ""  # others may be a secret move
    why = comment_from(reply.request, reply.text[found.end() :]) or held
    about = memo.other_id if isinstance(memo, Conversation) else reply.board
    chat.send_report(reply.request, reply.user, about, why)
    if held:
        prompts.settle(reply.home, reply.user, reply.token.match_id)
    return True


def _answers_question(reply: Reply, word: str) -> bool:
    memo = reply.memo
    if not (reply.match and isinstance(memo, BoardInfo | ConfirmMove | Preview)):
        return False
    if YES.fullmatch(word):
        reply.require_current()
        if isinstance(memo, BoardInfo) or not memo.move:
            raise Refusal(
                "That mail named no move that you could play now. Reply with a move alone on the "
                'first line, or with your words after "chat".'
            )
        commands.take_turn(reply, memo.move, memo.comment if isinstance(memo, ConfirmMove) else "")
        return True
    if isinstance(memo, ConfirmMove) and NO.fullmatch(word):
        talk.drop_question(reply)
        return True
    return False


def _move_or_extend(reply: Reply, *, is_word: bool) -> None:
    if isinstance(reply.memo, Preview) and (not is_word or reply.line.lower() in _STEPS):
        previews.extend(reply, reply.memo)
    else:
        if not (is_word and _answers_challenge(reply)):
            reply.require_current()
        commands.take_turn(reply, reply.line)


def _answers_challenge(reply: Reply) -> bool:
    """The challenger's first move does not make the challenge's own mail too old for this."""
    word = unmarked(reply.line)
    return word in ("accept", "decline") and offers.is_challenged(reply.board, reply.seat)


def _may_be_moves(reply: Reply) -> bool:
    """Mistyped ones too: taken for talk, they would be corrected on the real board."""
    first = reply.line.partition(" ")[0]
    is_odd_word = first == reply.line and not all(map(is_ordinary, words_in(first)))
    looks_like_one = is_odd_word or any(map(str.isdigit, first))
    return looks_like_one or bool(first and spotting.read(reply.board, reply.seat, first))


def _is_chat_command(reply: Reply) -> bool:
    """Whether "chat" is followed by a userid and a password, which must not be passed on."""
    words = reply.line.lower().split()
    return reply.user.name.lower() in words[1:3] and len(words) > 2
