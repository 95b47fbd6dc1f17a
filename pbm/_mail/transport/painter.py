"""Pictures for outgoing mail. They are drawn as it leaves, and it leaves without if need be."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence

from pbm._errors import describe
from pbm._home import Home
from pbm._mail.transport.album import Album
from pbm._matches.match import on_board
from pbm._records.setup import game_named
from pbm._runtime.worker import Worker, WorkFailed
from pbm._views.blocks import Block, Picture, walk
from pbm._views.easel import draw, illustrate
from pbm._views.positions import read_picture_name

log = logging.getLogger("pbm")

DRAWING_SECONDS = 10
#: A letter with more boards than this shows the later ones as diagrams.
MOST_PICTURES = 8
_KEPT = 16


class Painter:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._worker = Worker(niceness=5)
        self._album = Album()
        #: The latest, with those that failed or are being drawn.
        self._pictures: dict[tuple[object, ...], asyncio.Task[bytes | None]] = {}

    async def pictures(self, blocks: Sequence[Block]) -> dict[Picture, bytes]:
        wanted = [block for block in walk(blocks) if isinstance(block, Picture)][:MOST_PICTURES]
        return {picture: png for picture in wanted if (png := await self._picture(picture))}

    async def _picture(self, picture: Picture) -> bytes | None:
        """All who get it share one drawing."""
        key = (picture, self._home.era)  # a restore reuses names
        if key not in self._pictures:
            if len(self._pictures) >= _KEPT:
                del self._pictures[next(iter(self._pictures))]
            self._pictures[key] = asyncio.create_task(self._draw(picture))
        return await asyncio.shield(self._pictures[key])

    async def stop(self) -> None:
        for drawing in self._pictures.values():
            drawing.cancel()
        await asyncio.gather(*self._pictures.values(), return_exceptions=True)
        await self._worker.stop()
        self._album.close()

    async def _draw(self, picture: Picture) -> bytes | None:
        try:
            if not picture.board:
                number = int(picture.name)
                return await self._worker.call(DRAWING_SECONDS, illustrate, picture.game, number)
            return await self._of_board(picture)
        except Exception as error:
            fault = error if isinstance(error, WorkFailed) else describe(error)
            log.error("the picture of %s %d failed: %s", picture.game, picture.board, fault)
            return None

    async def _of_board(self, picture: Picture) -> bytes | None:
        count, viewer, laid = read_picture_name(picture.name)
        match = on_board(self._home, game_named(picture.game), picture.board)
        events = [(event.side, event.text) for event in match.true_events()[:count]]
        # Named by all that it shows, so that it is never out of date, as after a restore.
        shown = (match.game, match.rules, match.options, match.players, events, picture.name)
        name = hashlib.sha256(ascii(shown).encode()).hexdigest()
        if png := self._album.find(name):
            return png
        what = match.id, match.setup, events, viewer, laid
        if png := await self._worker.call(DRAWING_SECONDS, draw, *what):
            self._album.keep(name, png)
        return png
