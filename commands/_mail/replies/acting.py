"""A moderator's reply to an alert, a report or a question. It does only what was offered.

Words that may be an order are never acted on, and never reach a member, without a question.
"""

import re
from dataclasses import replace

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome
from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators, offered_actions
from pbm._prompts import prompts
from pbm._prompts.kinds import Alert, ConfirmCommand, ModeratorMessage, Prompt
from pbm._text import listed
from pbm._views.blocks import Block, Command, buttons, group
from pbm.commands._mail import chat
from pbm.commands._mail.comments import comment_from, may_hold_password
from pbm.commands._mail.moderate import carry_out
from pbm.commands._mail.replies import orders
from pbm.commands._mail.replies.model import NO, Reply
from pbm.commands._mail.replies.orders import Order

_MODERATE = 'reply "moderate", your password and the command.'
_ASSENT = r"(?:yes|y|yep|yeah|ok|okay|sure|confirm|go ahead|do it)"
_YES = re.compile(rf"{_ASSENT}(?:[,.!]? (?:{_ASSENT}|please|thanks|thank you))*!*")
_NO_REASON = "None was given."


def acts(reply: Reply) -> bool:
    """False, with nothing done, if the first line is not for this. It may then be a command."""
    memo, line = reply.memo, reply.line.lower()
    agrees, declines = _YES.fullmatch(line), NO.fullmatch(line)
    if isinstance(memo, ConfirmCommand) and (agrees or declines):
        _require_moderator(reply)
        prompts.drop(reply.home, reply.token.key)  # a second "yes" must not take back a second turn
        if declines:
            _drop(reply)
        else:
            carry_out(reply.request, reply.user, [memo.words], memo.body, memo.question)
        return True
    if not isinstance(memo, Alert | ModeratorMessage):
        return False
    answered = bool(memo.meant and (agrees or declines))
    if not (answered or orders.opening(reply.text)):
        return False
    _require_moderator(reply)
    if answered:
        prompts.drop(reply.home, reply.token.key)
    if answered and declines:
        _drop(reply)
    elif order := _read(reply, memo, memo.meant if answered else reply.text):
        _follow(reply, memo, order)
    else:
        _ask_what(reply, memo)
    return True


def takes_other(reply: Reply) -> bool:
    """See to words that are neither an answer nor a command. False if they are for a member."""
    memo = reply.memo
    if isinstance(memo, ConfirmCommand):
        raise Refusal('Answer that mail with "yes" or "no" alone on the first line.')
    if not isinstance(memo, Alert | ModeratorMessage):
        return False
    if may_hold_password(reply.user.name, comment_from(reply.request, reply.text)):
        order = None
    elif memo.meant.endswith(":"):
        order = _read(reply, memo, f"{memo.meant} {reply.text}")
    else:
        order = _read(reply, memo, reply.text) or _read_yes_or_no(reply, memo)
    if order and (order.reason or order.word != "warn"):  # "I will warn him" is for the reporter
        _require_moderator(reply)
        _follow(reply, memo, order)
    elif isinstance(memo, Alert):
        raise Refusal(f"Nobody reads answers to that mail. {_choices(memo)}")
    else:
        return False
    return True


def state_of_refusal(reply: Reply) -> Prompt | None:
    """A memo that lets the corrected order be a reply to the refusal. Other words reach nobody."""
    memo = reply.memo
    if not (
        isinstance(memo, Alert | ModeratorMessage | ConfirmCommand) and reply.token.for_account
    ):
        return None
    return Alert(memo.actions) if isinstance(memo, ModeratorMessage) else memo


def _read(reply: Reply, memo: Alert | ModeratorMessage, text: str) -> Order | None:
    offered = offered_actions.subjects_by_word(memo.actions)
    return orders.read(reply.home, comment_from(reply.request, text), offered)


def _read_yes_or_no(reply: Reply, memo: Alert | ModeratorMessage) -> Order | None:
    """Read them as a verdict on the only applicant. It is unsure: they may answer a question."""
    applicants = offered_actions.subjects_by_word(memo.actions).get("approve", [])
    line = reply.line.lower()
    word = "approve" if _YES.fullmatch(line) else "reject" if NO.fullmatch(line) else ""
    return Order(word, applicants, [], "", sure=False) if word and len(applicants) == 1 else None


def _follow(reply: Reply, memo: Alert | ModeratorMessage, order: Order) -> None:
    kind = offered_actions.WORDS[order.word]
    if kind.asks and not order.reason:
        deed = f'"{order}" needs a reason, which is passed on. Reply with the reason.'
        _ask(reply, replace(memo, meant=f"{order}:"), deed)
    elif not (order.sure or (kind.asks and isinstance(memo, Alert))):
        meant = group('If you meant this, reply "yes":', Command(str(order)))
        _ask(reply, replace(memo, meant=str(order)), meant, "yes", "no")
    elif order.word == "warn":
        if not order.reason:
            raise Refusal('Write the warning after "warn" and a colon.')
        reader = users.named(reply.home, order.subjects[0])
        chat.write_as_moderator(reply.request, reply.user, reader.id, order.reason)
        reply.request.what, reply.request.outcome = f"a warning by {reply.user.name}", Outcome.DONE
    else:
        commands = [
            [*offered_actions.command(order.word, each), *order.more] for each in order.subjects
        ]
        reason = order.reason or _NO_REASON * kind.reasoned
        carry_out(reply.request, reply.user, commands, reason, offered=memo.actions)


def _ask_what(reply: Reply, memo: Alert | ModeratorMessage) -> None:
    """The words start like an order, but are none that this letter offered."""
    text = f"A reply acts only on what its mail was about. {_choices(memo)}"
    if isinstance(memo, Alert):
        raise Refusal(text)
    _ask(reply, replace(memo, meant=""), text)


def _ask(reply: Reply, memo: Alert | ModeratorMessage, question: str | Block, *taps: str) -> None:
    request, other_way = reply.request, ""
    if isinstance(memo, ModeratorMessage):
        held = memo.words if _YES.fullmatch(reply.line.lower()) and memo.words else reply.text
        memo, taps = replace(memo, words=comment_from(request, held)), (*taps, "chat")
        name = users.by_id(reply.home, memo.other_id).name
        other_way = f'To send your words to {name} instead, reply "chat".'
    # As a refusal, it counts towards the limit that silences an auto-responder.
    request.outcome, request.reason = Outcome.REFUSED, "asked what was meant"
    lead = "Nothing has been done or passed on yet."
    draft = notice(
        "Moderating: question", lead, question, other_way, buttons(*taps) if taps else None
    )
    request.answer(
        replace(draft, prompt=memo, urgent=True),
        reply.user,
    )


def _drop(reply: Reply) -> None:
    reply.request.answer(notice("Moderating: dropped", "Nothing was changed."))


def _require_moderator(reply: Reply) -> None:
    moderators.require(reply.home, reply.user)
    if not reply.token.for_account:
        raise Refusal(
            "That mail is too old to act on, or your password or address has changed since. "
            'Reply "moderate", your password and the command.'
        )


def _choices(memo: Alert | ModeratorMessage) -> str:
    words = listed((f'"{word}"' for word in offered_actions.subjects_by_word(memo.actions)), "or")
    return f"Reply {words}. For anything else, {_MODERATE}" if words else f"To act, {_MODERATE}"
