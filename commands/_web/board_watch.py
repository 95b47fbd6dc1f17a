"""Holding open pages' requests until their boards change.

One task looks at the database for all of them, so it also sees what other processes write.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import chain

from pbm._errors import describe
from pbm._home import Home
from pbm._matches import stamps as match_stamps
from pbm._reviews import stamps as review_stamps

log = logging.getLogger("pbm")

LOOK_SECONDS = 0.25
#: Well within the time after which a proxy or a phone's network drops a silent connection.
HOLD_SECONDS = 25
#: The rest of `guards.MOST_CONNECTIONS` is left for moves and for pages that are being opened.
MOST_HELD = 250
MOST_HELD_FOR_CLIENT = 40


@dataclass
class Stamp:
    """Equal for as long as a board's rows are. It depends on secrets, so it is never sent."""

    match_id: int
    rows: int
    #: The database's counts of writes when the rows were last found so.
    writes: tuple[int, int] = field(compare=False)


@dataclass
class _Held:
    stamp: Stamp
    client: str
    has_left: Callable[[], bool]


class BoardWatch:
    def __init__(self, home: Home) -> None:
        self._home, self._is_closed = home, False
        self._held: dict[asyncio.Event, _Held] = {}
        self._task: asyncio.Task[None] | None = None

    def stamp(self, match_id: int) -> Stamp:
        return Stamp(match_id, self._rows({match_id})[match_id], self._writes())

    def has_room(self, client: str) -> bool:
        own = sum(held.client == client for held in self._held.values())
        is_greedy = self._home.settings.limits.mails_per_hour and own >= MOST_HELD_FOR_CLIENT
        return not (self._is_closed or is_greedy or len(self._held) >= MOST_HELD)

    async def wait(self, stamp: Stamp, client: str, has_left: Callable[[], bool]) -> None:
        """Until the board changes, the page leaves or the server stops."""
        self._held[woken := asyncio.Event()] = _Held(stamp, client, has_left)
        if not self._task or self._task.done():
            self._task = asyncio.create_task(self._watch())
        try:
            await woken.wait()
        finally:
            del self._held[woken]

    def close(self) -> None:
        self._is_closed = True
        for woken in self._held:
            woken.set()
        if self._task:
            self._task.cancel()

    async def _watch(self) -> None:
        while self._held:
            await asyncio.sleep(LOOK_SECONDS)
            try:
                self._look()
            except Exception as error:  # each page asks again when its time is up
                log.error("open pages cannot be kept up to date: %s", describe(error))
                return

    def _look(self) -> None:
        writes = self._writes()
        doubted = {h.stamp.match_id for h in self._held.values() if h.stamp.writes != writes}
        rows = self._rows(doubted) if doubted else {}
        for woken, held in self._held.items():
            stamp = held.stamp
            if held.has_left() or rows.get(stamp.match_id, stamp.rows) != stamp.rows:
                woken.set()
            else:
                stamp.writes = writes

    def _writes(self) -> tuple[int, int]:
        """By other connections, and by ours."""
        db = self._home.db
        return db.value("PRAGMA data_version"), db.conn.total_changes

    def _rows(self, ids: Collection[int]) -> dict[int, int]:
        found: dict[object, list[object]] = {each: [] for each in ids}
        for row in chain(match_stamps.rows(self._home, ids), review_stamps.rows(self._home, ids)):
            found[row[0]].append(row)
        return {each: hash(frozenset(found[each])) for each in ids}
