"""Game time: the time in which a move could have reached the server.

A stretch counts only if the server took mail at both of its ends, and those are close together.
Any other stretch is an outage, or a jump of the system's clock. No part of it is charged.
"""

from pbm._home import Home
from pbm._text import DAY, HOUR

#: Other servers retry soon after a short outage, and wait about as long as a long one has lasted.
_LEAST_CATCH_UP = HOUR / 2
_MOST_CATCH_UP = DAY


def now(home: Home) -> float:
    return float(home.db.recall("game time", 0))


def last_tick(home: Home) -> float | None:
    moment: float | None = home.db.recall("ticked")
    return moment


def pending(home: Home) -> float:
    """What the next tick would add, if it came now."""
    gap: float = home.now() - home.db.recall("open at", home.now())
    return gap if 0 < gap <= home.settings.clock.max_step_minutes * 60 else 0


def uncounted_ticks(home: Home) -> int:
    """How many in a row came too long after the one before."""
    return int(home.db.recall("uncounted", 0))


def is_settled(home: Home) -> bool:
    """Whether the server has run long enough since an outage to do what cannot be undone.

    By then the mail that waited has had time to arrive, and the system's clock has proved steady.
    """
    return not home.db.recall("interrupted") and now(home) >= home.db.recall("settled", 0)


def steady_now(home: Home) -> float:
    """The time, but never before the last settled tick: the system's clock may have jumped back."""
    return float(max(home.now(), home.db.recall("steady at", 0)))


def advance(home: Home, open_at: float | None) -> None:
    """Count up to the last moment at which mail was known to come in. None means an outage."""
    db = home.db
    before = db.recall("open at", last_tick(home))
    db.remember("ticked", home.now())
    if open_at is None:
        interrupt(home)
        return
    if open_at < db.recall("interrupted", 0) <= home.now():
        return  # `open_at` is from before the outage
    gap = 0 if before is None else open_at - before
    too_long = abs(gap) > home.settings.clock.max_step_minutes * 60
    db.remember("uncounted", uncounted_ticks(home) + 1 if too_long else 0)
    if too_long or db.recall("interrupted"):
        settled = now(home) + min(_LEAST_CATCH_UP + max(gap, 0), _MOST_CATCH_UP)
        db.remember("settled", max(settled, db.recall("settled", 0)))
        db.remember("interrupted", None)
    else:
        db.remember("game time", now(home) + max(gap, 0))
    db.remember("open at", open_at)
    if is_settled(home):
        db.remember("steady at", home.now())


def interrupt(home: Home) -> None:
    """Say that mail could not come in at some time since the last tick."""
    with home.db.transaction():
        home.db.remember("interrupted", home.now())


def forget_last_tick(home: Home) -> None:
    for key in ("ticked", "open at", "uncounted"):
        home.db.remember(key, None)
