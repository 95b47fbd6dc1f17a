"""The position as an SVG picture: the board, then each side's holdings and stacks."""

from math import atan2, cos, hypot, pi, sin

from pbm.boards import Area, View
from pbm.boards._words import counted
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, PAPER, Shapes, Svg
from pbm.boards.octi._board import LETTERS, NAMES, OFFSETS, PRONGS, Direction, Pod, Square
from pbm.boards.octi._notation import Move, Prong, Travel
from pbm.boards.octi._position import Army, Position
from pbm.boards.octi._words import goal, stack_letters

Point = tuple[float, float]

_CENTRE = (0, 0)
_WIDTH = 640
_MARGIN = 41
_HEADER = 84
_STACK_ROW = 84
_STACK_LABEL = 50
_STACK_POD = 75
_COLOURS = {"O": "#c0392b", "X": "#2b2f36"}
_BASE_TINTS = {"O": "#f2c9c0", "X": "#c9ced6"}
_SQUARE = "#efe6d2"
_RULE = "#b9ab8c"


def picture(position: Position, last: tuple[Position, Move] | None, title: str, view: View) -> str:
    drawing = _Drawing(position, title, view)
    drawing.squares()
    if last:
        drawing.last_move(*last)
    drawing.pods()
    if last:
        drawing.last_prong(last[1])
    drawing.margins()
    return str(drawing.svg)


def _towards(centre: Point, angle: float, length: float) -> Point:
    """Angles run clockwise from north, as the prongs do."""
    return centre[0] + length * sin(angle), centre[1] - length * cos(angle)


def _square(shapes: Shapes, /, size: float, **style: str | float) -> None:
    shapes.add("rect", x=-size / 2, y=-size / 2, width=size, height=size, **style)


def _ray(shapes: Shapes, angle: float, length: float, colour: str, width: float) -> None:
    x, y = _towards(_CENTRE, angle, length)
    shapes.add("line", x2=x, y2=y, stroke=colour, stroke_width=width, stroke_linecap="round")


def _octagon(shapes: Shapes, radius: float, **style: str | float) -> None:
    shapes.polygon((_towards(_CENTRE, (n + 0.5) * pi / 4, radius) for n in range(8)), **style)


def _pod(shapes: Shapes, size: float, side: str, pod: Pod) -> None:
    for direction in PRONGS[pod]:
        _ray(shapes, direction * pi / 4, size * 0.42, _COLOURS[side], size * 0.095)
    _octagon(shapes, size * 0.28, fill=_COLOURS[side], stroke=PAPER, stroke_width=1.5)
    shapes.text(*_CENTRE, side, size * 0.28, fill="#ffffff", font_weight="bold")


def _ghost(shapes: Shapes, radius: float) -> None:
    _octagon(shapes, radius, fill=PAPER, stroke=FAINT, stroke_dasharray="3 2")
    for corner in range(4):
        _ray(shapes, (corner + 0.5) * pi / 2, radius * 1.1, FAINT, 2)


def _arrowhead(shapes: Shapes, angle: float) -> None:
    barbs = (_towards(_CENTRE, angle + turn, -19) for turn in (-0.5, 0.5))
    shapes.polygon([_CENTRE, *barbs], fill=LAST_MOVE, stroke=INK, stroke_width=1)


def _dot(shapes: Shapes, radius: float, fill: str) -> None:
    shapes.add("circle", r=radius, fill=fill, stroke=INK)


def _compass(shapes: Shapes) -> None:
    for direction, letter in enumerate(LETTERS):
        _ray(shapes, direction * pi / 4, 17, FAINT, 2)
        shapes.text(*_towards(_CENTRE, direction * pi / 4, 31), letter, 20)
    _octagon(shapes, 10, fill=PAPER, stroke=FAINT, stroke_width=2)


