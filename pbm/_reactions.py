"""Who hears of a change to a match, and in which order."""

from pathlib import Path

from pbm._home import Home
from pbm._mail.outbound import (
    chat_fingerprints,
    notifications,
    reminders,
    stopping,
    tournament_mail,
    unreachable_players,
)
from pbm._matches import ratings, remarks
from pbm._settings import Settings
from pbm._store.database import LOCK_WAIT

#: Board mails show the new ratings, and tell of a game's end before the next one starts.
REACTIONS = (
    ratings.react,
    remarks.react,
    stopping.react,
    notifications.react,
    reminders.react,
    chat_fingerprints.react,
    tournament_mail.react,
)

#: A longer wait would stall the event loop, which tries again through `retry_if_locked` instead.
_LOOP_LOCK_WAIT = 0.002


def open_home(folder: Path, settings: Settings | None = None, *, on_loop: bool = False) -> Home:
    """`on_loop` is for a home that an event loop will write to."""
    lock_wait = _LOOP_LOCK_WAIT if on_loop else LOCK_WAIT
    dead = unreachable_players.dead
    return Home(folder, settings, reactions=REACTIONS, dead_players=dead, lock_wait=lock_wait)
