"""Doing what the house owes: moves, hints and reviews. Each is read from the data, so none is lost.

Work of a like length shares a lane, which has one worker process. So short work never waits for
long work. Within a lane the members take turns, however much each has asked for.
"""

import asyncio
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import aclosing
from dataclasses import dataclass
from enum import Enum
from functools import cache, partial
from itertools import count
from typing import ClassVar

from pbm._accounts import counters, users
from pbm._errors import TryLater, describe
from pbm._home import Home
from pbm._mail.format.model import Letter
from pbm._mail.outbound import outbox
from pbm._runtime.alarm import POLL_SECONDS, Alarm
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.locks import Lock
from pbm._runtime.worker import Worker, WorkFailed

log = logging.getLogger("pbm")

_BROKEN_GAME_WAITS = 600

#: What a job stores and mails. It runs in a transaction, and must check that it is still wanted.
Write = Callable[[], None]


class Lane(Enum):
    """A queue of jobs with one worker process. The value is that process's niceness."""

    QUICK = 10
    LONG = 14
    REVIEWS = 19


@dataclass
class Job(ABC):
    name: ClassVar[str]
    home: Home
    match_id: int
    #: The members whose turn in the lane this job uses. Empty for strangers, who share one turn.
    user_ids: Sequence[int]

    @classmethod
    @abstractmethod
    def owed(cls, home: Home, lane: Lane) -> Iterable["Job"]:
        """Oldest first. This runs before every job, so it must load no match."""

    @abstractmethod
    async def work_out(self, worker: Worker) -> Write: ...

    def ways_to_give_up(self) -> Iterable[Write]:
        """Tried in order after a fault. If none works, the job is left for a while."""
        return ()


class Driver:
    """Does the jobs of one lane, one at a time."""

    def __init__(self, home: Home, lane: Lane, copies: list[Letter] | None = None) -> None:
        self._home, self._lane, self._copies = home, lane, copies
        self._worker = Worker(lane.value)
        self._left_until: dict[tuple[str, int], float] = {}

    async def work_through(self, kinds: Sequence[type[Job]]) -> None:
        """Do all that is owed, unless another process is at it, such as a `pbm deliver`."""
        while self._owed(kinds):
            with Lock(self._home.folder / f"house-{self._lane.name.lower()}.lock") as lock:
                if not lock.take():
                    return
                turns = _Turns(self._home)
                while owed := self._owed(kinds):
                    await self.do(turns.take_next(owed))

    async def do(self, job: Job) -> None:
        for give_up in None, *job.ways_to_give_up():
            try:
                write = give_up or await job.work_out(self._worker)
                await retry_if_locked(partial(self._commit, write))
                return
            except TryLater:
                raise
            except Exception as error:  # one broken game must not stop the others
                fault = error if isinstance(error, WorkFailed) else describe(error)
                log.error("the house's %s in match %d failed: %s", job.name, job.match_id, fault)
        self._left_until[job.name, job.match_id] = time.monotonic() + _BROKEN_GAME_WAITS

    async def aclose(self) -> None:
        await self._worker.stop()

    def _owed(self, kinds: Sequence[type[Job]]) -> list[Job]:
        jobs = (job for kind in kinds for job in kind.owed(self._home, self._lane))
        now = time.monotonic()
        return [job for job in jobs if self._left_until.get((job.name, job.match_id), 0) <= now]

    def _commit(self, write: Write) -> None:
        with self._home.db.transaction(), outbox.copies(self._home, self._copies):
            write()


class _Turns:
    """Who was served longest ago goes next: first by mailbox, and then by account within it."""

    def __init__(self, home: Home) -> None:
        self._payers = cache(lambda id_: counters.payers(home, users.by_id(home, id_)))
        self._turns = count()
        self._last_turn: dict[str, int] = {}

    def take_next(self, owed: Iterable[Job]) -> Job:
        job = min(owed, key=self._last_turns)
        self._last_turn |= dict.fromkeys(self._names(job), next(self._turns))
        return job

    def _last_turns(self, job: Job) -> list[int]:
        served = self._names(job) & self._last_turn.keys()
        return sorted((self._last_turn[name] for name in served), reverse=True)

    def _names(self, job: Job) -> set[str]:
        return {name for id_ in job.user_ids for name in self._payers(id_)} or {"strangers"}


async def keep_working(home: Home, kinds: Sequence[type[Job]], lane: Lane) -> None:
    """For the daemon: do each job of a lane as it comes, until cancelled."""
    async with aclosing(Driver(home, lane)) as driver:
        with Alarm(home.db) as alarm:
            while True:
                await driver.work_through(kinds)
                if lane is Lane.QUICK:
                    await alarm.wait()
                else:  # long work is not worth an idle process, nor a query after each mail
                    await driver.aclose()
                    await asyncio.sleep(POLL_SECONDS / 2)


def do_owed(home: Home, kinds: Sequence[type[Job]], lanes: Iterable[Lane] = Lane) -> list[Letter]:
    """With no daemon: do all that is owed, and return the letters that this caused."""
    letters: list[Letter] = []

    async def work() -> None:
        for lane in lanes:
            async with aclosing(Driver(home, lane, letters)) as driver:
                await driver.work_through(kinds)

    asyncio.run(work())
    return letters
