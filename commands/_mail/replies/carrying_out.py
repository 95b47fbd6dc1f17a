"""The one place where what was read from a mail is done."""

from typing import assert_never

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._prompts import prompts
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage
from pbm._requests import talking
from pbm._requests.caller import Caller
from pbm.commands._mail import chat, members_only, move
from pbm.commands._mail.replies import receipts
from pbm.commands._mail.replies.intents import (
    Answer,
    Ask,
    Attempt,
    Do,
    Drop,
    Ignore,
    Intent,
    Intents,
    Lines,
    Play,
    Refuse,
    Run,
    Say,
)
from pbm.commands._mail.running import REFUSALS, refuse, run


def carry_out(request: Request, intents: Intents) -> None:
    """It may raise one of REFUSALS, and the caller then undoes all."""
    for intent in intents:
        _do(request, intent)


def _do(request: Request, intent: Intent) -> object:
    match intent:
        case Play(match, text, comment, offers_draw):
            change = move.take_turn_by_reply(request, match, text, comment, offers_draw)
            _settle(request, match.id)
            return change
        case Run(call, body):
            members_only.run(call, lambda: run(call, body))
        case Say(words, to, marked):
            _say(request, words, to, marked)
        case Ask(draft, reason):
            request.outcome, request.reason = Outcome.REFUSED, reason
            request.answer(draft)
        case Answer(draft):
            request.answer(draft)
        case Refuse(reason, game):
            refuse(request, reason, game)
        case Ignore(reason):
            request.ignore(reason)
        case Drop():
            assert request.token
            prompts.drop(request.home, request.token.key)
        case Do():
            return intent.function(request, *intent.arguments, **intent.options)
        case Attempt(first, otherwise):
            try:
                with request.home.db.transaction():
                    _do(request, first)
            except REFUSALS as error:
                carry_out(request, otherwise(error))
        case Lines():
            receipts.run(request, intent, _do)
        case _:
            assert_never(intent)
    return None


def _settle(request: Request, match_id: int) -> None:
    """A move or words end any question that was open there."""
    assert request.user
    prompts.settle(request.home, request.user, match_id)
    request.outcome = Outcome.DONE


def _say(request: Request, words: str, to: Match | Conversation, marked: bool) -> None:
    if request.token and request.token.revoked:
        raise Refusal(
            "You replied to a mail from before a change of address, so your words were not passed "
            "on. Send them again as a reply to this mail."
        )
    user = request.user
    assert user
    request.what += " (chat)"
    _settle(request, to.id if isinstance(to, Match) else 0)
    if isinstance(to, Match):
        board = matches.by_id(request.home, to.id)
        talking.chat(Caller.by_mail(request, user), board, words, at_once=marked)
    elif to.other_id == MODERATORS:
        chat.write_to_moderators(request, user, words)
    elif isinstance(to, ModeratorMessage):
        chat.write_as_moderator(request, user, to.other_id, words)
    else:
        other = users.active(request.home, users.by_id(request.home, to.other_id).name)
        chat.send_message(request, user, [other], words)
