"""The pile of tiles as SVG, seen from above, with shadows for depth and the winning path."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby, pairwise

from pbm.boards._contract import View
from pbm.boards._taps import Area
from pbm.boards.bitboards import bits
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, PAPER, Shapes, Svg
from pbm.boards.octex._board import COLOURS, Board, Line, Outcome, Tile
from pbm.boards.octex._grid import Grid
from pbm.boards.octex._notation import TILES, spell, spot_names

Point = tuple[float, float]

#: Any larger, and a late board's mail would be over 40 kB.
_BOARD = 440
#: Beside the board: where the coordinates are, to the left and below, and on the other two sides.
_MARGIN, _RIM = 38, 14
_WIDTH = _MARGIN + _BOARD + _RIM
_CAPTION = 76
_LEGEND, _SMALL_LEGEND = 116, 58
_WOOD = "#b99b6b"
_HOLE = "#d3bd94"
_PATH = "#d7263d"
_OPEN = "#12b05a"
#: For o and x, the shade on each level: tiles grow brighter as they rise.
_SHADES = (
    ("#e3dccb", "#f1ecdf", PAPER, "#ffffff"),
    ("#22405f", "#2c5681", "#366ba1", "#3f7fbf"),
)
_LETTERING = (INK, "#ffffff")

# Shapes are measured in spots, from a tile's centre, with y upward. A tile is two spots wide.
_HALF_SIDE = 2**0.5 - 1
_QUARTER = ((0, 0), (1, 0), (1, _HALF_SIDE), (_HALF_SIDE, 1), (0, 1))
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_OCTAGON = tuple(
    (x * east, y * north) for east, north in _CORNERS for x, y in _QUARTER[2:4][:: east * north]
)
_BUMP = ((0.54, 0), (0, 0.54), (-0.54, 0), (0, -0.54))


def picture(board: Board, outcome: Outcome | None, view: View) -> str:
    return _Picture(board, outcome, view).draw()


def spot_area(grid: Grid, spot: int) -> Area:
    return Area(*_at(grid, *grid.place(spot)), 1.3 * _unit(grid), 1.3 * _unit(grid))


def legend_area(number: int) -> Area:
    """Of one of the four tiles below the board, from 0."""
    return Area(_WIDTH / 2 + 116 * (number - 1.5), _WIDTH + _CAPTION + 44, 84, 84)


@cache
def tile_icon(name: str) -> str:
    svg = Svg(104, 104, name)
    _tile(svg, 48, 0, COLOURS.index(name[0]), name[1], (52, 52))
    return str(svg)


def _unit(grid: Grid) -> float:
    return _BOARD / (grid.span + 1)


def _name_size(unit: float) -> float:
    return max(12, unit * 0.4)


def _at(grid: Grid, column: float, row: float) -> Point:
    return _MARGIN + (column + 1) * _unit(grid), _RIM + _BOARD - (row + 1) * _unit(grid)


def _outline(
    shapes: Shapes,
    /,
    points: Iterable[Point],
    unit: float,
    at: Point = (0, 0),
    **style: str | float,
) -> None:
    shapes.polygon(((at[0] + x * unit, at[1] - y * unit) for x, y in points), **style)


def _empty_board(shapes: Shapes, grid: Grid) -> None:
    side, unit = _BOARD + 16, _unit(grid)
    shapes.add("rect", x=_MARGIN - 8, y=_RIM - 8, width=side, height=side, rx=14, fill=_WOOD)
    for n, letter in enumerate(grid.columns):
        x, y = _at(grid, n, n)
        shapes.text(x, _WIDTH - 16, letter, 19, fill=FAINT)
        shapes.text(15, y, str(n + 1), 19, fill=FAINT)
    for spot in bits(grid.holes):
        x, y = _at(grid, *grid.place(spot))
        _outline(shapes, _BUMP, unit, (x, y), fill=_HOLE)
        shapes.text(x, y, grid.names[spot], _name_size(unit))


def _shadow(shapes: Shapes, unit: float) -> None:
    """Solid, as a see-through one would need more colours in a mail's picture."""
    _outline(shapes, [(x + 0.09, y - 0.09) for x, y in _OCTAGON], unit, fill=INK)


def _tile(
    shapes: Shapes, unit: float, level: int, colour: int, diagonal: str, at: Point = (0, 0)
) -> None:
    tile = Tile(spot=0, level=level, colour=colour, diagonal=diagonal)
    shades = [shade[min(level, len(shade) - 1)] for shade in _SHADES]
    for east, north in _CORNERS:
        quarter = [(x * east, y * north) for x, y in _QUARTER]
        _outline(
            shapes, quarter, unit, at, fill=shades[tile.colour_on("/" if east == north else "\\")]
        )
    _outline(shapes, _OCTAGON, unit, at, fill="none", stroke=INK, stroke_width=1)
    _outline(shapes, _BUMP, unit, at, fill=shades[colour], stroke="#8a8f98", stroke_width=2)
    (x, y), lettering, size = at, _LETTERING[colour], unit * 0.5
    shapes.text(x, y - size * (0.2 if level else 0.1), COLOURS[colour], size, fill=lettering)
    if level:
        shapes.text(x, y + size * 0.58, str(level), max(9, size * 0.5), fill=lettering)


