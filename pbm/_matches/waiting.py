"""What waits on a player: their turns, and the offers that they have not answered."""

from math import inf

from pbm._accounts.users import User
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import clocks, game_time, offers, queries
from pbm._matches.match import Match, Seat, State


@frozen
class Wait:
    match: Match
    seat: Seat
    #: Seconds to the deadline; infinite if there is none.
    left: float


def waits_on(home: Home, user: User) -> list[Wait]:
    """The nearest deadline first, and then the oldest board."""
    now, found = game_time.now(home), []
    for match in queries.active_of(home, user.id):
        if match.state is not State.PLAYING or not match.has_its_game:
            continue
        seat = match.seat_of(user)
        if seat.due and not match.paused:
            found.append(Wait(match, seat, clocks.allowed(match, seat) - clocks.elapsed(seat, now)))
        elif (offer := offers.open_offer(match)) and seat in offers.waiting_for(match, offer):
            found.append(Wait(match, seat, inf))
    return sorted(found, key=lambda wait: (wait.left, wait.match.id))
