"""Limits on words that are not marked as chat. They end a loop with an auto-responder."""

from collections.abc import Callable

from pbm._accounts.counters import Counter
from pbm._accounts.limits import SAME_WORDS, TALK_IN_A_ROW, TALK_WARNINGS
from pbm._mail.inbound.request import Request
from pbm._prompts.kinds import Conversation
from pbm._text import plain
from pbm.commands._mail.replies import asking_back
from pbm.commands._mail.replies.intents import Do, Ignore, Intents
from pbm.commands._mail.replies.reply import Reply

_QUIET = (
    "So that two programs cannot answer each other for ever, more such replies get no answer. "
    'Moves, commands and "help" still work.'
)


def within(reply: Reply, words: str, then: Callable[[], Intents]) -> Intents:
    """What `then` reads, unless a limit is passed: the sender is told once, then hears nothing."""
    home, streak = reply.home, _streak(reply)
    if SAME_WORDS.is_spent(home, same := _said(reply, words)):
        told, why = f"{streak} said {same}", "You have sent the same words before."
    elif TALK_IN_A_ROW.is_spent(home, streak):
        told, why = streak, f"You have sent {TALK_IN_A_ROW.size} such replies with no move between."
    else:
        return [Do(_count, TALK_IN_A_ROW, streak), *then()]
    if TALK_WARNINGS.is_spent(home, told):
        return [Ignore("too much unmarked chat")]
    return [Do(_count, TALK_WARNINGS, told), asking_back.hold(reply, words, f"{why} {_QUIET}")]


def remember(reply: Reply, words: str) -> Do:
    """Note words that are passed on, so that the same are not passed on again."""
    return Do(_count, SAME_WORDS, _said(reply, words))


def start_afresh(reply: Reply) -> Do:
    return Do(_clear, _streak(reply))


def _count(request: Request, counter: Counter, whose: str) -> None:
    counter.add(request.home, whose)


def _clear(request: Request, streak: str) -> None:
    for counter in (TALK_IN_A_ROW, TALK_WARNINGS):
        counter.clear(request.home, streak)


def _said(reply: Reply, words: str) -> str:
    return f"{_channel(reply)} {reply.home.sign(plain(words).casefold()).hex()}"


def _channel(reply: Reply) -> str:
    if isinstance(reply.prompt, Conversation):
        return f"{reply.user.id} to {reply.prompt.other_id}"
    return f"{reply.user.id} at {reply.board.id}"


def _streak(reply: Reply) -> str:
    return f"{_channel(reply)} {reply.match.turn if reply.match else ''}"
