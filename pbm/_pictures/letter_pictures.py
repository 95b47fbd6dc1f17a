"""Pictures for outgoing mail. They are drawn as it leaves, and it leaves without if need be."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Sequence

from pbm._errors import describe
from pbm._home import Home
from pbm._matches.match import on_board
from pbm._pictures.cache import PictureCache
from pbm._pictures.worker import draw, illustrate
from pbm._records.setup import game_named
from pbm._runtime.worker import Worker, WorkFailed
from pbm._views.blocks import Block, Picture, walk
from pbm._views.positions import read_picture_name

log = logging.getLogger("pbm")

DRAWING_SECONDS = 10
#: A letter with more pictures than this, or more bytes of them, shows later boards as diagrams.
MOST_PICTURES = 30
MOST_BYTES = 1_000_000


class LetterPictures:
    def __init__(self, home: Home, worker: Worker | None = None) -> None:
        self._home = home
        self._worker = worker or Worker(niceness=5)
        self._cache = PictureCache()
        self._drawing = asyncio.Lock()

    async def of(self, blocks: Sequence[Block]) -> dict[Picture, bytes]:
        wanted = [block for block in walk(blocks) if isinstance(block, Picture)][:MOST_PICTURES]
        drawn, size = {}, 0
        for picture in wanted:
            if png := await self._png(picture):
                drawn[picture] = png
                if (size := size + len(png)) >= MOST_BYTES:
                    break
        return drawn

    async def stop(self) -> None:
        await self._worker.stop()
        self._cache.close()

    async def _png(self, picture: Picture) -> bytes | None:
        try:
            if not picture.board:
                return await self._drawn(picture, illustrate, picture.game, picture.name)
            count, viewer, laid = read_picture_name(picture.name)
            match = on_board(self._home, game_named(picture.game), picture.board)
            events = [(event.side, event.text) for event in match.true_events()[:count]]
            shown = (
                match.game_key,
                match.rules,
                match.options,
                match.players,
                events,
                picture.name,
            )
            return await self._drawn(shown, draw, match.id, match.setup, events, viewer, laid)
        except Exception as error:
            fault = error if isinstance(error, WorkFailed) else describe(error)
            log.error("the picture of %s %d failed: %s", picture.game, picture.board, fault)
            return None

    async def _drawn(
        self, shown: object, function: Callable[..., bytes | None], *arguments: object
    ) -> bytes | None:
        """A picture is named by all that it shows, so even a restore leaves none out of date."""
        name = hashlib.sha256(ascii(shown).encode()).hexdigest()
        if (png := self._cache.find(name)) is not None:
            return png
        async with self._drawing:
            if (png := self._cache.find(name)) is not None:  # drawn meanwhile, for another letter
                return png
            try:
                png = await self._worker.call(DRAWING_SECONDS, function, *arguments)
            finally:  # a failure is kept too, or each reader's letter would wait for it again
                self._cache.keep(name, png or b"")
            return png
