"""Vacations, which stop a player's clocks, from a yearly allowance."""

import math
import time

from pbm._accounts import limits, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import clocks, game_time, queries
from pbm._matches.actors import Player
from pbm._matches.change import Action, Change
from pbm._matches.perform import perform
from pbm._text import DAY, HOUR, counted

#: A vacation that is ended within this time was a slip, or a try.
_AT_ONCE = HOUR


def days_left(home: Home, user: User) -> int:
    used = user.vacation_used if user.vacation_year == _year(home) else 0
    return max(0, home.settings.clock.vacation_days - used)


def begin(home: Home, user: User, days: int, *, granted: bool = False) -> None:
    """Be away for `days` from now, in place of any present vacation. A grant costs nothing."""
    end(home, user)
    if not granted:
        if days > (left := days_left(home, user)):
            raise Refusal(f"You have only {counted(left, 'day')} of vacation left this year.")
        user.vacation_used = home.settings.clock.vacation_days - left + days
        user.vacation_year, user.vacation_charged = _year(home), days
    user.vacation_until = game_time.steady_now(home) + days * DAY
    user.save(home.db)
    _reset_clocks(home, user)


def end(home: Home, user: User) -> None:
    """Come back, and get back the whole days that were not used: all, if it is at once."""
    if user.vacation_until is None:
        return
    unused = _refund(home, user)
    used = math.ceil(user.vacation_charged * DAY - (user.vacation_until - home.now()))
    if 0 < used <= _AT_ONCE and limits.FREE_VACATION.take(home, user.id, amount=used):
        unused = user.vacation_charged
    user.vacation_used -= unused
    user.vacation_until, user.vacation_charged = None, 0
    user.save(home.db)
    _reset_clocks(home, user)


def _refund(home: Home, user: User) -> int:
    """The whole days of the present vacation that were charged, and are still to come."""
    to_come = math.floor(((user.vacation_until or 0) - home.now()) / DAY)
    return max(0, min(to_come, user.vacation_charged))


def book(home: Home, user: User, start: float, days: int) -> None:
    """In place of any earlier booking. The days are charged when it begins."""
    is_this_year = time.gmtime(start).tm_year == _year(home)
    left = days_left(home, user) if is_this_year else home.settings.clock.vacation_days
    if days > left:
        raise Refusal(f"You have only {counted(left, 'day')} of vacation left in that year.")
    user.booked_at, user.booked_days = start, days
    user.save(home.db)


def cancel_booking(home: Home, user: User) -> None:
    user.booked_at, user.booked_days = None, 0
    user.save(home.db)


def begin_booked(home: Home) -> list[User]:
    """Returns those whose booking has been used, for as many days as they had left."""
    leaving = []
    for user in users.due_to_leave(home):
        until = (user.booked_at or 0) + user.booked_days * DAY
        days = math.ceil((until - home.now()) / DAY)
        if days <= 0 and not game_time.is_settled(home):  # the system's clock may have jumped
            continue
        cancel_booking(home, user)
        if days > 0 and user.is_active and (user.vacation_until or 0) < until:
            # A present vacation stands if it reaches as far as the allowance could.
            reach = home.now() + (days_left(home, user) + _refund(home, user)) * DAY
            if (user.vacation_until or 0) < reach:
                end(home, user)
                if days := min(days, days_left(home, user)):
                    begin(home, user, days)
            leaving.append(user)
    return leaving


def end_those_due(home: Home) -> None:
    for user in users.due_back(home):
        end(home, user)
    for user in users.away_for_more_than_charged(home):
        user.vacation_until = home.now() + user.vacation_charged * DAY
        user.save(home.db)


class _ResetClock(Action):
    touches_play = False

    def apply(self, change: Change) -> None:
        clocks.reset_alarm(change.match, change.seat)


def _reset_clocks(home: Home, user: User) -> None:
    for match in queries.waiting_on(home, user.id):
        perform(match, Player(user), _ResetClock())


def _year(home: Home) -> int:
    return time.gmtime(home.now()).tm_year
