"""Limits on words that are not marked as chat. They end a loop with an auto-responder."""

from collections.abc import Callable

from pbm._accounts.counters import Counter
from pbm._accounts.limits import SAME_WORDS, TALK_ALIKE, TALK_IN_A_ROW, TALK_IN_ALL, TALK_WARNINGS
from pbm._mail.inbound.request import Request
from pbm._prompts.kinds import Conversation
from pbm._requests import talking
from pbm._text import plain
from pbm.commands._mail.replies import asking_back
from pbm.commands._mail.replies.intents import Do, Ignore, Intents
from pbm.commands._mail.replies.reply import Reply

_QUIET = (
    "So that two programs cannot answer each other for ever, more such replies get no answer. "
    'Moves, commands and "help" still work.'
)
#: Words of this length, such as "ok", may come again once somebody has answered.
_SHORT = 2
#: The words by which two replies begin alike.
_OPENING = 4


def within(reply: Reply, words: str, then: Callable[[], Intents]) -> Intents:
    """What `then` reads, unless a limit is passed: the sender is told once, then hears nothing."""
    home, streak = reply.home, _streak(reply)
    same, alike = _said(reply, words), f"{streak} {_opening(reply, words)}"
    may_repeat = len(words.split()) <= _SHORT and not TALK_IN_A_ROW.count(home, streak)
    if SAME_WORDS.is_spent(home, same) and not may_repeat:
        told, why = f"{streak} said {same}", "You have sent the same words before."
    elif TALK_IN_A_ROW.is_spent(home, streak):
        told, why = streak, f"You have sent {TALK_IN_A_ROW.size} such replies with no answer."
    elif TALK_ALIKE.is_spent(home, alike):
        told, why = alike, f"You have sent {TALK_ALIKE.size} replies that begin as this one does."
    elif TALK_IN_ALL.is_spent(home, streak):
        told = f"{streak} in all"
        why = f"You have sent {TALK_IN_ALL.size} such replies with no move between."
    else:
        counts = [(TALK_IN_A_ROW, streak), (TALK_ALIKE, alike), (TALK_IN_ALL, streak)]
        return [*(Do(_count, *each) for each in counts), *then()]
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
    talking.note_answered(request.home, streak)
    TALK_IN_ALL.clear(request.home, streak)
    TALK_WARNINGS.clear(request.home, f"{streak} in all")


def _opening(reply: Reply, words: str) -> str:
    fixed = [word for word in plain(words).casefold().split() if not any(map(str.isdigit, word))]
    return reply.home.sign(*fixed[:_OPENING]).hex()


def _said(reply: Reply, words: str) -> str:
    return f"{_channel(reply)} {reply.home.sign(plain(words).casefold()).hex()}"


def _channel(reply: Reply) -> str:
    if isinstance(reply.prompt, Conversation):
        return f"{reply.user.id} to {reply.prompt.other_id}"
    return f"{reply.user.id} at {reply.board.id}"


def _streak(reply: Reply) -> str:
    to = reply.prompt.other_id if isinstance(reply.prompt, Conversation) else reply.board
    return talking.streak(reply.user.id, to)
