"""The one place where what was read from a mail is done."""

from dataclasses import replace
from typing import assert_never

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import waiting_mail
from pbm._mail.outbound.asker import Echo
from pbm._matches import match as matches
from pbm._matches.match import Match
from pbm._prompts import prompts
from pbm._prompts.kinds import MODERATORS, Conversation, ModeratorMessage
from pbm._requests import talking
from pbm._requests.caller import Caller
from pbm._views.blocks import Block, paragraphs
from pbm.commands._mail import chat, members_only, move
from pbm.commands._mail.replies.intents import (
    Answer,
    Ask,
    Attempt,
    Do,
    Drop,
    Ignore,
    Intent,
    Intents,
    Line,
    Lines,
    Play,
    Refuse,
    Run,
    Say,
)
from pbm.commands._mail.running import REFUSALS, explain, refuse, run


def carry_out(request: Request, intents: Intents) -> None:
    """It may raise one of REFUSALS, and the caller then undoes all."""
    for intent in intents:
        _do(request, intent)


def _do(request: Request, intent: Intent) -> object:
    match intent:
        case Play(match, text, comment):
            move.take_turn_by_reply(request, match, text, comment)
            _settle(request, match.id)
        case Run(call, body):
            members_only.run(call, lambda: run(call, body))
        case Say(words, to):
            _say(request, words, to)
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
            _do_lines(request, intent)
        case _:
            assert_never(intent)
    return None


def _settle(request: Request, match_id: int) -> None:
    """A move or words end any question that was open there."""
    assert request.user
    prompts.settle(request.home, request.user, match_id)
    request.outcome = Outcome.DONE


def _say(request: Request, words: str, to: Match | Conversation) -> None:
    user = request.user
    assert user
    request.what += " (chat)"
    _settle(request, to.id if isinstance(to, Match) else 0)
    if isinstance(to, Match):
        talking.chat(Caller.by_mail(request, user), to, words)
    elif to.other_id == MODERATORS:
        chat.write_to_moderators(request, user, words)
    elif isinstance(to, ModeratorMessage):
        chat.write_as_moderator(request, user, to.other_id, words)
    else:
        other = users.active(request.home, users.by_id(request.home, to.other_id).name)
        chat.send_message(request, user, [other], words)


def _do_lines(request: Request, each: Lines) -> None:
    user = request.user
    assert user
    request.echo = Echo.GATHERED
    receipt: list[Block] = []
    done: list[str] = []
    played: set[int] = set()
    for line in each.lines:
        board = f"{line.match.game} {line.match.board}" if line.match else ""
        where = f"Line {line.number}" + f", {board}" * bool(board)
        try:
            with request.home.db.transaction():
                receipt += paragraphs(f"{where}: {_do_line(request, line, played)}.")
            done.append(board)
        except REFUSALS as error:
            unsent = "The words below that line were not passed on." * line.has_comment
            receipt += paragraphs(f"{where}: FAILED.", *explain(request, error, None), unsent)
    request.what = f"a reply to waiting by {user.name} ({'; '.join(done)})"
    request.outcome = Outcome.DONE if done else Outcome.REFUSED
    failed = not done or len(done) < len(each.lines)
    if failed or not each.quiet:
        about = {line.match.id for line in each.lines if line.match}
        receipt = receipt or paragraphs("No line had a move after its board.")
        draft = waiting_mail.draft(request.home, user, receipt, about)
        request.tell(user, replace(draft, subject=f"{draft.subject} Error") if failed else draft)


def _do_line(request: Request, line: Line, played: set[int]) -> str:
    if isinstance(intent := line.intent, Exception):
        raise intent
    if not isinstance(intent, Play):
        return str(_do(request, intent) or line.done)
    if intent.match.id in played:
        raise Refusal("An earlier line was for that board too, and that one stands.")
    _do(request, replace(intent, match=matches.by_id(request.home, intent.match.id)))
    played.add(intent.match.id)
    return line.done