class Layout:
    """Where things lie on the page."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._form = form = position.board.form
        self._cell = min(74, (_WIDTH - 2 * _MARGIN) / form.columns)
        self._left = (_WIDTH - self._cell * form.columns) / 2
        self._top = _HEADER + 26
        self._bottom = self._top + self._cell * form.rows
        self._letters = stack_letters(position)
        self._stacks_top = self._bottom + 26 + _HEADER
        #: Each stack's top left corner. They share rows, so that the picture seldom has to grow.
        self._corners: dict[Square, Point] = {}
        x, y = _MARGIN, self._stacks_top
        for square in self._letters:
            width = _STACK_LABEL + _STACK_POD * len(position.stack(square))
            if x > _MARGIN and x + width > _WIDTH - _MARGIN:
                x, y = _MARGIN, y + _STACK_ROW
            self._corners[square] = x, y
            x += width + 30
        self._stacks_bottom = y + _STACK_ROW

    def square(self, square: Square) -> Area:
        return Area(*self._centre(square), self._cell, self._cell)

    def prong(self, square: Square, direction: Direction) -> Area:
        """Beyond the hole, where there is room for a finger."""
        (x, y), (east, north), reach = self._centre(square), OFFSETS[direction], 0.8 * self._cell
        return Area(x + east * reach, y - north * reach, 0.7 * self._cell, 0.7 * self._cell)

    def pod(self, square: Square, pod: Pod) -> Area:
        """In its stack's row below the board."""
        return self._in_row(square, self._position.stack(square).index(pod))

    def _in_row(self, square: Square, place: int) -> Area:
        left, top = self._corners[square]
        return Area(left + _STACK_LABEL + 36 + place * _STACK_POD, top + 34, 68, 68)

    def _centre(self, square: Square) -> Point:
        column, row = divmod(square, 10)
        return self._left + (column - 0.5) * self._cell, self._bottom - (row - 0.5) * self._cell


