"""When a player who does nothing will forfeit, with their vacation counted in."""

from math import inf

from pbm._matches import clocks, game_time, turns, vacations
from pbm._matches.match import Match, Seat
from pbm._text import DAY


def time_left(match: Match, seat: Seat, away_until: float | None) -> float:
    """The least time that a player who is to move has, with a vacation until then. Or infinity."""
    if match.paused:
        return inf
    now = game_time.now(match.home)
    away = min(max(0, (away_until or 0) - match.home.now()), clocks.vacation_left(seat, now))
    if not clocks.is_out_of_reach(seat, now):
        return away + max(0, clocks.allowed(match, seat) - clocks.elapsed(seat, now))
    if seat.missed is None:
        return away + clocks.time_to_be_reached(match, seat, clocks.silence(seat, now))
    return away + max(0, clocks.time_to_forfeit(match, seat, now))


def spare_days(match: Match, seat: Seat) -> int:
    """The vacation that can put off a forfeit. None is spent on a game that would be void."""
    home = match.home
    if not home.settings.clock.auto_vacation or turns.leaving_voids(match) or seat.dead_address:
        return 0
    usable = clocks.vacation_left(seat, game_time.now(home)) / DAY
    return round(min(vacations.days_left(home, match.user_at(seat)), usable))