def _legend(shapes: Shapes, small: bool) -> None:
    """The four tiles, each with its name and its number. Only on the web are they tapped."""
    top = _WIDTH + _CAPTION
    shapes.add("rect", x=_RIM, y=top, width=_WIDTH - 2 * _RIM, height=1, fill=_HOLE)
    for n, name in enumerate(TILES):
        x, y, *_ = legend_area(n)
        unit, at = (23, (x - 28, top + 30.0)) if small else (35, (x, y))
        named = (x, top + 18.0) if small else (x - 34, y + 52)
        numbered = (x, top + 42.0) if small else (x + 2, y + 53)
        _tile(shapes, unit, 0, COLOURS.index(name[0]), name[1], at)
        shapes.text(*named, name, 23, text_anchor="start", font_weight="bold")
        shapes.text(*numbered, f"or -{n + 1}", 16, text_anchor="start", fill=FAINT)


def _last_mark(shapes: Shapes, unit: float) -> None:
    _outline(shapes, _OCTAGON, unit, fill="none", stroke=INK, stroke_width=7)
    _outline(shapes, _OCTAGON, unit, fill="none", stroke=LAST_MOVE, stroke_width=4)


def _open_mark(shapes: Shapes, unit: float) -> None:
    """Around the bump, so that a line's red ring neither hides it nor is like it."""
    _outline(shapes, _CORNERS, unit * 0.55, fill="none", stroke=_OPEN, stroke_width=unit * 0.09)


def _pens(unit: float) -> list[dict[str, str | float]]:
    """Red over white, which shows on either colour."""
    return [
        {"fill": "none", "stroke": ink, "stroke_width": unit * width, "stroke_linejoin": "round"}
        for ink, width in (("#ffffff", 0.15), (_PATH, 0.09))
    ]


def _step(shapes: Shapes, /, right: int, down: int, **pen: str | float) -> None:
    shapes.add("line", x2=right, y2=down, stroke_linecap="round", **pen)


def _cross(shapes: Shapes, unit: float) -> None:
    arm = 0.17 * unit
    for pen in _pens(unit):
        for rise in arm, -arm:
            shapes.add("polyline", points=f"{-arm:.1f},{-rise:.1f} {arm:.1f},{rise:.1f}", **pen)


