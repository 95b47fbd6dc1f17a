"""Vacations, which stop a player's clocks, from a yearly allowance."""

import math
import time

from pbm._errors import Refusal
from pbm._people.accounts import User
from pbm._play import clocks
from pbm._server import Server
from pbm._text import DAY, counted


def days_left(server: Server, user: User) -> int:
    used = user.vacation_used if user.vacation_year == _year(server) else 0
    return max(0, server.settings.clock.vacation_days - used)


def begin(server: Server, user: User, days: int, *, granted: bool = False) -> None:
    """Be away for `days` from now, in place of any present vacation. A grant costs nothing."""
    end(server, user)
    if not granted:
        if days > (left := days_left(server, user)):
            raise Refusal(
                f"{user.name} has only {counted(left, 'day')} of vacation left this year."
            )
        user.vacation_used = server.settings.clock.vacation_days - left + days
        user.vacation_year, user.vacation_charged = _year(server), days
    user.vacation_until = server.now() + days * DAY
    user.save(server.db)
    clocks.reset_alarms_of(server, user)


def end(server: Server, user: User) -> None:
    """Come back, and get back the whole days that were not used."""
    if user.vacation_until is None:
        return
    unused = max(0, math.floor((user.vacation_until - server.now()) / DAY))
    user.vacation_used -= min(unused, user.vacation_charged)
    user.vacation_until, user.vacation_charged = None, 0
    user.save(server.db)
    clocks.reset_alarms_of(server, user)


def _year(server: Server) -> int:
    return time.gmtime(server.now()).tm_year
