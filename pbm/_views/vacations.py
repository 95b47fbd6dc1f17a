"""Telling a player which of their clocks will run in spite of a vacation."""

from math import inf

from pbm._accounts.users import User
from pbm._dates import said
from pbm._home import Home
from pbm._matches import clocks, deadlines, game_time, queries
from pbm._matches.match import Match, State
from pbm._text import DAY, counted
from pbm._tournaments import entries, tournaments


def limits(home: Home, user: User, until: float | None) -> list[str]:
    """Paragraphs for a vacation from now until then. There are none if it stops every clock."""
    if until is None:
        return []
    games = [
        line
        for match in queries.active_of(home, user.id)
        if match.state is State.PLAYING and match.has_its_game
        if (line := _game(match, user, until))
    ]
    lead = "But a tournament waits only so long, and your clock can run in these games:"
    lines = [lead, *games] if games else []
    for tournament in tournaments.entered_by(home, user):
        days, name = tournament.terms.vacation, tournament.name
        too_long = days is not None and home.now() + days * DAY < until
        if too_long and not tournament.is_over and entries.is_in(home, tournament, user):
            stops = f"for only {counted(days, 'day')}" if days else "not at all"
            lines.append(
                f"In any new game of {name}, a vacation stops your clock {stops}. To get no new "
                f'games, reply "withdraw {name}" to any mail, or withdraw on its page.'
            )
    return lines


def _game(match: Match, user: User, until: float) -> str:
    home, seat = match.home, match.seat_of(user)
    covered = home.now() + clocks.vacation_left(seat, game_time.now(home)) >= until
    if covered or not match.is_in(seat) or clocks.allowed(match, seat) == inf:
        return ""
    left = deadlines.time_left(match, seat, until)
    if left == inf:
        return f"{match.title}: it is paused, and your clock can run once it goes on."
    by = said(home.now() + left, user.zone)
    if seat.due:
        return f"{match.title}: move by {by}, or you forfeit."
    return f"{match.title}: it is not your turn yet. Look at it again by {by}."
