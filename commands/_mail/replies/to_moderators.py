"""A moderator's reply to an alert, a report or a question. It does only what was offered.

Words that may ask for an action are never acted on, and never reach a member, without a question.
"""

import re
from dataclasses import replace

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._moderation import moderators, offered_actions
from pbm._prompts.kinds import Alert, ConfirmCommand, ModeratorMessage
from pbm._requests.screening import may_hold_password
from pbm._text import listed
from pbm._views.blocks import Block, Command, Items, buttons, group
from pbm._vocabulary import asks, has, is_only, opening_line, opens_with_no, yes_or_no
from pbm.commands._mail import chat, moderate, no_command
from pbm.commands._mail.replies import commands, moderator_actions, talk
from pbm.commands._mail.replies.intents import Answer, Ask, Do, Drop, Intents
from pbm.commands._mail.replies.moderator_actions import RequestedAction
from pbm.commands._mail.replies.reply import UNSURE_YES, Reply, reads

_MODERATE = 'reply "moderate", your password and the command.'
_BAN_LASTS = (
    'A ban lasts until a moderator lifts it. For less, "warn" sends a warning, and "pause" stops a '
    "game. "
)
_YES = re.compile(r"^yes\b[,.]?\s*", re.IGNORECASE)
_YES_AND_REASON = re.compile(r"yes(?: ?:|,? because\b) *(\S.*)", re.IGNORECASE)
_NO_REASON = "The moderator gave none."
_DROPPED = Answer(notice("Moderating: dropped", "Nothing was changed."))
_Offering = Alert | ModeratorMessage


@reads(ConfirmCommand)
def read_confirmation(prompt: ConfirmCommand, reply: Reply) -> Intents:
    def neither() -> Intents:
        raise Refusal('Answer that mail with "yes" or "no" alone on the first line.')

    if (agrees := _agrees(reply)) is None and not opens_with_no(reply.text):
        return commands.read(reply, neither)
    _require_moderator(reply)
    run = Do(moderate.carry_out, reply.user, [prompt.words], prompt.body, prompt.question)
    return [Drop(), run if agrees else _DROPPED]


@reads(Alert)
def read_alert(prompt: Alert, reply: Reply) -> Intents:
    def other() -> Intents:
        if intents := no_command.thanks(reply.request) or _guessed_action(prompt, reply):
            return intents
        raise Refusal(f"Nobody reads answers to that mail. {_choices(prompt)}")

    return _named_action(prompt, reply) or commands.read(reply, other)


@reads(ModeratorMessage)
def read_message(prompt: ModeratorMessage, reply: Reply) -> Intents:
    return (
        talk.chat_below(reply)
        or _named_action(prompt, reply)
        or talk.chat_on_one_line(reply)
        or commands.read(reply, lambda: _guessed_action(prompt, reply) or _words(prompt, reply))
    )


def _words(prompt: ModeratorMessage, reply: Reply) -> Intents:
    """A verdict on a report may be meant for the server, so it must address the reporter to go."""
    words, offered = reply.screened(reply.text), offered_actions.subjects_by_word(prompt.actions)
    if (
        not (words and offered)
        or "approve" in offered  # an applicant's message, and no report
        or may_hold_password(reply.user, words)
        or (prompt.words and yes_or_no(opening_line(words)) is not None)
        or moderator_actions.addresses(words, users.by_id(reply.home, prompt.other_id).name)
    ):
        return talk.unmarked(reply)
    return _offer_all(prompt, reply, "A report that needs no action needs no reply.")


def _agrees(reply: Reply) -> bool | None:
    """What a moderator is asked about is done to others, so every yes is taken as final."""
    agrees = yes_or_no(opening_line(reply.text))
    if agrees and (doubt := reply.doubt_about_yes(final=True)):
        raise Refusal(f'{doubt} To go ahead, reply "yes" and nothing else.')
    return agrees


def _named_action(prompt: _Offering, reply: Reply) -> Intents:
    """One that the reply starts with, or the one that the letter asked about."""
    reason = ""
    if prompt.question and (found := _YES_AND_REASON.match(reply.line)):
        reason = found[1]
        if asks(reason) or has(reason, "second thoughts"):
            raise Refusal(f'{UNSURE_YES} To go ahead, reply "yes" and nothing else.')
        reply = reply.saying(f"yes\n{reply.rest}")
    agrees = _agrees(reply) if prompt.meant else None
    if agrees is None and not moderator_actions.opening(reply.text):
        return []
    _require_moderator(reply)
    if agrees is False:
        return [Drop(), _DROPPED]
    if not (requested := _requested_in(prompt, reply, prompt.meant if agrees else reply.text)):
        return _ask_what(prompt, reply)
    if not agrees:
        return _follow(prompt, reply, requested)
    requested = replace(requested, reason=reply.screened(reason) or requested.reason)
    return [Drop(), *_do(prompt, reply, requested, prompt.question)]


def _guessed_action(prompt: _Offering, reply: Reply) -> Intents:
    if may_hold_password(reply.user, reply.screened(reply.text)):
        return []
    if prompt.meant.endswith(":"):
        requested = _requested_in(prompt, reply, f"{prompt.meant} {_YES.sub('', reply.text)}")
    else:
        requested = _requested_in(prompt, reply, reply.text) or _verdict(prompt, reply)
    # "I will warn him" is talk.
    if not requested or (requested.word == "warn" and not requested.reason):
        accused = offered_actions.subjects_by_word(prompt.actions).get("ban", [])
        if isinstance(prompt, Alert) or not moderator_actions.is_order(reply.text, accused):
            return []
        if requested:
            return _follow(prompt, reply, requested)
        return _offer_all(prompt, reply, "That reads like an order, but it is not clear which.")
    _require_moderator(reply)
    return _follow(prompt, reply, requested)


