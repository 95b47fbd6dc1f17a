"""Emptying the outbox. Each address has one letter on its way at a time, which keeps their order.

A row is deleted only after its letter has left, so a crash in between sends it again, with the
same Message-ID. Under a daemon the courier has a process of its own: see `sending_process.py`.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from pbm._errors import describe
from pbm._home import Home
from pbm._mail import flow
from pbm._mail.format.compose import compose
from pbm._mail.outbound import deliveries, outbox, quota
from pbm._mail.outbound.deliveries import Attempt, Fate
from pbm._mail.outbound.outbox import Delivery
from pbm._mail.outbound.outbox_order import Rank
from pbm._mail.transport.hold import Hold
from pbm._mail.transport.maildir import Maildir
from pbm._mail.transport.outgoing import Failure, Transport, Trouble
from pbm._pictures.letter_pictures import LetterPictures
from pbm._runtime import locks
from pbm._runtime.alarm import Alarm
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.worker import Worker
from pbm._settings import load_settings

log = logging.getLogger("pbm")

#: What has left is recorded this often, in one commit.
RECORD_SECONDS = 0.05
#: While nothing can be recorded, no more than this many letters risk being sent twice.
MAX_UNRECORDED = 200
STOP_SECONDS = 3
#: How long a command waits for another process to finish sending.
_LOCK_SECONDS = 10
_RELAY_BY_FLAG = "relay by flag"
_NO_RELAY = "Only `pbm serve --relay` has named the relay. Start that again, or set relay.host."
_QUOTA_USED = "Today's relay.daily_quota is used up."


class Report(NamedTuple):
    """What the courier wants recorded. It writes nothing itself."""

    attempts: list[Attempt]
    trouble: str | None


class Recorded(NamedTuple):
    is_done: bool
    #: As `deliveries.doubt` gives it afterwards.
    doubt: str | None = None


async def record(home: Home, report: Report) -> Recorded:
    def commit() -> str | None:
        before = flow.relay_trouble(home)
        with home.db.transaction():
            deliveries.record_all(home, report.attempts)
            doubt = deliveries.doubt(home)
            flow.report_relay(home, trouble := report.trouble or doubt)
        if trouble != before:  # only the daemon logs this: a command prints the trouble itself
            log.info("the outbox is %s", f"held: {trouble}" if trouble else "no longer held")
        return doubt

    try:
        return Recorded(True, await retry_if_locked(commit))
    except Exception as error:
        log.error("the outbox cannot be brought up to date: %s", describe(error))
        return Recorded(False)


def note_relay(home: Home) -> None:
    """For the daemon to call as it starts: other processes cannot see `pbm serve --relay`."""
    by_flag = home.settings.relay.host and not load_settings(home.folder).relay.host
    home.db.remember(_RELAY_BY_FLAG, bool(by_flag))


async def send_waiting(home: Home, worker: Worker | None = None) -> str | None:
    """Send what can go now, unless a daemon will. Returns why no mail can leave, if so."""
    give_up = time.monotonic() + _LOCK_SECONDS
    with locks.Lock(home.folder / locks.SENDING) as lock:
        while not locks.is_running(home.folder) and time.monotonic() < give_up:
            if home.db.recall(_RELAY_BY_FLAG) and not home.settings.relay.host:
                # In the Maildir they would count as sent, and reach nobody.
                return _NO_RELAY if outbox.count(home) else None
            if lock.take():
                courier = Courier(home, partial(record, home), LetterPictures(home, worker))
                return await courier.run(until_empty=True)
            # The lock's holder may have read the outbox just before our commit.
            await asyncio.sleep(0.02)
    return None


def _way_out(home: Home) -> Transport:
    if not home.settings.relay.host:
        return Maildir(home.folder)
    from pbm._mail.transport.relay import Relay  # slow to import, and `deliver` must start fast

    return Relay(home.settings)


class Courier:
    def __init__(
        self,
        home: Home,
        have_recorded: Callable[[Report], Awaitable[Recorded]],
        pictures: LetterPictures,
    ) -> None:
        self._home = home
        self._have_recorded = have_recorded
        self._transport = _way_out(home)
        self._pictures = pictures
        self._alarm = Alarm(home.db)
        self._hold = Hold(flow.relay_trouble(home), deliveries.doubt(home))
        self._on_the_way: dict[str, asyncio.Task[None]] = {}
        self._unrecorded: list[Attempt] = []
        self._recorder: asyncio.Task[None] | None = None
        self._is_recording = self._is_finishing = False

    def wake(self) -> None:
        self._alarm.ring()

    def finish(self) -> None:
        self._is_finishing = True
        self.wake()

    async def run(self, *, until_empty: bool = False) -> str | None:
        """Returns why no mail can leave, if so."""
        try:
            with self._alarm:
                while not self._is_finishing:
                    self._dispatch()
                    if until_empty and not self._on_the_way:
                        # What is recorded may make other letters due, or hold them.
                        if self._unrecorded and await self._record():
                            continue
                        break
                    if not self._recorder and self._has_something_to_record():
                        self._recorder = asyncio.create_task(self._keep_recording())
                    await self._alarm.wait()
            return self._hold.reason
        finally:
            await self._stop()

    def _dispatch(self) -> None:
        while (
            len(self._on_the_way) < self._transport.lanes
            and len(self._unrecorded) < MAX_UNRECORDED
            and not self._hold.is_shut
            and (delivery := self._choose())
        ):
            if not delivery.strikes:  # a letter with a strike is no test of the relay
                self._hold.let_one_out()
            self._on_the_way[delivery.letter.to] = asyncio.create_task(self._carry(delivery))

    def _choose(self) -> Delivery | None:
        home, hold = self._home, self._hold
        done = [attempt.delivery.id for attempt in self._unrecorded]
        busy = [*self._on_the_way]
        busy += (each.delivery.letter.to for each in self._unrecorded if each.fate is not Fate.SENT)
        unrecorded = len(done) + len(self._on_the_way)
        lowest = quota.lowest_rank(home, unrecorded)
        # Slow bulk mail must not fill every lane.
        if len(self._on_the_way) == self._transport.lanes - 1:
            lowest = max(lowest, Rank.NEWS)
        found = outbox.next_due(home, busy, done, lowest, probing=bool(hold.doubt))
        if found and quota.is_used_up(home, unrecorded):
            if not self._is_recording:  # or a letter may count both as recorded and as not
                hold.trouble = _QUOTA_USED
            return None
        if not (found or self._on_the_way or self._unrecorded):
            # What was held may have been dropped, and the clocks must not wait for ever.
            hold.trouble, hold.doubt = None, hold.doubt and deliveries.doubt(home)
        return found

    async def _carry(self, delivery: Delivery) -> None:
        address = delivery.letter.to
        try:
            if attempt := await self._try(delivery):
                # Recording needs only the envelope, and the rest is slow to pickle.
                envelope = replace(delivery.letter, text="", blocks=(), attachment="")
                self._unrecorded.append(
                    replace(attempt, delivery=replace(delivery, letter=envelope))
                )
                reader = "nobody" if delivery.anonymous else address
                log.info("to %s: %s: %s", reader, delivery.letter.subject, attempt.summary)
        finally:
            del self._on_the_way[address]
            self._alarm.ring()

    async def _try(self, delivery: Delivery) -> Attempt | None:
        # A jump of the system's clock must not date a letter in the future.
        letter = replace(delivery.letter, written=min(delivery.letter.written, self._home.now()))
        try:
            pngs = await self._pictures.of(letter.blocks)
            settings = self._home.settings
            raw = compose(letter, settings.address, pngs, name=settings.club.name)
            await self._transport.send(letter, raw)
        except Trouble as trouble:
            self._hold.impose(str(trouble))
            return None
        except Failure as failure:
            self._hold.trouble = None  # the relay works, as it refused only this letter
            return Attempt(delivery, failure.fate, str(failure))
        except Exception as error:
            return Attempt(delivery, Fate.DEFERRED, describe(error))
        self._hold.lift()
        return Attempt(delivery, Fate.SENT)

    def _has_something_to_record(self) -> bool:
        return bool(self._unrecorded) or self._hold.reason != flow.relay_trouble(self._home)

    async def _keep_recording(self) -> None:
        await asyncio.sleep(RECORD_SECONDS)
        if not await self._record():
            await asyncio.sleep(2)
        self._recorder = None
        self._alarm.ring()

    async def _record(self) -> bool:
        attempts = self._unrecorded.copy()  # more may come meanwhile
        self._is_recording = True
        answer = await self._have_recorded(Report(attempts, self._hold.trouble))
        self._is_recording = False
        if answer.is_done:
            self._hold.doubt = answer.doubt
            del self._unrecorded[: len(attempts)]
        return answer.is_done

    async def _record_the_rest(self) -> None:
        if self._recorder:  # if it were cancelled, its report might be recorded twice
            await self._recorder
        if self._has_something_to_record():
            await self._record()

    async def _stop(self) -> None:
        """Let letters finish their way if they are quick, so that none is sent twice."""
        if self._on_the_way:
            await asyncio.wait(self._on_the_way.values(), timeout=STOP_SECONDS)
        tasks = [*self._on_the_way.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._record_the_rest(), STOP_SECONDS)
        await self._pictures.stop()
        await self._transport.close()
