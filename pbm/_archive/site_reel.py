"""All the drawings of a game, packed small enough to go inside its page. game.js unpacks them."""

import base64
import json
import logging
import re
import zlib

from pbm._records.position import Position
from pbm.boards import View

log = logging.getLogger("pbm")

_STAMP = '<g class="stamp"'
#: Each element with the closing tags that follow it.
_ELEMENT = re.compile(r"<[^<]*(?:</[^<]*)*|[^<]+")


class Reel:
    """Drawings share most of their parts with the one before, so each part is stored once.

    A drawing is a list of steps through the parts. Most steps are 1, which deflates well.
    """

    def __init__(self, *, pictures: bool) -> None:
        self._parts: dict[str, int] = {}
        self._diagrams: list[list[int]] = []
        self.last_diagram = ""
        self._pictures: list[list[int]] | None = [] if pictures else None

    def add(self, position: Position, view: View | None = None) -> None:
        self.last_diagram = position.game.diagram(view or position.view)
        self._diagrams.append(self._steps(self.last_diagram.split("\n")))
        if self._pictures is None:
            return
        if svg := picture(position, view):
            self._pictures.append(self._steps(_parts_of(svg)))
        else:
            self._pictures = None

    def _steps(self, parts: list[str]) -> list[int]:
        places = [self._parts.setdefault(part, len(self._parts)) for part in parts]
        return [place - last for last, place in zip([0, *places], places, strict=False)]

    def packed(self) -> str:
        reel = {"parts": list(self._parts), "diagrams": self._diagrams, "pictures": self._pictures}
        text = json.dumps(reel, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode())).decode()


def _parts_of(svg: str) -> list[str]:
    """A stamp comes again whole or not at all, so it is one part."""
    before, *stamps = svg.split(_STAMP)
    parts = _ELEMENT.findall(before)
    for piece in stamps:
        stamp, end, after = piece.partition("</g>")
        parts.append(_STAMP + stamp + end)
        if after:
            parts += _ELEMENT.findall(after)
    return parts


def picture(position: Position, view: View | None = None) -> str | None:
    try:
        return position.game.picture(view or position.view)
    except Exception as error:  # the diagram will do
        log.warning("a picture of %s cannot be drawn: %r", position.game.title, error)
        return None