def _requested_in(prompt: _Offering, reply: Reply, text: str) -> RequestedAction | None:
    offered = offered_actions.subjects_by_word(prompt.actions)
    return moderator_actions.read(reply.home, reply.screened(text), offered)


def _verdict(prompt: _Offering, reply: Reply) -> RequestedAction | None:
    """A yes or no about the only applicant. It is unsure: it may answer their question."""
    applicants = offered_actions.subjects_by_word(prompt.actions).get("approve", [])
    if len(applicants) != 1 or (agrees := yes_or_no(reply.text)) is None:
        return None
    return RequestedAction("approve" if agrees else "reject", applicants, [], "", sure=False)


def _follow(prompt: _Offering, reply: Reply, requested: RequestedAction) -> Intents:
    """Do it, or ask the one question that it needs."""
    kind = offered_actions.WORDS[requested.word]
    lasts = _BAN_LASTS * (requested.word == "ban")
    if lasts and is_only(requested.reason, "only a length"):
        requested = replace(requested, reason="")
    if requested.word == "warn" and not requested.reason:
        text = f"Reply with the words of the warning for {requested.subjects[0]}."
        return _ask(replace(prompt, meant=f"{requested}:", question=""), reply, text)
    if requested.sure and (requested.reason or not kind.asks):
        return _do(prompt, reply, requested)
    question, meant = "", str(requested)
    if kind.asks or requested.word == "extend":  # there may be no deadline to extend
        question = moderate.question_of(reply.request, reply.user, _lines(requested)[0], _NO_REASON)
    how: str | Block = group('If you meant this, reply "yes":', Command(meant))
    if kind.asks and not requested.reason:
        meant += ":"
        public = " It enters the public record of the game." * (kind.group == "game")
        how = (
            'To go ahead, reply "yes:" and your reason, or "yes" alone to give none. The reason is '
            f"passed on.{public}"
        )
    asked = group(f"{question or f'{requested.deed}?'} {lasts}".strip(), how)
    return _ask(replace(prompt, meant=meant, question=question), reply, asked, "yes", "no")


def _lines(requested: RequestedAction) -> list[list[str]]:
    command = offered_actions.command
    return [[*command(requested.word, each), *requested.more] for each in requested.subjects]


def _do(prompt: _Offering, reply: Reply, requested: RequestedAction, agreed: str = "") -> Intents:
    if requested.word == "warn":
        if not requested.reason:
            raise Refusal('Write the warning after "warn" and a colon.')
        return [Do(_warn, users.named(reply.home, requested.subjects[0]).id, requested.reason)]
    reason = requested.reason or _NO_REASON * offered_actions.WORDS[requested.word].reasoned
    return [Do(moderate.carry_out, reply.user, _lines(requested), reason, agreed, prompt.actions)]


def _warn(request: Request, reader_id: int, words: str) -> None:
    user = request.user
    assert user
    chat.write_as_moderator(request, user, reader_id, words)
    request.what, request.outcome = f"a warning by {user.name}", Outcome.DONE


def _ask_what(prompt: _Offering, reply: Reply) -> Intents:
    """The words start like an action, but are none that this letter offered."""
    text = "A reply acts only on what its mail was about."
    if isinstance(prompt, Alert):
        raise Refusal(f"{text} {_choices(prompt)}")
    return _offer_all(prompt, reply, text)


def _offer_all(prompt: _Offering, reply: Reply, lead: str) -> Intents:
    offered = offered_actions.subjects_by_word(prompt.actions)
    taps = [(each.deed, str(each)) for each in moderator_actions.each_choice(reply.home, offered)]
    for subject in offered.get("rule", []):
        taps.append((f"Show {subject}", subject.replace(" ", " show ")))
    ways = Items([("-", f'{deed}: reply "{words}".') for deed, words in taps])
    text = group(lead, ways if taps else "", f"For anything else, {_MODERATE}")
    return _ask(replace(prompt, meant="", question=""), reply, text, *taps)


def _ask(
    prompt: _Offering, reply: Reply, question: str | Block, *taps: str | tuple[str, str]
) -> Intents:
    other_way = ""
    if isinstance(prompt, ModeratorMessage):
        held = prompt.words if yes_or_no(reply.text) and prompt.words else reply.text
        prompt, taps = replace(prompt, words=reply.screened(held)), (*taps, "chat")
        name = users.by_id(reply.home, prompt.other_id).name
        other_way = f'To send your words to {name} instead, reply "chat".'
    lead = "Nothing has been done or passed on yet."
    draft = notice(
        "Moderating: question", lead, question, other_way, buttons(*taps) if taps else None
    )
    return [Ask(replace(draft, prompt=prompt, urgent=True))]


def _require_moderator(reply: Reply) -> None:
    moderators.require(reply.home, reply.user)
    if not reply.token.for_account:
        raise Refusal(
            "That mail is too old to act on, or your password or address has changed since. "
            'Reply "moderate", your password and the command.'
        )


def _choices(prompt: _Offering) -> str:
    words = listed((f'"{word}"' for word in offered_actions.subjects_by_word(prompt.actions)), "or")
    return f"Reply {words}. For anything else, {_MODERATE}" if words else f"To act, {_MODERATE}"
