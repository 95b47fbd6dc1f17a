"""Withdrawing players after a game that they lost on time."""

from pbm._accounts.users import User
from pbm._matches.change import Change
from pbm._matches.facts import VoidOnTime
from pbm._matches.match import Match, Seat
from pbm._records.model import Act
from pbm._tournaments import tournaments
from pbm._tournaments.tournaments import Tournament

#: After running out of time in so many games since their last move, a player is paired no more.
MOST_MISSED = 2


def leave_out_unreached(tournament: Tournament, change: Change) -> list[User]:
    """Those who forfeited because no warning could reach them. The next game would wait as long."""
    home, match, left_out = change.home, change.match, []
    if tournament.cancelled or not tournament.terms.limits_waiting:
        return []
    for seat in match.seats:
        if seat.missed is not None and seat.warned is None and _forfeited(match, seat):
            user = match.user_at(seat)
            if (entrant := tournaments.entrant(home, tournament, user)) and not entrant.withdrawn:
                entrant.withdrawn = True
                entrant.save_to(home)
                left_out.append(user)
    return left_out


def leave_out_absent(tournament: Tournament, change: Change) -> list[User]:
    """Count the game against whoever missed it. Returns those who have now missed too many."""
    home, match, absent = change.home, change.match, []
    if tournament.terms.all_at_once or tournament.cancelled:
        return []
    for seat in match.seats:
        user = match.user_at(seat)
        if (entrant := tournaments.entrant(home, tournament, user)) and not entrant.withdrawn:
            # Where all move at once and every side is late, nobody forfeits.
            late = change.has(VoidOnTime) or _forfeited(match, seat)
            entrant.missed = 0 if seat.moved else entrant.missed + late
            entrant.withdrawn = entrant.missed >= MOST_MISSED
            entrant.save_to(home)
            absent += [user] * entrant.withdrawn
    return absent


def _forfeited(match: Match, seat: Seat) -> bool:
    acts = {step.events[0].text for step in match.position.steps if step.act is Act.FORFEIT}
    return f"{Act.FORFEIT} {match.side_of(seat)}" in acts
