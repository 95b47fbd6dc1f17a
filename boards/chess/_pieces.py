"""The pieces, drawn on a square of 100 by 100 with y downwards."""

from collections.abc import Iterator

import chess

from pbm.boards.drawing import Shapes
from pbm.boards.grid import Piece

_Points = list[tuple[float, float]]
#: The fill, the outline, and the lines within.
_COLOURS = {
    chess.WHITE: ("#fffdf7", "#17191c", "#17191c"),
    chess.BLACK: ("#2b2e34", "#0b0c0e", "#e6e2d8"),
}
_CURVE_STEPS = 8


def _path(text: str) -> _Points:
    """Points, written "x,y". One that starts with "~" bends the line between its neighbours."""
    points: _Points = []
    bend = None
    for word in text.split():
        x, y = map(float, word.lstrip("~").split(","))
        if word.startswith("~"):
            bend = x, y
        else:
            points += _curve(points[-1], bend, (x, y)) if bend else [(x, y)]
            bend = None
    return points


def _curve(*three: tuple[float, float]) -> Iterator[tuple[float, float]]:
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
        x, y = (a * start + b * bend + c * end for start, bend, end in zip(*three, strict=True))
        yield x, y


class _Pen:
    def __init__(self, shapes: Shapes, size: float, colour: chess.Color) -> None:
        self._shapes, self._scale = shapes, size / 100
        fill, outline, self._detail = _COLOURS[colour]
        self._solid: dict[str, str | float] = {
            "fill": fill,
            "stroke": outline,
            "stroke_width": 3.2 * self._scale,
        }

    def _placed(self, points: _Points) -> _Points:
        return [((x - 50) * self._scale, (y - 50) * self._scale) for x, y in points]

    def shape(self, outline: str, *, mirrored: bool = True) -> None:
        """If it is mirrored, give only its right half."""
        points = _path(outline)
        points += [(100 - x, y) for x, y in reversed(points)] if mirrored else []
        self._shapes.polygon(self._placed(points), **self._solid, stroke_linejoin="round")

    def ball(self, x: float, y: float, radius: float) -> None:
        ((cx, cy),) = self._placed([(x, y)])
        self._shapes.add("circle", cx=cx, cy=cy, r=radius * self._scale, **self._solid)

    def line(self, path: str, width: float = 2.8) -> None:
        self._shapes.add(
            "polyline",
            points=" ".join(f"{x:.1f},{y:.1f}" for x, y in self._placed(_path(path))),
            fill="none",
            stroke=self._detail,
            stroke_width=width * self._scale,
            stroke_linecap="round",
        )

    def foot(self, half: int = 27) -> None:
        right = 50 + half
        self.shape(f"{right - 6},78 ~{right},78 {right},84 {right},89")
        self.line(f"{59 - half},78 {right - 9},78")


def _pawn(pen: _Pen) -> None:
    pen.shape("57,48 ~58,66 68,75 ~73,79 73,84 73,89")
    pen.shape("58,42 ~66,44 66,48 ~66,51 62,51")
    pen.ball(50, 31, 12.5)


def _rook(pen: _Pen) -> None:
    pen.shape("56,15 56,24 63,24 63,15 74,15 74,32 66,40 68,70 73,78")
    pen.line("37,40 63,40")
    pen.line("35,69 65,69")
    pen.foot(29)


def _knight(pen: _Pen) -> None:
    pen.shape(
        "32,78 ~32,67 42,59 ~49,53 49,46 ~44,51 36,52 ~32,54 29,59 ~26,63 22,60 ~14,59 14,52 "
        "~14,48 19,42 ~25,34 27,28 ~30,23 36,21 36,10 45,18 51,9 55,19 ~80,25 77,78",
        mirrored=False,
    )
    pen.line("34,33 36,31", 5)
    pen.line("20,52 21,50", 3.4)
    pen.line("57,27 ~71,35 70,70")
    pen.foot(29)


def _bishop(pen: _Pen) -> None:
    pen.shape("58,66 ~59,74 67,78")
    pen.shape("50,19 ~69,33 69,47 ~69,56 61,61")
    pen.shape("63,60 ~67,60 67,64 ~67,68 63,68")
    pen.ball(50, 14, 5.5)
    pen.line("50,35 50,51", 3.4)
    pen.line("43,42 57,42", 3.4)
    pen.foot()


def _queen(pen: _Pen) -> None:
    pen.shape("50,17 57,47 69,21 69,49 86,30 73,64 ~69,70 72,78")
    for x, y in (14, 28), (31, 19), (50, 14), (69, 19), (86, 28):
        pen.ball(x, y, 5.2)
    pen.line("31,66 ~50,60 69,66")
    pen.foot(29)


def _king(pen: _Pen) -> None:
    pen.shape("53.5,6 53.5,13 61,13 61,20 53.5,20 53.5,32")
    pen.shape("50,28 ~60,28 60,38 56,56")
    pen.shape("50,48 ~57,35 70,35 ~86,36 86,49 ~86,57 72,67 72,78")
    pen.line("50,50 50,62")
    pen.line("31,67 ~50,61 69,67")
    pen.foot(29)


_DRAWINGS = dict(
    zip(chess.PIECE_TYPES, (_pawn, _knight, _bishop, _rook, _queen, _king), strict=True)
)


def _draw(shapes: Shapes, size: float, kind: chess.PieceType, colour: chess.Color) -> None:
    _DRAWINGS[kind](_Pen(shapes, size, colour))


def _frame(shapes: Shapes, size: float) -> None:
    box = {"x": 2 - size / 2, "y": 2 - size / 2, "width": size - 4, "height": size - 4}
    shapes.add("rect", **box, fill="none", stroke="#d92b31", stroke_width=4)


PIECES = {
    (piece := chess.Piece(kind, colour)): Piece(
        piece.symbol(), chess.piece_name(kind).title(), _draw, (kind, colour)
    )
    for kind in chess.PIECE_TYPES
    for colour in chess.COLORS
}
IN_CHECK = Piece("", "check", _frame)
