"""How the daemon's background tasks sleep."""

import asyncio
from contextlib import suppress

from pbm._store.database import Database

#: Another process's commit wakes no task here, so each task also polls this often.
POLL_SECONDS = 1


class Alarm:
    """Rings after each commit in this process, or when asked to."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._rung = asyncio.Event()

    def __enter__(self) -> "Alarm":
        self._db.on_commit.append(self.ring)
        return self

    def __exit__(self, *_: object) -> None:
        self._db.on_commit.remove(self.ring)

    def ring(self) -> None:
        self._rung.set()

    async def wait(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                await self._rung.wait()
        self._rung.clear()
