"""Leaving out the players whose address is dead, and taking them back when they can be reached."""

from collections.abc import Callable, Collection

from pbm._accounts import users
from pbm._frozen import frozen
from pbm._home import Home
from pbm._matches import clocks, game_time, queries
from pbm._matches.actors import Server
from pbm._matches.change import Action, Change
from pbm._matches.match import State
from pbm._matches.perform import perform
from pbm._tournaments import entries, running, tournaments
from pbm._tournaments.running import News


def follow(home: Home, dead: Collection[int], tell: Callable[[Home, News], None]) -> None:
    """`dead` has the ids of all the members who cannot be reached in any way."""
    for user_id in {*queries.with_dead_address(home), *tournaments.unreachable(home)} - {*dead}:
        _mark_seats(home, user_id, dead=False)
        _take_back(home, user_id, tell)
    if game_time.is_settled(home):  # a knockout may go on without them, which cannot be undone
        for user_id in dead:
            _mark_seats(home, user_id, dead=True)
            _leave_out(home, user_id, tell)


def _leave_out(home: Home, user_id: int, tell: Callable[[Home, News], None]) -> None:
    user = users.by_id(home, user_id)
    for tournament in tournaments.entered_by(home, user):
        if tournament.is_over or not tournament.terms.limits_waiting:
            continue
        if (own := tournaments.entrant(home, tournament, user)) and not own.withdrawn:
            if own.entry:
                own.withdrawn = own.dead_address = True
                own.save_to(home)
            else:  # or the partner who is found for them would be out too
                tournaments.remove(home, own)
            tell(home, News(tournament, unreachable=[user]))
            running.go_on_soon(home, tournament)


def _take_back(home: Home, user_id: int, tell: Callable[[Home, News], None]) -> None:
    user = users.by_id(home, user_id)
    for tournament in tournaments.entered_by(home, user):
        if (own := tournaments.entrant(home, tournament, user)) and own.dead_address:
            own.dead_address = False
            own.save_to(home)
            if user.is_active and not entries.why_closed(home, tournament, user):
                entries.enter(home, tournament, user)
                cause = f"You can be reached again, so you are back in {tournament.name}."
                tell(home, News(tournament, cause=cause, concerned={user.id}))
                running.go_on_soon(home, tournament)


def _mark_seats(home: Home, user_id: int, *, dead: bool) -> None:
    for match in queries.active_of(home, user_id):
        for seat in match.seats:
            limited = match.state is State.PLAYING and seat.vacation_left is not None
            changes = seat.user_id == user_id and seat.dead_address != dead
            if limited and changes and match.has_its_game:
                perform(match, Server(), _MarkSeat(seat.number, dead))


@frozen
class _MarkSeat(Action):
    touches_play = False
    number: int
    dead: bool

    def apply(self, change: Change) -> None:
        seat = change.match.seats[self.number]
        seat.dead_address = self.dead
        clocks.reset_alarm(change.match, seat)
        if self.dead and seat.untold and seat.since is not None:
            seat.alarm = seat.since  # the others are told at once