class _Drawing(Layout):
    def __init__(self, position: Position, title: str, view: View) -> None:
        super().__init__(position)
        self._view = view
        # The goal gives its place to the first row of stacks, and a verdict goes below them.
        height = self._stacks_bottom + 34 * bool(view.verdict and self._letters)
        self._footer = height - 20 if self._letters else self._stacks_top + 14
        self.svg = Svg(_WIDTH, height, f"{title}: {view.name('O')} against {view.name('X')}")

    def _box(self, square: Square, inset: float, **style: str | float) -> None:
        self.svg.stamp(self._centre(square), _square, self._cell - 2 * inset, **style)

    def squares(self) -> None:
        for square in self._position.board.steps:
            self._box(square, 0, fill=_SQUARE, stroke=_RULE)
        for side, bases in self._form.bases.items():
            for base in bases:
                colour = _COLOURS[side]
                self._box(base, 3, rx=8, fill=_BASE_TINTS[side], stroke=colour, stroke_width=1.5)
                if not self._position.stack(base):
                    self.svg.text(*self._centre(base), side, 24, fill=colour, opacity=0.4)
        width, height = self._cell * self._form.columns, self._bottom - self._top
        edge = {"stroke_dasharray": "6 6"} if self._position.board.wrap else {}
        frame = {"x": self._left, "y": self._top, "width": width, "height": height}
        self.svg.add("rect", **frame, **edge, fill="none", stroke=INK, stroke_width=2)
        for column in range(1, self._form.columns + 1):
            for y in (self._top - 15, self._bottom + 15):
                self.svg.text(self._centre(10 * column + 1)[0], y, str(column), 22, fill=FAINT)
        for row in range(1, self._form.rows + 1):
            for x in (self._left - 17, self._left + width + 17):
                self.svg.text(x, self._centre(10 + row)[1], str(row), 22, fill=FAINT)

    def pods(self) -> None:
        for army in (self._position.mover, self._position.enemy):
            for square, stack in army.pods.items():
                x, y = self._centre(square)
                if len(stack) == 1:
                    self.svg.stamp((x, y), _pod, self._cell, army.side, stack[0])
                    continue
                for shift in (7, 1):
                    at = x + shift - 3, y + shift - 1
                    self.svg.stamp(at, _pod, self._cell * 1.1, army.side, 0)
                tag = x - self._cell * 0.3, y - self._cell * 0.3
                self.svg.stamp(tag, _dot, 11, PAPER)
                self.svg.text(*tag, self._letters[square], 15, font_weight="bold")

    def last_move(self, before: Position, move: Move) -> None:
        ends = {move.square}
        if isinstance(move, Travel):
            ends = {route.legs[-1].end for route in move.routes}
            for route in move.routes:
                for here, direction, over, leg in before.walk(route):
                    self._arrow([here, *([over] if over else []), leg.end], direction)
            for square in before.captures(move):
                self._cross(square)
        for square in sorted(ends):
            self._box(square, 2, rx=6, fill="none", stroke=LAST_MOVE, stroke_width=4)

    def _arrow(self, squares: list[Square], direction: Direction) -> None:
        """Drawn half a square at a time, so that it can leave by one edge and enter by another."""
        east, north = OFFSETS[direction]
        angle, half = atan2(east, north), self._cell * hypot(east, north) / 2
        for square in squares[:-1]:
            self.svg.stamp(self._centre(square), _ray, angle, half, LAST_MOVE, 5)
        for square in squares[1:]:
            self.svg.stamp(self._centre(square), _ray, angle, -half, LAST_MOVE, 5)
        tip = _towards(self._centre(squares[-1]), angle, -self._cell * 0.3)
        self.svg.stamp(tip, _arrowhead, angle)

    def _cross(self, square: Square) -> None:
        """The ghost of a captured pod, or a small one beside what is left of a stack."""
        (x, y), radius = self._centre(square), self._cell * 0.28
        if self._position.stack(square):
            x, y, radius = x + self._cell * 0.32, y - self._cell * 0.32, radius * 0.55
        self.svg.stamp((x, y), _ghost, radius)

    def last_prong(self, move: Move) -> None:
        if isinstance(move, Prong) and move.square not in self._letters:
            tip = _towards(self._centre(move.square), move.new * pi / 4, self._cell * 0.41)
            self.svg.stamp(tip, _dot, 5.5, LAST_MOVE)

    def margins(self) -> None:
        self._holdings(self._position.army("X"), _HEADER / 2 + 2)
        self._holdings(self._position.army("O"), self._bottom + 26 + _HEADER / 2)
        self.svg.stamp((_WIDTH - 60, _HEADER / 2 + 3), _compass)
        for square, letter in self._letters.items():
            self._spread(square, letter, *self._corners[square])
        if self._letters and not self._view.verdict:
            return
        verdict = self._view.verdict
        note = f"Game over: {verdict}" if verdict else goal(self._position.board)
        self.svg.text(_WIDTH / 2, self._footer, note, min(21, 1080 / len(note)), fill=FAINT)

    def _holdings(self, army: Army, y: float) -> None:
        self.svg.stamp((_MARGIN + 16, y), _pod, 70, army.side, 0)
        reserve = [f"{army.reserve} in reserve"] if self._form.reserve else []
        stock = ", ".join([counted(army.prongs, "prong"), *reserve, f"{army.captured} captured"])
        name, x = self._view.name(army.side), _MARGIN + 48
        size = min(24, 440 / max(len(name), 1))
        self.svg.text(x, y - 14, name, size, text_anchor="start", font_weight="bold")
        self.svg.text(x, y + 14, stock, 21, text_anchor="start")

    def _spread(self, square: Square, letter: str, left: float, top: float) -> None:
        self.svg.add("rect", x=_MARGIN, y=top, width=_WIDTH - 2 * _MARGIN, height=1, fill=_RULE)
        self.svg.text(left + 16, top + 28, letter, 21, font_weight="bold")
        self.svg.text(left + 16, top + 54, f"on {square}", 19)
        side = self._position.owner(square)
        for n, pod in enumerate(self._position.stack(square)):
            x, y, *_ = self._in_row(square, n)
            self.svg.stamp((x, y), _pod, 56, side, pod)
            self.svg.text(
                x, top + 70, NAMES[pod] or "bare", min(19, 115 / len(NAMES[pod] or "bare"))
            )
