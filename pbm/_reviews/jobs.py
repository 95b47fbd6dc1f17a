"""The hints and reviews that were asked for, as jobs for the house's driver."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from pbm._accounts import addresses, users
from pbm._home import Home
from pbm._house.advice import WORK_PER_SECOND
from pbm._house.driver import Driver, Job, Lane, Write
from pbm._house.moves import MoveJob
from pbm._mail.outbound import letters
from pbm._matches.coaching import given_turns, why_no_review
from pbm._matches.match import Match, by_id
from pbm._reviews import analysis, hints, mailing, reviews, suggesting
from pbm._reviews.model import Hint, Review
from pbm._reviews.puzzle_job import PuzzleJob
from pbm._runtime.worker import Worker, WorkFailed

T = TypeVar("T")

#: The work is counted, so these only end a search that hangs.
HINT_SECONDS = 120
REVIEW_SECONDS = 1200
#: The bounds on `[house] seconds`, as the measure of the work.
_LEAST_SECONDS, _MOST_SECONDS = 0.05, 3

_NO_HINT = Hint("", "The house could not work out a hint here. The fault is in the server's log.")
_NO_REVIEW = "The house could not review this game. The fault is in the server's log."
_CHANGED = "There is no review, since a ruling has changed the game. Ask again once it is over."


@dataclass
class HintJob(Job):
    name = "hint"
    request: hints.HintRequest

    @classmethod
    def owed(cls, home: Home, lane: Lane) -> Iterator[Job]:
        for request in hints.waiting(home) if lane is Lane.LONG else ():
            yield cls(home, request.match_id, [request.user_id], request)

    async def work_out(self, worker: Worker) -> Write:
        if not (match := self._still_wanted()):
            return partial(hints.drop, self.home, self.request)
        side = match.side_of(match.seat_of(users.by_id(self.home, self.request.user_id)))
        question = (match.setup, match.true_events(), side, _work(self.home, 2))
        hint = await _try_twice(worker, HINT_SECONDS, suggesting.suggest, *question)
        return partial(self._deliver, hint)

    def ways_to_give_up(self) -> Iterable[Write]:
        return partial(self._deliver, _NO_HINT), partial(hints.drop, self.home, self.request)

    def _still_wanted(self) -> Match | None:
        match, user = by_id(self.home, self.match_id), users.by_id(self.home, self.request.user_id)
        return match if match.digest == self.request.digest and hints.may_ask(match, user) else None

    def _deliver(self, hint: Hint) -> None:
        home, user = self.home, users.by_id(self.home, self.request.user_id)
        if not (match := self._still_wanted()):
            hints.drop(home, self.request)
        elif (asked_in := hints.keep(home, self.request, hint)) is not None:
            threads = dict.fromkeys(addresses.own(home, user.id), asked_in)
            letters.tell(home, user, mailing.hint_draft(match, user, hint), threads)


@dataclass
class ReviewJob(Job):
    name = "review"
    digest: bytes | None

    @classmethod
    def owed(cls, home: Home, lane: Lane) -> Iterator[Job]:
        for match_id, user_id, digest in reviews.waiting(home) if lane is Lane.REVIEWS else ():
            yield cls(home, match_id, [user_id] if user_id else [], digest)

    async def work_out(self, worker: Worker) -> Write:
        if (match := by_id(self.home, self.match_id)).digest != self.digest:
            return partial(self._deliver, _CHANGED)
        work = _work(self.home, analysis.LONG_LOOK)
        question = (match.setup, match.true_events(), given_turns(match), work)
        review = await _try_twice(worker, REVIEW_SECONDS, analysis.review, *question)
        return partial(self._deliver, review)

    def ways_to_give_up(self) -> Iterable[Write]:
        return partial(self._deliver, _NO_REVIEW), partial(reviews.drop, self.home, self.match_id)

    def _deliver(self, outcome: Review | str) -> None:
        if (match := by_id(self.home, self.match_id)).digest != self.digest:
            if reviews.is_asked_for(match):  # it was asked for again after the game changed
                return
            outcome = _CHANGED
        mailing.tell_readers(match, outcome)
        if isinstance(outcome, Review):
            reviews.keep(match, outcome)
        else:
            reviews.drop(self.home, self.match_id)


#: Somebody waits for these. A process that takes a lane must do them all, as it keeps others out.
AWAITED_JOBS = (MoveJob, HintJob, ReviewJob)
HOUSE_JOBS = (*AWAITED_JOBS, PuzzleJob)


def review_all(home: Home, matches: Iterable[Match]) -> Iterator[Match]:
    """Yield each match once it has its review, if it can have one. No limit applies."""
    driver = Driver(home, Lane.REVIEWS)
    with asyncio.Runner() as runner:
        try:
            for match in matches:
                if not (why_no_review(match) or reviews.of(match)):
                    runner.run(driver.do(ReviewJob(home, match.id, [], match.digest)))
                yield match
        finally:
            runner.run(driver.aclose())


def _work(home: Home, moves: float) -> int:
    """As much as the house does for so many moves."""
    seconds = min(max(home.settings.house.seconds, _LEAST_SECONDS), _MOST_SECONDS)
    return round(moves * seconds * WORK_PER_SECOND)


async def _try_twice(
    worker: Worker, seconds: float, function: Callable[..., T], *arguments: object
) -> T:
    try:
        return await worker.call(seconds, function, *arguments)
    except WorkFailed:  # its process may only have been killed
        return await worker.call(seconds, function, *arguments)
