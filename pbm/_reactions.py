"""Who hears of a change to a match, and in which order.

They are imported when first needed, so a command that only reads is spared the writing of letters.
"""

from collections.abc import Callable, Collection
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from pbm._home import Home
from pbm._settings import Settings
from pbm._store.database import LOCK_WAIT

if TYPE_CHECKING:
    from pbm._matches.change import Change

#: A longer wait would stall the event loop, which tries again through `retry_if_locked` instead.
_LOOP_LOCK_WAIT = 0.002


def open_home(folder: Path, settings: Settings | None = None, *, on_loop: bool = False) -> Home:
    """`on_loop` is for a home that an event loop will write to."""
    lock_wait = _LOOP_LOCK_WAIT if on_loop else LOCK_WAIT
    return Home(folder, settings, reactions=[_react], dead_players=_dead, lock_wait=lock_wait)


def _react(change: "Change") -> None:
    for react in _reactions():
        react(change)


@cache
def _reactions() -> list[Callable[["Change"], None]]:
    """Board mails show the new ratings, and tell of a game's end before the next one starts."""
    from pbm._mail.outbound import (
        chat_fingerprints,
        notifications,
        reminders,
        stopping,
        tournament_mail,
    )
    from pbm._matches import ratings, remarks

    return [
        ratings.react,
        remarks.react,
        stopping.react,
        notifications.react,
        reminders.react,
        chat_fingerprints.react,
        tournament_mail.react,
    ]


def _dead(home: Home) -> Collection[int]:
    from pbm._mail.outbound import unreachable_players

    return unreachable_players.dead(home)
