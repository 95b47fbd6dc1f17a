"""A tick: game time moves on, vacations end, reminders go out and late players forfeit."""

import logging
from collections.abc import Collection

from pbm._accounts import users
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._matches import clocks, deadlines, game_time, queries, turns, vacations
from pbm._matches.actors import Server
from pbm._matches.change import Action, Change
from pbm._matches.facts import Excused, OutOfReach, Reminded, StillUntold, VoidOnTime
from pbm._matches.match import Match, Seat, by_id
from pbm._matches.perform import perform
from pbm._records.model import Act
from pbm._text import HOUR

log = logging.getLogger("pbm")

_ALARMS_AT_ONCE = 200  # so that one tick never holds up the mail for long


def tick(home: Home, open_at: float | None, unheard: Collection[int]) -> bool:
    """Run the clocks up to `open_at`, when mail was last known to flow. None means an outage.

    The `unheard` users have written something that the server failed to handle, perhaps a move.
    True if there is more to do straight away.
    """
    with home.db.transaction():
        game_time.advance(home, open_at)
        if not game_time.is_settled(home):
            return False
        vacations.end_those_due(home)
    ringing = queries.with_alarms(home, game_time.now(home), _ALARMS_AT_ONCE)
    held = {match.id for user_id in unheard for match in queries.waiting_on(home, user_id)}
    for match_id in dict.fromkeys(ringing):
        try:
            _perform(home, match_id, _Snooze() if match_id in held else CheckClocks())
        except TryLater:
            raise
        except Exception as error:  # one broken game must not stop the other clocks
            log.error("the clock of match %d failed: %s", match_id, where_raised(error))
            _perform(home, match_id, _Snooze())
    return len(ringing) == _ALARMS_AT_ONCE


def _perform(home: Home, match_id: int, action: Action) -> None:
    with home.db.transaction():  # so that no move comes between the reading and the action
        change = perform(by_id(home, match_id), Server(), action)
        for excused in change.all(Excused):
            vacations.begin(home, users.by_id(home, excused.user_id), 1)


class CheckClocks(Action):
    """Forfeit whoever is out of time, or else write to whoever is slow or has not been told."""

    def apply(self, change: Change) -> None:
        match, now = change.match, game_time.now(change.home)
        ringing = [seat for seat in match.seats if seat.alarm is not None and seat.alarm <= now]
        for seat in [seat for seat in ringing if seat.away_since is not None]:
            _end_of_vacation_limit(change, seat)
        ringing = [seat for seat in ringing if seat.alarm is not None and seat.alarm <= now]
        overdue = [seat for seat in ringing if clocks.time_to_forfeit(match, seat, now) <= 0]
        if late := [seat for seat in overdue if not deadlines.spare_days(match, seat)]:
            _forfeit(change, late)
            return
        for seat in ringing:
            if seat in overdue:
                _excuse(change, seat)
            elif seat.untold:
                _try_again(change, seat, now)
            elif clocks.elapsed(seat, now) >= clocks.reminder_at(match, seat):
                clocks.remind(match, seat)
                change.note(_reminder(match, seat))
            clocks.reset_alarm(match, seat)


def _end_of_vacation_limit(change: Change, seat: Seat) -> None:
    """The clock of a player who is still away runs again, once a letter has told them so."""
    match = change.match
    clocks.reset_alarm(match, seat)
    # Whoever is on automatic vacation has been given the day of their forfeit already.
    if seat.since is not None and not (seat.excused or seat.untold):
        clocks.remind(match, seat)
        change.note(_reminder(match, seat))


def _reminder(match: Match, seat: Seat) -> Reminded:
    left = clocks.allowed(match, seat) - seat.owed
    return Reminded(seat.number, seat.name, seat.owed, left, no_vacation=seat.vacation_left == 0)


def _try_again(change: Change, seat: Seat, now: float) -> None:
    match, silence = change.match, clocks.silence(seat, now)
    change.note(StillUntold(seat.number) if seat.nagged is None else _reminder(match, seat))
    if clocks.is_out_of_reach(seat, now) and seat.missed is None:
        others = [s for s in match.seats if s is not seat and s.is_person and match.is_in(s)]
        others = [s for s in others if clocks.gets_letters(match, s)]
        others = [s for s in others if not s.dead_address]
        left = clocks.time_to_be_reached(match, seat, silence)
        change.note(OutOfReach(seat.number, silence, left, tuple(s.number for s in others)))
        if not others:
            seat.missed = silence


def _excuse(change: Change, seat: Seat) -> None:
    """Spend one vacation day in place of a forfeit, so that a player who returns keeps the rest."""
    days = deadlines.spare_days(change.match, seat)
    change.note(Excused(seat.name, seat.user_id or 0, days, first=not seat.excused))
    seat.excused = True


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
    """For a game in which a fault may be stopping moves. A forfeit will need a new warning."""

    touches_play = False

    def apply(self, change: Change) -> None:
        for seat in change.match.seats:
            if seat.alarm is not None:
                seat.alarm, seat.warned = game_time.now(change.home) + HOUR, None