class _Picture:
    def __init__(self, board: Board, outcome: Outcome | None, view: View) -> None:
        self._board, self._view = board, view
        self._outcome = None if view.verdict else outcome
        self._in_play = not outcome and not view.verdict
        self._broken = [board.newest_line(colour) for colour in (0, 1) if self._in_play]
        self._grid = board.grid
        self._unit = _unit(board.grid)
        height = _WIDTH + _CAPTION + (_SMALL_LEGEND if view.small else _LEGEND) * self._in_play
        self._svg = Svg(_WIDTH, height, f"Octex after {len(board.tiles)} tiles")

    def draw(self) -> str:
        self._svg.stamp((0, 0), _empty_board, self._grid)
        by_level = sorted(self._board.tiles, key=lambda tile: tile.level)
        for _, tiles in groupby(by_level, key=lambda tile: tile.level):
            self._layer(list(tiles))
        if self._in_play:
            self._open_spots()
            self._svg.stamp((0, 0), _legend, self._view.small)
        for last in self._board.tiles[-1:]:
            self._svg.stamp(self._centre(last.spot), _last_mark, self._unit)
        for colour, line in enumerate(self._broken):
            if line:
                self._no_path(colour, line)
        for colour, line in enumerate(self._outcome.lines if self._outcome else ()):
            if line:
                self._win(colour, line)
        self._caption()
        return str(self._svg)

    def _at(self, column: float, row: float) -> Point:
        return _at(self._grid, column, row)

    def _centre(self, spot: int) -> Point:
        return self._at(*self._grid.place(spot))

    def _bump(self, spot: int, **style: str | float) -> None:
        self._svg.stamp(self._centre(spot), _outline, _BUMP, self._unit, (0, 0), **style)

    def _layer(self, tiles: list[Tile]) -> None:
        svg, unit = self._svg, self._unit
        # All the shadows go first, so that none falls on a tile of the same level.
        for tile in tiles:
            if tile.level:
                svg.stamp(self._centre(tile.spot), _shadow, unit)
        for tile in tiles:
            svg.stamp(self._centre(tile.spot), _tile, unit, tile.level, tile.colour, tile.diagonal)

    def _open_spots(self) -> None:
        """Name the raised holes. The empty board shows its own."""
        for spot in bits(self._board.open_above_board):
            self._svg.stamp(self._centre(spot), _open_mark, self._unit)
            if self._board.next_level(spot) == 1:
                self._svg.text(*self._centre(spot), self._grid.names[spot], _name_size(self._unit))

    def _win(self, colour: int, line: Line) -> None:
        squares = [self._grid.place(square) for square in self._board.path(colour, line)]
        route = [self._beside(line[0], squares[0])]
        route += [_gate(*step) for step in pairwise(squares)]
        route.append(self._beside(line[2], squares[-1]))
        self._trail(route)
        for pen in _pens(self._unit):
            for spot in line:
                self._bump(spot, **pen)

    def _no_path(self, colour: int, line: Line) -> None:
        for spot in line:
            self._bump(spot, **_pens(self._unit * 0.7)[0])
            self._bump(spot, **_pens(self._unit * 0.7)[1], stroke_dasharray="7 5")
        for end, way in zip(line[::2], self._board.broken_path(colour, line), strict=True):
            stop: Point = self._grid.place(end)
            if squares := [self._grid.place(square) for square in way]:
                stop = _middle(squares[-1])
                gates = (_gate(*step) for step in pairwise(squares))
                self._trail([self._beside(end, squares[0]), *gates, stop], 0.7)
            self._svg.stamp(self._at(*stop), _cross, self._unit)

    def _trail(self, route: Iterable[Point], weight: float = 1) -> None:
        steps = list(pairwise(self._at(*point) for point in route))
        for pen in _pens(self._unit * weight):
            for (x, y), end in steps:  # few steps differ, so their stamps serve again
                self._svg.stamp((x, y), _step, round(end[0] - x), round(end[1] - y), **pen)

    def _beside(self, spot: int, square: tuple[int, int]) -> Point:
        """Where the bump at a spot meets one of the four squares around it."""
        column, row = self._grid.place(spot)
        reach = _BUMP[0][0]
        return column + (square[0] - 0.5 - column) * reach, row + (square[1] - 0.5 - row) * reach

    def _caption(self) -> None:
        svg, tiles, outcome = self._svg, self._board.tiles, self._outcome
        for colour, name in enumerate(self._view.name(each.upper()) for each in COLOURS):
            x, y = _MARGIN + 8 + colour * _BOARD / 2, _WIDTH + 16
            svg.stamp((x, y), _outline, _BUMP, 28, fill=_SHADES[colour][1], stroke=INK)
            svg.text(x, y - 2, COLOURS[colour], 17, fill=_LETTERING[colour])
            if outcome:
                role = " wins" if outcome.winner == colour else ""
            else:
                role = " to move" if self._in_play and len(tiles) % 2 == colour else ""
            weight = "bold" if role else "normal"
            size = min(19, 270 / len(name + role))
            svg.text(x + 24, y, name + role, size, text_anchor="start", font_weight=weight)
        notes = [
            f"Last tile, outlined: {spell(self._grid, last.spot, last.colour, last.diagonal)}"
            for last in tiles[-1:]
            if not self._view.small  # a mail says it in words
        ]
        if self._view.verdict:
            notes = [f"Game over: {self._view.verdict}"]
        elif outcome:
            line = None if outcome.winner is None else outcome.lines[outcome.winner]
            notes.append(f"Line: {spot_names(self._grid, line)}" if line else "Drawn")
        elif self._board.open_above_board:
            notes.append("Boxed: open above level 0")
        if not (notes or tiles):
            notes = ["A move is a spot and a tile, such as c3x/ or c3-3"]
        lines = ["  |  ".join(notes)] if notes else []
        if any(self._broken):
            lines.append("Red: a line with no path. Crosses: where it stops")
        for row, note in enumerate(lines):
            y = _WIDTH + 62 - 10 * len(lines) + 20 * row
            svg.text(_WIDTH / 2, y, note, min(17, 840 / len(note)), fill=FAINT)


def _middle(square: tuple[int, int]) -> Point:
    return square[0] - 0.5, square[1] - 0.5


def _gate(one: tuple[int, int], other: tuple[int, int]) -> Point:
    """A point on the edge between two squares, clear of the bump at one end of that edge."""
    column, row = max(one, other)
    # The edge starts at that square's south-west corner, which is a spot if the sum is even.
    along = 0.8 if (column + row) % 2 == 0 else 0.2
    east, north = (0, along) if one[1] == other[1] else (along, 0)
    return column - 1 + east, row - 1 + north
