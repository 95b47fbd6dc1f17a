"""The house's own turns, as jobs for its driver."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pbm._accounts.users import HOUSE
from pbm._home import Home
from pbm._house.advice import WORK_PER_SECOND
from pbm._house.driver import Job, Lane, Write, log
from pbm._house.levels import LEVELS, MOST_SECONDS, Level
from pbm._house.search import TACTICS_SECONDS
from pbm._house.thinking import think
from pbm._matches import queries
from pbm._matches.actors import House
from pbm._matches.match import Match, State, by_id
from pbm._matches.perform import perform
from pbm._matches.refusals import MatchChanged
from pbm._matches.turns import Move, Swap
from pbm._records.model import Act
from pbm._runtime.worker import Worker, WorkFailed
from pbm.boards import IllegalMove

#: On top of the thinking time: for starting the process and replaying the game, on a busy machine.
SPARE_SECONDS = 5
#: A level does all its work however busy the machine is, so it is given up far later.
LEVEL_SECONDS = 12 * MOST_SECONDS
#: The longest search that belongs in the quick lane.
_QUICK_SECONDS = 1
#: In case a long search or a busy machine is what made it fail.
_LAST_TRY = LEVELS[2]._replace(blur=0)


@dataclass
class MoveJob(Job):
    name = "move"
    seat_number: int

    @classmethod
    def owed(cls, home: Home, lane: Lane) -> Iterator[Job]:
        for turn in queries.owed_by_house(home) if lane is not Lane.REVIEWS else ():
            level = LEVELS.get(turn.level)
            seconds = level.work / WORK_PER_SECOND if level else home.settings.house.seconds
            if lane is (Lane.QUICK if seconds <= _QUICK_SECONDS else Lane.LONG):
                yield cls(home, turn.match_id, turn.people, turn.seat_number)

    async def work_out(self, worker: Worker) -> Write:
        match = by_id(self.home, self.match_id)
        return partial(self._play, match, await self._search(worker, match))

    async def _search(self, worker: Worker, match: Match) -> Move | Swap:
        side = match.side_of(match.seats[self.seat_number])
        game, events = match.position.seen_by(side).game, match.true_events()
        level, seconds = match.setup.house_level, self.home.settings.house.seconds
        effort = LEVELS[level] if level else seconds
        timed = max(seconds, TACTICS_SECONDS) + SPARE_SECONDS
        for attempt in effort, effort, _LAST_TRY:
            limit = LEVEL_SECONDS if isinstance(attempt, Level) else timed
            try:
                move = await worker.call(limit, think, match.setup, events, side, attempt)
                return Swap() if isinstance(move, Act) else Move(game.check(side, move))
            except (WorkFailed, IllegalMove) as fault:
                log.error("the house's search in %s failed: %s", match.title, fault)
        return Move(next(iter(game.legal_moves(side))))

    def _play(self, seen: Match, action: Move | Swap) -> None:
        """Unless the game moved on, or was paused, while the house was thinking."""
        match = by_id(self.home, self.match_id)
        seat = match.seats[self.seat_number]
        if match.state is State.PLAYING and not match.paused and seat.due and seat.user_id == HOUSE:
            with suppress(MatchChanged):
                perform(seen, House(self.seat_number), action)
