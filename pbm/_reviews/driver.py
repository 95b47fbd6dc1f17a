"""Working through the hints and reviews that were asked for. They are stored, so none is lost.

Each of the two has a process of its own, which yields to the house's. So a long review holds up
neither a hint nor a move.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import aclosing, contextmanager
from functools import partial
from typing import TypeVar

from pbm._accounts import addresses, users
from pbm._errors import TryLater, describe
from pbm._home import Home
from pbm._house.advice import WORK_PER_SECOND
from pbm._mail.format.model import Letter
from pbm._mail.outbound import letters, outbox
from pbm._matches.coaching import given_turns, why_no_review
from pbm._matches.match import Match, by_id
from pbm._reviews import analysis, hints, mailing, reviews, suggesting
from pbm._reviews.hints import Hint, HintRequest
from pbm._reviews.model import Review
from pbm._runtime.alarm import POLL_SECONDS
from pbm._runtime.locks import Lock
from pbm._runtime.patience import patiently
from pbm._runtime.worker import Worker, WorkFailed

log = logging.getLogger("pbm")

T = TypeVar("T")

#: The work is counted, so these only end a search that hangs.
HINT_SECONDS = 120
REVIEW_SECONDS = 1200
#: The bounds on `[house] seconds`, as the measure of one look at a position.
_LEAST_SECONDS, _MOST_SECONDS = 0.05, 3

_NO_HINT = Hint("", "The house could not work out a hint here. The fault is in the server's log.")
_NO_REVIEW = "The house could not review this game. The fault is in the server's log."
_CHANGED = "There is no review, since a ruling has changed the game. Ask again once it is over."


async def keep_coaching(home: Home) -> None:
    """For the daemon: work out each hint and review as it is asked for, until cancelled."""
    tasks = [asyncio.create_task(_keep_at(job)) for job in (_Hints(home), _Reviews(home))]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


async def _keep_at(job: "_Job") -> None:
    while True:
        await job.work_through()
        await asyncio.sleep(POLL_SECONDS / 2)  # an alarm would cost each mail two more queries


def coach_owed(home: Home) -> list[Letter]:
    """Work out all that was asked for, and return the letters that this caused."""
    copies: list[Letter] = []
    for job in (_Hints(home, copies), _Reviews(home, copies)):
        asyncio.run(job.work_through())
    return copies


def review_all(home: Home, matches: Iterable[Match]) -> Iterator[Match]:
    """Yield each match once it has its review, if it can have one. No ration applies."""
    job = _Reviews(home)
    with asyncio.Runner() as runner:
        try:
            for match in matches:
                if not (why_no_review(match) or reviews.of(match)):
                    runner.run(job.review(match))
                yield match
        finally:
            runner.run(job.aclose())


class _Job(ABC):
    name: str
    niceness: int

    def __init__(self, home: Home, copies: list[Letter] | None = None) -> None:
        self._home, self._copies = home, copies
        self._worker = Worker(self.niceness)
        seconds = min(max(home.settings.house.seconds, _LEAST_SECONDS), _MOST_SECONDS)
        self._work = round(seconds * WORK_PER_SECOND)

    @abstractmethod
    def is_owed(self) -> bool: ...

    @abstractmethod
    async def do_next(self) -> None: ...

    async def work_through(self) -> None:
        """Do all that is owed, unless another process is at it, such as a `pbm deliver`."""
        while self.is_owed():
            with Lock(self._home.folder / f"{self.name}s.lock") as lock:
                if not lock.take():
                    return
                async with aclosing(self):
                    while self.is_owed():
                        await self.do_next()

    async def aclose(self) -> None:
        await self._worker.stop()

    async def _think(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        try:
            return await self._worker.call(seconds, function, *arguments)
        except WorkFailed:  # its process may only have been killed
            return await self._worker.call(seconds, function, *arguments)

    @contextmanager
    def _logging_faults(self, match_id: int) -> Iterator[None]:
        """One broken game must not stop the others."""
        try:
            yield
        except TryLater:
            raise
        except Exception as error:
            fault = error if isinstance(error, WorkFailed) else describe(error)
            log.error("the %s for match %d failed: %s", self.name, match_id, fault)

    async def _commit(
        self, match_id: int, deliver: Callable[[], None], give_up: Callable[[], None]
    ) -> None:
        """What cannot be delivered is given up, or it would be worked out again for ever."""

        def in_transaction(write: Callable[[], None]) -> None:
            with self._home.db.transaction(), outbox.copies(self._home, self._copies):
                write()

        with self._logging_faults(match_id):
            await patiently(partial(in_transaction, deliver))
            return
        await patiently(partial(in_transaction, give_up))


class _Hints(_Job):
    name, niceness = "hint", 14

    def is_owed(self) -> bool:
        return hints.next_waiting(self._home) is not None

    async def do_next(self) -> None:
        if not (request := hints.next_waiting(self._home)):
            return
        hint = _NO_HINT
        with self._logging_faults(request.match_id):
            if match := self._still_wanted(request):
                side = match.side_of(match.seat_of(users.by_id(self._home, request.user_id)))
                question = (match.setup, match.true_events(), side, 2 * self._work)
                hint = await self._think(HINT_SECONDS, suggesting.suggest, *question)
        give_up = partial(hints.drop, self._home, request)
        await self._commit(request.match_id, partial(self._deliver, request, hint), give_up)

    def _still_wanted(self, request: HintRequest) -> Match | None:
        match, user = by_id(self._home, request.match_id), users.by_id(self._home, request.user_id)
        return match if match.digest == request.digest and hints.may_ask(match, user) else None

    def _deliver(self, request: HintRequest, hint: Hint) -> None:
        home, user = self._home, users.by_id(self._home, request.user_id)
        if not (match := self._still_wanted(request)):
            hints.drop(home, request)
        elif (asked_in := hints.keep(home, request, hint)) is not None:
            threads = dict.fromkeys(addresses.own(home, user.id), asked_in)
            letters.tell(home, user, mailing.hint_draft(match, user, hint), threads)


class _Reviews(_Job):
    name, niceness = "review", 19

    def is_owed(self) -> bool:
        return reviews.next_waiting(self._home) is not None

    async def do_next(self) -> None:
        if match := reviews.next_waiting(self._home):
            if reviews.is_waiting(match):
                await self.review(match)
            else:
                await self._deliver(match, _CHANGED)

    async def review(self, match: Match) -> None:
        outcome: Review | str = _NO_REVIEW
        with self._logging_faults(match.id):
            question = (match.setup, match.true_events(), given_turns(match), self._work)
            outcome = await self._think(REVIEW_SECONDS, analysis.review, *question)
        await self._deliver(match, outcome)

    async def _deliver(self, seen: Match, outcome: Review | str) -> None:
        deliver = partial(self._keep_and_tell, seen, outcome)
        await self._commit(seen.id, deliver, partial(reviews.drop, seen))

    def _keep_and_tell(self, seen: Match, outcome: Review | str) -> None:
        match = by_id(self._home, seen.id)
        if match.digest != seen.digest:
            if reviews.is_asked_for(match):  # again, since the ruling
                return
            outcome = _CHANGED
        mailing.tell_readers(match, outcome)
        if isinstance(outcome, Review):
            reviews.keep(match, outcome)
        else:
            reviews.drop(match)
