"""What stands on a grid: pieces, marks, and the scene that places them."""

from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field

from pbm.boards.drawing import INK, LAST_MOVE, Shapes, Svg

#: It stands out on black, on white, on wood and on green.
_MARK = "#e5484d"


@dataclass(frozen=True)
class Piece:
    #: One character for the diagram. A mark with none leaves the diagram as it is.
    letter: str
    #: For the label of a tap, such as "Knight".
    name: str
    #: `draw(shapes, size, *arguments)` draws it around (0, 0), for a cell that is `size` wide.
    draw: Callable[..., None]
    arguments: tuple[Hashable, ...] = ()

    def stamp(self, svg: Svg, at: tuple[float, float], size: float) -> None:
        svg.stamp(at, self.draw, size, *self.arguments)

    def icon(self) -> str:
        """For `Choice.icon`."""
        self.stamp(svg := Svg(64, 64, self.name), (32, 32), 64)
        return str(svg)


@dataclass(frozen=True)
class Scene:
    """A position as it is shown. Cells are given by name."""

    pieces: Mapping[str, Piece]
    #: The cells of the last move.
    last: Collection[str] = ()
    #: Drawn over a cell and its piece, as on a dead stone or a winning line.
    marks: Mapping[str, Piece] = field(default_factory=dict)
    #: A few words beside a side's player, such as "12 discs".
    notes: Mapping[str, str] = field(default_factory=dict)
    #: Sentences below the diagram, such as what its letters mean.
    legend: str = ""


def disc(letter: str, name: str, fill: str, rim: str) -> Piece:
    """A stone or a counter."""
    return Piece(letter, name, _disc, (fill, rim))


def _disc(shapes: Shapes, size: float, fill: str, rim: str) -> None:
    shapes.add("circle", r=size * 0.45, fill=fill, stroke=rim, stroke_width=max(1.2, size / 32))


def _dot(shapes: Shapes, size: float) -> None:
    shapes.add("circle", r=max(3.5, size * 0.1), fill=_MARK)


def _ring(shapes: Shapes, size: float, colour: str, pen: float = 0.12) -> None:
    shapes.add("circle", r=size * 0.22, fill="none", stroke=colour, stroke_width=size * pen)


def last_mark(shapes: Shapes, size: float) -> None:
    """Its dark edge shows on a yellow or a white piece."""
    _ring(shapes, size, INK, 0.19)
    _ring(shapes, size, LAST_MOVE)


def _cross(shapes: Shapes, size: float) -> None:
    arm, pen = size * 0.22, size * 0.12
    for slope in (1, -1):
        ends = {"x1": -arm, "y1": -arm * slope, "x2": arm, "y2": arm * slope}
        shapes.add("line", **ends, stroke=_MARK, stroke_width=pen, stroke_linecap="round")


BLACK = disc("X", "Black", "#17191c", "#000000")
WHITE = disc("O", "White", "#ffffff", "#3a3d42")
DOT = Piece("", "dot", _dot)
RING = Piece("", "ring", _ring, (_MARK,))
CROSS = Piece("", "cross", _cross)
