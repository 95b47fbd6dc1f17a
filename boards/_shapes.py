"""What the helpers in `drawing` make. Each part has its markup, and its meaning as data."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class Shape(NamedTuple):
    markup: str
    tag: str
    #: By their names in SVG, as they stand in the markup.
    attributes: Mapping[str, str]
    text: str = ""


class Group(NamedTuple):
    """Shapes that are placed together."""

    markup: str
    shapes: Sequence[Shape]

    def __hash__(self) -> int:
        return hash(self.markup)


class Stamp(NamedTuple):
    markup: str
    x: float
    y: float
    group: Group


class Drawing(str):
    """The text of an SVG document, which also knows what it is made of.

    A game returns text, as its contract says. If it edits this text, it gets a plain `str`, so the
    parts can never disagree with the markup.
    """

    width: float
    height: float
    #: The markup before the first part.
    head: str
    parts: Sequence[Shape | Stamp]
