"""Looking through finished games for puzzles, when the house has no review to do."""

from collections.abc import Iterable, Iterator
from contextlib import aclosing
from dataclasses import dataclass
from functools import partial

from pbm._home import Home
from pbm._house.driver import Driver, Job, Lane, Write
from pbm._matches import queries
from pbm._matches.match import by_id
from pbm._puzzles import finding, puzzles
from pbm._puzzles.model import Puzzle
from pbm._reviews import reviews
from pbm._runtime.worker import Worker
from pbm._text import HOUR
from pbm.boards._registry import game_names

#: The work is counted, so this only ends a search that hangs.
_SECONDS = 120
#: So that a review, which is mostly asked for at once, finds the lane free.
_RESTS = HOUR
#: Of each kind of game. An old server would otherwise spend days on its archive.
_MOST_BEHIND = 20


@dataclass
class PuzzleJob(Job):
    name = "search for a puzzle"
    game: str
    finish_number: int

    @classmethod
    def owed(cls, home: Home, lane: Lane) -> Iterator[Job]:
        if lane is not Lane.REVIEWS or reviews.waiting(home):
            return
        for game in game_names():
            oldest = queries.last_finish_number(home, game) - _MOST_BEHIND
            done = home.db.recall(_searched(game), 0)
            for match in queries.finished_after(home, game, max(done, oldest), 1):
                # On a busy server, the games that are too far behind leave no time to rest.
                if done < oldest or abs(home.now() - (match.ended or 0)) >= _RESTS:
                    yield cls(home, match.id, [], game, match.finish_number or 0)

    async def work_out(self, worker: Worker) -> Write:
        match, found = by_id(self.home, self.match_id), None
        if match.has_its_game and finding.can_give_puzzle(match.setup):
            found = await worker.call(
                _SECONDS, finding.find_in_record, match.setup, match.true_events()
            )
        return partial(self._keep, found)

    def ways_to_give_up(self) -> Iterable[Write]:
        return [partial(self._keep, None)]

    def _keep(self, found: Puzzle | None) -> None:
        self.home.db.remember(_searched(self.game), self.finish_number)
        if found:
            puzzles.keep(by_id(self.home, self.match_id), found)


async def search_a_little(home: Home) -> None:
    """For `pbm tick`: one game of each kind. It takes no lane, so that no review waits for it."""
    async with aclosing(Driver(home, Lane.REVIEWS)) as driver:
        for job in list(PuzzleJob.owed(home, Lane.REVIEWS)):
            await driver.do(job)


def _searched(game: str) -> str:
    """The key of the finish number that the search has come to."""
    return f"searched for puzzles {game}"
