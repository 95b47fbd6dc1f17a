"""Playing the turns that the house owes. They are read from the seats, so none is ever lost."""

import asyncio
import logging
import time
from contextlib import aclosing, suppress
from functools import partial
from random import Random

from pbm._accounts.users import HOUSE
from pbm._errors import TryLater, describe
from pbm._home import Home
from pbm._house.levels import LEVELS, MOST_SECONDS, Level
from pbm._house.search import TACTICS_SECONDS, choose, choose_at
from pbm._mail.format.model import Letter
from pbm._mail.outbound import outbox
from pbm._matches import queries
from pbm._matches.actors import House
from pbm._matches.match import Match, Seat, State, by_id
from pbm._matches.perform import perform
from pbm._matches.refusals import Overtaken
from pbm._matches.turns import Move
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup
from pbm._runtime.alarm import Alarm
from pbm._runtime.patience import patiently
from pbm._runtime.worker import Worker, WorkFailed
from pbm.boards import IllegalMove

log = logging.getLogger("pbm")

#: On top of the thinking time: for starting the process and replaying the game, on a busy machine.
SPARE_SECONDS = 5
#: A level does all its work however busy the machine is, so it is given up far later.
LEVEL_SECONDS = 12 * MOST_SECONDS
#: For the last try, in case a long search or a busy machine is what made it fail.
_QUICK = LEVELS[2]._replace(blur=0)
_BROKEN_GAME_WAITS = 600


def think(setup: Setup, events: list[Event], side: str, effort: Level | float) -> str:
    """Runs in the worker process, which is given the record and no move that waits on a seat."""
    game = position_after(setup, events).game
    if isinstance(effort, Level):
        return choose_at(game, side, effort, Random())
    return choose(game, side, effort, Random())


async def keep_playing(home: Home) -> None:
    """For the daemon: play each turn as it comes, until cancelled."""
    async with aclosing(_House(home)) as house:
        with Alarm(home.db) as alarm:
            while True:
                await house.play_owed()
                await alarm.wait()


def play_owed(home: Home) -> list[Letter]:
    """Play until the house owes no turn, and return the letters that this caused."""
    letters: list[Letter] = []

    async def play() -> None:
        async with aclosing(_House(home, letters)) as house:
            await house.play_owed()

    asyncio.run(play())
    return letters


class _House:
    def __init__(self, home: Home, copies: list[Letter] | None = None) -> None:
        self._home, self._copies = home, copies
        self._worker = Worker(niceness=10)
        self._left_until: dict[int, float] = {}

    async def play_owed(self) -> None:
        while owed := self._owed():
            for match_id, number in owed:
                try:
                    await self._play(by_id(self._home, match_id), number)
                except TryLater:
                    raise
                except Exception as error:  # one broken game must not stop the others
                    log.error("the house cannot move in match %d: %s", match_id, describe(error))
                    self._left_until[match_id] = time.monotonic() + _BROKEN_GAME_WAITS

    async def aclose(self) -> None:
        await self._worker.stop()

    def _owed(self) -> list[tuple[int, int]]:
        return [
            (match_id, number)
            for match_id, number in queries.owed_by_house(self._home)
            if self._left_until.get(match_id, 0) <= time.monotonic()
        ]

    async def _play(self, match: Match, number: int) -> None:
        if not _is_owed(match, seat := match.seats[number]):
            return
        move = await self._think(match, match.side_of(seat))
        await patiently(partial(self._commit, match, number, move))

    async def _think(self, match: Match, side: str) -> str:
        game, events = match.position.seen_by(side).game, match.true_events()
        level, seconds = match.setup.house_level, self._home.settings.house.seconds
        effort = LEVELS[level] if level else seconds
        timed = max(seconds, TACTICS_SECONDS) + SPARE_SECONDS
        for attempt in effort, effort, _QUICK:
            limit = LEVEL_SECONDS if isinstance(attempt, Level) else timed
            try:
                move = await self._worker.call(limit, think, match.setup, events, side, attempt)
                return game.check(side, move)
            except (WorkFailed, IllegalMove) as fault:
                log.error("the house's search in %s failed: %s", match.title, fault)
        return next(iter(game.legal_moves(side)))

    def _commit(self, seen: Match, number: int, move: str) -> None:
        """Unless the game moved on, or was paused, while the house was thinking."""
        home = self._home
        with home.db.transaction(), outbox.copies(home, self._copies), suppress(Overtaken):
            match = by_id(home, seen.id)
            if _is_owed(match, match.seats[number]):
                perform(seen, House(number), Move(move))


def _is_owed(match: Match, seat: Seat) -> bool:
    in_play = match.state is State.PLAYING and not match.paused
    return in_play and bool(seat.due) and seat.user_id == HOUSE
