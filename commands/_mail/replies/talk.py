"""Words in a reply. They are passed on, unless they may be more.

Nothing here plays a move. Where words may hold one, they are kept, and the answer asks.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import board_mail
from pbm._mail.outbound.drafts import notice
from pbm._matches.match import Match, State
from pbm._prompts import prompts
from pbm._prompts.kinds import ConfirmMove, Conversation, ShownBoard
from pbm._requests import screening
from pbm._views.matches import Viewer
from pbm._vocabulary import has, opening_line, yes_or_no
from pbm.commands._mail import chat
from pbm.commands._mail.replies import (
    asking_back,
    board_facts,
    doubts,
    everyday_requests,
    house_talk,
    short_forms,
    talk_limits,
)
from pbm.commands._mail.replies.asking_back import NOT_SENT
from pbm.commands._mail.replies.finding_moves import NO_MOVES
from pbm.commands._mail.replies.intents import Answer, Ask, Do, Intent, Intents, Refuse, Say
from pbm.commands._mail.replies.reply import Reply, starts_as_our_subject
from pbm.commands._mail.running import explain

_CHAT = re.compile(r"chat\b[:,]?[ \xa0]*", re.IGNORECASE)
_REPORT = re.compile(r"report\b[:,.!]?\s*", re.IGNORECASE)


def chat_below(reply: Reply) -> Intents:
    """If the first line is "chat" alone, which takes a person to write."""
    if reply.line.lower().rstrip(":!") != "chat":
        return []
    held, fresh = _held(reply), reply.screened(reply.rest)
    if held and not fresh and reply.match and not (reply.is_current or reply.precedes_own_move):
        raise Refusal(
            "You replied to an old mail: a question lasts only while the position does. To talk, "
            'write your words after "chat".'
        )
    if not (fresh or held):
        raise Refusal('There is nothing to pass on. Write your words after "chat".')
    return [talk_limits.start_afresh(reply), *_pass_on(reply, fresh or held)]


def chat_on_one_line(reply: Reply) -> Intents:
    """An auto-responder could start with "Chat" too, so this is limited like unmarked words."""
    if not (found := _CHAT.match(reply.text)) or (_names_self(reply) and reply.line.count(" ") > 1):
        return []
    words = reply.screened(reply.text[found.end() :])
    return talk_limits.within(reply, words, lambda: _pass_on(reply, words))


def report(reply: Reply) -> Intents:
    """Any reply that starts with "report" is one, so that it never reaches the accused as chat."""
    if not (found := _REPORT.match(reply.text)):
        return []
    reply.require_account()
    if _names_self(reply):
        raise Refusal(short_forms.NO_USERID)
    # Held words that are no complaint may be a secret move.
    held = _held(reply) if doubts.may_be_complaint(reply, _held(reply)) else ""
    why = reply.screened(reply.text[found.end() :]) or held
    about = reply.prompt.other_id if isinstance(reply.prompt, Conversation) else reply.board
    send = Do(chat.send_report, reply.user, about, why)
    return [send, Do(_settle, reply.token.match_id)] if held else [send]


def unmarked(reply: Reply) -> Intents:
    """Words that their writer did not mark as chat."""
    words = reply.screened(reply.text)
    if screening.may_hold_password(reply.user, words):
        raise Refusal(
            f"{NOT_SENT} They may hold a password. A move or a command stands alone on a "
            "reply's first line, and needs no userid or password. "
            'To send words, start with "chat".'
        )
    wished = everyday_requests.read(reply.request, reply, words) if words else None
    wants_board = reply.match and reply.match.has_started and has(words, "wish for the board")
    if wished and not wished.passes_on:
        if wished.beside_move is not None and (named := _move_among(reply, words)):
            return [*named, *wished.beside_move]
        board = [Answer(board_facts.letter(reply.board, reply.seat, words))] if wants_board else []
        return [*board, *wished.intents]
    if reply.match and (question := asking_back.about_a_move(reply, words)):
        if any(map(_names_move, question)):
            return question
        return wished.intents if wished else board_facts.added_to(question, reply, words)
    if not wished:
        asking_back.refuse_place_without_move(reply)
    if wants_board and not wished:
        again = Ask(board_facts.letter(reply.board, reply.seat, words, NOT_SENT), "the board again")
        return talk_limits.within(reply, words, lambda: [again])
    if not words:
        raise Refusal("Your reply has no new text. Write your move or your words at its top.")
    if house_talk.is_only_reader(reply):
        if coaching := house_talk.coaching(reply, words):
            return coaching
        if wished:
            offer = [talk_limits.remember(reply, words), *wished.intents]
            return talk_limits.within(reply, words, lambda: offer)
        if about := house_talk.answer_question(reply, words):
            return about
        if reply.seat.due and isinstance(reply.prompt, ShownBoard):
            raise house_talk.refusal(reply)
    return talk_limits.within(reply, words, lambda: _with_offer(reply, words, wished))


def _with_offer(reply: Reply, words: str, wished: everyday_requests.Wished | None) -> Intents:
    """Words that would be held get the offer alone, so that there is one question."""
    intents = _unless_in_doubt(reply, words)
    if not wished:
        return board_facts.added_to(intents, reply, words)
    if any(isinstance(intent, Say) for intent in intents):
        return [*board_facts.beside_offer(intents, reply, words), *wished.intents]
    mail = reply.request.mail
    is_odd = mail.below_quote or not (mail.prefixed or starts_as_our_subject(mail.subject))
    is_held = is_odd or doubts.may_be_automatic(words) or doubts.may_be_complaint(reply, words)
    return intents if is_held else wished.intents


def show_board(request: Request, match: Match, remark: str) -> None:
    user = request.user
    assert user
    (draft,) = board_mail.drafts(match, [Viewer.player(match.seat_of(user))], remark=remark)
    request.answer(replace(draft, urgent=False), user)


def _unless_in_doubt(reply: Reply, words: str) -> Intents:
    prompt, unread = reply.prompt, house_talk.is_only_reader(reply)
    if unread and reply.board.state is State.OVER:
        # Not raised, which would undo the count that ends a loop with an auto-responder.
        return [Refuse(explain(reply.request, house_talk.refusal(reply), None))]
    if unread and (hint := house_talk.hint_again(reply)):
        return hint
    if isinstance(prompt, ConfirmMove) and prompt.move and reply.is_current:
        return [asking_back.about_board(reply, prompt, "That does not answer the question.")]
    answer = opening_line(words)
    if isinstance(prompt, Conversation) and prompt.words and yes_or_no(answer) is not None:
        return _answer_about_held(reply, prompt.words, answer)
    if doubt := doubts.why_held(reply, words):
        return [asking_back.hold(reply, words, doubt)]
    return _pass_on(reply, words, marked=False)


def _answer_about_held(reply: Reply, held: str, answer: str) -> Intents:
    """It is for the server. A yes does not say whom the words are for, so it sends none."""
    if yes_or_no(answer):
        return [asking_back.hold(reply, held, 'They go only after "chat".')]
    return [Do(_settle, 0), Answer(notice("Message not sent", "Nothing was passed on."))]


def _pass_on(reply: Reply, words: str, *, marked: bool = True) -> Intents:
    if words == screening.WORD_LEFT_OUT:
        raise Refusal(
            f"{NOT_SENT} A word by itself may be your password, which a reply never needs. Any "
            "other word gets through as part of a sentence."
        )
    to = reply.talks_to
    assert to
    intents: Intents = [talk_limits.remember(reply, words), Say(words, to, marked)]
    if isinstance(to, Conversation):
        reply.require_account()
    return intents


def _move_among(reply: Reply, words: str) -> Intents:
    """The question about a move among private words, none of which go with it."""
    asked = asking_back.about_a_move(reply, words, is_private=True) if reply.match else []
    return [each for each in asked if _names_move(each, NO_MOVES)]


def _names_move(intent: Intent, other_than: Sequence[str] = ()) -> bool:
    prompt = intent.draft.prompt if isinstance(intent, Ask) else None
    return isinstance(prompt, ConfirmMove) and prompt.move.lstrip("!") not in ("", *other_than)


def _settle(request: Request, match_id: int) -> None:
    assert request.user
    prompts.settle(request.home, request.user, match_id)


def _held(reply: Reply) -> str:
    return reply.prompt.words if isinstance(reply.prompt, ConfirmMove | Conversation) else ""


def _names_self(reply: Reply) -> bool:
    """As a command in full does. A password may follow, which must not be passed on."""
    return reply.user.is_among(reply.line.split()[1:3])
