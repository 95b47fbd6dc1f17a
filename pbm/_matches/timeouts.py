"""A tick: game time moves on, vacations end, reminders go out and late players forfeit."""

import logging
from dataclasses import dataclass

from pbm._accounts import users
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._matches import clocks, queries, turns, vacations
from pbm._matches.actors import Server
from pbm._matches.change import Action, Change
from pbm._matches.facts import Reminded, VoidOnTime
from pbm._matches.match import Seat, by_id
from pbm._matches.perform import perform
from pbm._records.model import Act
from pbm._text import HOUR

log = logging.getLogger("pbm")

_ALARMS_AT_ONCE = 200  # so that one tick never holds up the mail for long


def tick(home: Home, *, running: bool) -> bool:
    """Run the clocks once, or let them stand. True if there is more to do straight away."""
    with home.db.transaction():
        clocks.advance(home, running=running)
        for user in users.due_back(home):
            vacations.end(home, user)
    if not running:
        return False
    ringing = queries.with_alarms(home, clocks.game_time(home), _ALARMS_AT_ONCE)
    for match_id in dict.fromkeys(ringing):
        try:
            _perform(home, match_id, CheckClocks())
        except TryLater:
            raise
        except Exception as error:  # one broken game must not stop the other clocks
            log.error("the clock of match %d failed: %s", match_id, where_raised(error))
            _perform(home, match_id, _Snooze())
    return len(ringing) == _ALARMS_AT_ONCE


def _perform(home: Home, match_id: int, action: Action) -> None:
    with home.db.transaction():  # so that no move comes between the reading and the action
        perform(by_id(home, match_id), Server(), action)


class CheckClocks(Action):
    """Forfeit whoever is out of time, or else remind whoever is slow."""

    def apply(self, change: Change) -> None:
        match, now = change.match, clocks.game_time(change.home)
        spent = {seat: clocks.elapsed(seat, now) for seat in match.seats if seat.since is not None}
        if late := [seat for seat in spent if spent[seat] >= clocks.forfeit_at(match, seat)]:
            _forfeit(change, late)
            return
        for seat, waited in spent.items():
            if waited >= clocks.reminder_at(match, seat):
                seat.nagged = waited
                left = clocks.allowed(match, seat) - waited
                change.note(Reminded(seat.number, seat.name, waited, left))
            clocks.reset_alarm(match, seat)


def _forfeit(change: Change, late: list[Seat]) -> None:
    match = change.match
    game = match.position.game
    in_time = [team for team in game.teams() if not {*team} & {*map(match.side_of, late)}]
    if not any(side in game.still_in() for team in in_time for side in team):
        change.note(VoidOnTime())
        turns.act(change, Act.CANCEL)
    for seat in late:
        if not match.position.over:
            if turns.leaving_voids(match):
                change.note(VoidOnTime(seat.name))
            turns.leave(change, seat, Act.FORFEIT)


class _Snooze(Action):
    touches_play = False

    def apply(self, change: Change) -> None:
        for seat in change.match.seats:
            if seat.alarm is not None:
                seat.alarm = clocks.game_time(change.home) + HOUR


def warning_for(seat: Seat) -> str:
    """Names this turn of this seat, so that an older turn's warning counts for nothing."""
    return f"{seat.id} {seat.spell}"


@dataclass(frozen=True)
class WarningSent(Action):
    """A reminder is on its way to the player: only from now on may that turn end in a forfeit."""

    touches_play = False
    warning: str

    def apply(self, change: Change) -> None:
        now = clocks.game_time(change.home)
        for seat in change.match.seats:
            if warning_for(seat) == self.warning and seat.due and seat.warned is None:
                seat.warned = clocks.elapsed(seat, now)
                seat.alarm = seat.since  # so that the next tick works out the new deadline
