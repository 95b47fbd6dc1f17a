"""Each seat's clock, read against game time: the server's clock that stops when mail does.

A running clock is not written at every tick. Its `alarm` says when it next needs a look, so a
tick costs the same however many games there are.
"""

from math import inf

from pbm._accounts import users
from pbm._home import Home
from pbm._matches.match import Match, Seat
from pbm._text import DAY, HOUR


def game_time(home: Home) -> float:
    return float(home.db.recall("game time", 0))


def last_tick(home: Home) -> float | None:
    moment: float | None = home.db.recall("ticked")
    return moment


def advance(home: Home, *, running: bool) -> None:
    """Add the time since the last tick to game time, or if not `running`, let it go by."""
    now, step = home.now(), home.settings.clock.max_step_minutes * 60
    # The cap keeps an outage or a jump of the system clock from counting against anyone.
    passed = min(max(0, now - (last_tick(home) or now)), step)
    home.db.remember("game time", game_time(home) + passed * running)
    home.db.remember("ticked", now)


def forget_last_tick(home: Home) -> None:
    home.db.remember("ticked", None)


def elapsed(seat: Seat, now: float) -> float:
    return seat.used + (0 if seat.since is None else now - seat.since)


def allowed(match: Match, seat: Seat) -> float:
    """How long this turn may take."""
    bank = inf if seat.bank is None else seat.bank
    return min(match.setup.seconds("forfeittime") or inf, bank) + seat.extra


def _grace(limit: float) -> float:
    """The least time between a warning and a forfeit."""
    return min(DAY, max(HOUR, limit / 2))


def reminder_at(match: Match, seat: Seat) -> float:
    """How far into the turn the next reminder is due: a regular one, or the last warning."""
    limit, every = allowed(match, seat), match.setup.seconds("nagtime")
    last_warning = max(0, limit - _grace(limit))
    if seat.nagged is None:
        return min(every or inf, last_warning)
    regular = (seat.nagged // every + 1) * every if every else inf
    if last_warning > seat.nagged:
        return min(regular, last_warning)
    # A warning that never left is written again, or the game could never end.
    return min(regular, seat.nagged + DAY if seat.warned is None else inf)


def forfeit_at(match: Match, seat: Seat) -> float:
    limit = allowed(match, seat)
    return inf if seat.warned is None else max(limit, seat.warned + _grace(limit))


def start(match: Match, seat: Seat) -> None:
    """Begin a turn's count."""
    seat.used, seat.extra, seat.nagged, seat.warned = 0, 0, None, None
    seat.since = None
    seat.spell += 1
    reset_alarm(match, seat)


def stop(match: Match, seat: Seat, *, moved: bool) -> None:
    """End a turn's count, and charge it to the total time."""
    if seat.bank is not None:
        spent = max(0, elapsed(seat, game_time(match.home)) - seat.extra)
        seat.bank = max(0, seat.bank - spent) + moved * match.setup.seconds("increment")
    seat.due, seat.since, seat.alarm, seat.used, seat.extra = False, None, None, 0, 0


def reset_alarm(match: Match, seat: Seat) -> None:
    """Run or hold the clock as things now stand, and note when it next needs a look."""
    now = game_time(match.home)
    seat.used, seat.since, seat.alarm = elapsed(seat, now), None, None
    if match.paused or not (seat.due and seat.is_person):
        return
    if not users.is_away(match.home, seat.user_id):
        seat.since = now
        wait = min(reminder_at(match, seat), forfeit_at(match, seat)) - seat.used
        seat.alarm = None if wait == inf else now + wait
