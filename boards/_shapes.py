"""What the helpers in `drawing` make. Each part has its markup, and its meaning as data."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

#: A colour as the drawing has it, and its opacity.
Paint = tuple[str, float]


class Shape(NamedTuple):
    markup: str
    tag: str
    #: By their names in SVG, as they stand in the markup.
    attributes: Mapping[str, str]
    text: str = ""


def paints_of(shapes: Sequence[Shape]) -> frozenset[Paint]:
    """ValueError is for an opacity that is not a plain number."""
    return frozenset(
        (colour, float(given.get(f"{name}-opacity", 1)) * float(given.get("opacity", 1)))
        for given in (shape.attributes for shape in shapes)
        for name in ("fill", "stroke")
        if (colour := given.get(name, "none")) != "none"
    )


class Group:
    """Shapes that are placed together."""

    def __init__(self, markup: str, shapes: Sequence[Shape]) -> None:
        self.markup, self.shapes = markup, shapes

    @cached_property
    def paints(self) -> frozenset[Paint]:
        return paints_of(self.shapes)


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
