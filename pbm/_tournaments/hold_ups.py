"""What keeps a tournament waiting for longer than an ordinary turn, as data."""

from enum import StrEnum
from math import inf
from typing import NamedTuple

from pbm._home import Home
from pbm._matches import clocks, deadlines, game_time, queries
from pbm._matches.match import Match, Seat
from pbm._text import DAY
from pbm._tournaments import fixtures, tournaments
from pbm._tournaments.tournaments import Tournament


class Cause(StrEnum):
    VACATION = "vacation"
    #: The player is out of time, and automatic vacation puts off the forfeit.
    OVERDUE = "overdue"
    #: No mail has told the player of their turn.
    UNREACHABLE = "unreachable"
    #: By a moderator.
    PAUSED = "paused"
    #: The player has been reminded, and has no deadline or is past the usual one.
    SILENT = "silent"


class HoldUp(NamedTuple):
    tournament: Tournament
    match: Match
    #: Who is to move.
    player: str
    cause: Cause
    #: When the game last went on.
    since: float
    #: About when the player forfeits if nothing changes. None if only a moderator can end the wait.
    until: float | None


def current(home: Home) -> list[HoldUp]:
    """The oldest first."""
    found = []
    for match in queries.slow_in_tournaments(home):
        if not match.has_its_game:  # which is reported as a problem of the server
            continue
        for seat in match.seats:
            if seat.due and seat.is_person and (cause := _cause(match, seat)):
                tournament = tournaments.by_id(home, match.tournament_id or 0)
                if not tournament.cancelled and fixtures.is_awaited(home, match.id):
                    since = queries.last_event_at(home, match.id) or match.started or home.now()
                    until = _until(match, seat)
                    found.append(HoldUp(tournament, match, seat.name, cause, since, until))
    return sorted(found, key=lambda each: each.since)


def _cause(match: Match, seat: Seat) -> Cause | None:
    now = game_time.now(match.home)
    if match.paused:
        return Cause.PAUSED
    if clocks.is_out_of_reach(seat, now):
        return Cause.UNREACHABLE
    if seat.excused:
        return Cause.OVERDUE
    if seat.since is None:
        # An automatic vacation stops their other clocks too.
        theirs = (
            s for each in queries.waiting_on(match.home, seat.user_id or 0) for s in each.seats
        )
        is_automatic = any(s.due and s.excused and s.user_id == seat.user_id for s in theirs)
        return Cause.SILENT if is_automatic else Cause.VACATION
    limit = clocks.allowed(match, seat)
    extended = seat.extra and clocks.elapsed(seat, now) > limit - seat.extra
    return Cause.SILENT if seat.nagged is not None and (limit == inf or extended) else None


def _until(match: Match, seat: Seat) -> float | None:
    home, away_until = match.home, match.user_at(seat).vacation_until
    now = game_time.now(home)
    if seat.missed is None and clocks.silence(seat, now) > clocks.OUT_OF_REACH_AFTER + 2 * DAY:
        return None  # there is no forfeit until somebody has been told, and nobody can be
    left = deadlines.time_left(match, seat, away_until)
    usable = clocks.vacation_left(seat, now)
    usable = max(0, usable - max(0, (away_until or 0) - home.now()))
    left += min(deadlines.spare_days(match, seat) * DAY, usable)
    return None if left == inf else home.now() + left
