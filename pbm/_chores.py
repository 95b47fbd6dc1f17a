"""What is done by the clock: each minute in the daemon, or by `pbm tick`.

A chore finds its work in the data, does a little, and returns True if there is more to do now.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from threading import Event

from pbm._accounts import addresses
from pbm._backups import daily, kept_settings, scratch
from pbm._errors import TryLater, describe
from pbm._home import Home
from pbm._mail import expiry, flow
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import (
    broadcasts,
    daily_mail,
    probes,
    tournament_mail,
    unreachable_players,
    vacation_mail,
    watcher_batches,
)
from pbm._matches import game_time, open_boards, ratings, timeouts
from pbm._moderation import alerts, closing, erasing, inbox, member_invitations, problems, weekly
from pbm._moderation.mail import clear_settled
from pbm._reactions import open_home
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.time_slicer import TimeSlicer
from pbm._store.database import Locked

log = logging.getLogger("pbm")

Chore = Callable[[Home], bool | None]

#: After a chore that has more to do, as mail comes first.
_PAUSE_SECONDS = 0.01
#: So that a chore that never runs out of work cannot keep `pbm tick` from ending.
_MOST_ROUNDS = 5000


def chores(home: Home) -> dict[str, Chore]:
    """The chores in the order they run, each under the name that its faults are reported by."""
    # Each remembers its progress between steps.
    rebuilds = ratings.rebuilds(home)
    return {
        "keeping a copy of the settings": kept_settings.keep,
        "clearing parked mail": clear_settled,
        "leaving the games of closed accounts": closing.carry_on,
        "withdrawing players whose address is dead": unreachable_players.leave_out,
        "beginning booked vacations": vacation_mail.begin_booked,
        "running the clocks": _run_clocks,
        "sending digests": daily_mail.send_due,
        "closing lapsed open boards": open_boards.lapse,
        "starting tournaments": tournament_mail.tick,
        "sending broadcasts": broadcasts.carry_on,
        "writing to watchers": watcher_batches.carry_on,
        "inviting imported members": member_invitations.send_due,
        "rebuilding ratings": lambda _: any(rebuild.step() for rebuild in rebuilds),
        "probing the mail": probes.send_if_due,
        "deleting what has expired": _sweep,
        "sending alerts": alerts.send_due,
        "sending the weekly summary": weekly.send_if_due,
    }


def _run_clocks(home: Home) -> bool:
    unheard = {user for mail in all_parked(home) for user in addresses.owners(home, mail.sender)}
    return timeouts.tick(home, flow.open_at(home), unheard)


def _sweep(home: Home) -> None:
    if game_time.is_settled(home):
        expiry.sweep(home)
        inbox.expire(home)


async def do_chores(home: Home) -> None:
    """Give each chore a turn, round after round, until none has more to do.

    One that fails waits for the next run. If the database could not be written, this raises at the
    end, since the daemon must count that as an outage.
    """
    working, unwritable = chores(home), None
    for _ in range(_MOST_ROUNDS):
        busy = False
        for name, chore in list(working.items()):
            result = await _attempt(home, name, TimeSlicer().run(partial(chore, home)))
            if isinstance(result, Exception):
                del working[name]
                unwritable = result if isinstance(result, TryLater) else unwritable
            elif result:
                busy = True
                await asyncio.sleep(_PAUSE_SECONDS)
        if not busy:
            break
    if unwritable:
        raise unwritable


async def _attempt(home: Home, name: str, work: Awaitable[object]) -> object:
    """The chore's result or its fault, which goes into the log and `pbm status`."""
    try:
        result = await work
    except Locked:
        raise  # the other chores would fail the same way
    except Exception as error:
        log.error("%s failed: %s", name, describe(error))
        result = error
    if not isinstance(result, TryLater):
        await retry_if_locked(
            partial(problems.note_chore, home, name, isinstance(result, Exception))
        )
    return result


#: These copy the whole database or wait for a program, so each has a thread, and holds up no other.
#: The event is set when the server is stopping.
SLOW_CHORES: dict[str, Callable[[Home, Event], object]] = {
    "erasing closed accounts": lambda home, _: erasing.finish(home),
    "deleting unfinished backups": lambda home, _: scratch.sweep(home.folder, daily.folder(home)),
    "making the daily backup": daily.run_if_due,
}


async def do_slow_chore(home: Home, name: str) -> None:
    stopping = Event()

    def work() -> None:
        with open_home(home.folder, home.settings) as own:  # a connection serves only one thread
            own.now = home.now
            SLOW_CHORES[name](own, stopping)

    try:
        await _attempt(home, name, asyncio.to_thread(work))
    finally:
        stopping.set()
