"""Pictures for outgoing mail. They are drawn as it leaves, and it leaves without if need be."""

import asyncio
import logging
from dataclasses import replace

from pbm._errors import describe
from pbm._home import Home
from pbm._matches.match import by_id
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup
from pbm._runtime.worker import Worker, WorkFailed
from pbm._views.png import to_png
from pbm._views.positions import read_picture_name

log = logging.getLogger("pbm")

DRAWING_SECONDS = 10
_KEPT = 32


def draw(setup: Setup, events: list[Event], viewer: str, laid: frozenset[str]) -> bytes | None:
    position = position_after(setup, events).seen_by(viewer)
    svg = position.game.picture(replace(position.view, laid=laid, small=True))
    return to_png(svg) if svg else None


class Painter:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._worker = Worker(niceness=5)
        self._pictures: dict[tuple[object, ...], asyncio.Task[bytes | None]] = {}

    async def picture(self, match_id: int, name: str) -> bytes | None:
        """The position that a view's `picture` named. All who get it share one drawing."""
        key = (match_id, name, self._home.era)  # a restore reuses names
        if key not in self._pictures:
            if len(self._pictures) >= _KEPT:
                del self._pictures[next(iter(self._pictures))]
            self._pictures[key] = asyncio.create_task(self._draw(match_id, name))
        return await asyncio.shield(self._pictures[key])

    async def stop(self) -> None:
        for drawing in self._pictures.values():
            drawing.cancel()
        await asyncio.gather(*self._pictures.values(), return_exceptions=True)
        await self._worker.stop()

    async def _draw(self, match_id: int, name: str) -> bytes | None:
        try:
            count, viewer, laid = read_picture_name(name)
            match = by_id(self._home, match_id)
            events = match.true_events()[:count]
            return await self._worker.call(DRAWING_SECONDS, draw, match.setup, events, viewer, laid)
        except Exception as error:
            fault = error if isinstance(error, WorkFailed) else describe(error)
            log.error("the picture of match %d failed: %s", match_id, fault)
            return None
