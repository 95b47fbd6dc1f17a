"""All the drawings of a game, packed small enough to go inside its page. game.js unpacks them."""

import base64
import json
import logging
import re
import zlib
from typing import NamedTuple

from pbm._errors import where_raised
from pbm._records.model import Record
from pbm._records.position import Position
from pbm._views.story import Moment, moments
from pbm.boards import View
from pbm.boards._shapes import Drawing

log = logging.getLogger("pbm")

#: In a game's own markup, each element with the closing tags that follow it.
_ELEMENT = re.compile(r"<[^<]*(?:</[^<]*)*|[^<]+")


class Replay(NamedTuple):
    """All that a game's page needs in order to step through it."""

    moments: list[Moment]
    #: Each player as the number of their seat, and their side.
    teams: list[list[tuple[int, str]]]
    last_diagram: str
    frames: str
    has_pictures: bool


def replay_of(record: Record, pictures: bool) -> Replay:
    frames, told = Frames(pictures=pictures), []
    for moment, position in moments(record, whole_turns=True):
        told.append(moment)
        frames.add(position)
    return frames.replay(told)


class Frames:
    """Drawings share most of their parts with the one before, so each part is stored once.

    A drawing is a list of steps through the parts. Most steps are 1, which deflates well.
    """

    def __init__(self, *, pictures: bool) -> None:
        self._parts: dict[str, int] = {}
        self._diagrams: list[list[int]] = []
        self._last_diagram = ""
        self._teams: list[list[tuple[int, str]]] = []
        self._pictures: list[list[int]] | None = [] if pictures else None

    def add(self, position: Position, view: View | None = None) -> int:
        sides = position.sides
        self._teams = [[(sides.index(s), s) for s in team] for team in position.game.teams()]
        svg = None if self._pictures is None else picture(position, view)
        return self.add_drawing(position.game.diagram(view or position.view), svg)

    def add_drawing(self, diagram: str, svg: str | None) -> int:
        """Returns its number. If one drawing has no picture, none has."""
        self._last_diagram = diagram
        self._diagrams.append(self._steps(diagram.split("\n")))
        if svg and self._pictures is not None:
            self._pictures.append(self._steps(_parts_of(svg)))
        else:
            self._pictures = None
        return len(self._diagrams) - 1

    def _steps(self, parts: list[str]) -> list[int]:
        places = [self._parts.setdefault(part, len(self._parts)) for part in parts]
        return [place - last for last, place in zip([0, *places], places, strict=False)]

    def packed(self, **more: object) -> str:
        data = {"parts": list(self._parts), "diagrams": self._diagrams, "pictures": self._pictures}
        text = json.dumps(data | more, separators=(",", ":"))
        return base64.b64encode(zlib.compress(text.encode())).decode()

    def replay(self, told: list[Moment]) -> Replay:
        pictured = self._pictures is not None
        return Replay(told, self._teams, self._last_diagram, self.packed(), pictured)


def _parts_of(svg: str) -> list[str]:
    if isinstance(svg, Drawing):
        return [svg.head, *[part.markup for part in svg.parts], "</svg>"]
    return _ELEMENT.findall(svg)


def picture(position: Position, view: View | None = None) -> str | None:
    try:
        return position.game.picture(view or position.view)
    except Exception as error:  # the diagram will do
        log.warning("a picture of %s cannot be drawn: %s", position.game.title, where_raised(error))
        return None
