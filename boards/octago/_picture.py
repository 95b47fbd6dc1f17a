"""The table as an SVG picture.

Letters repeat whatever colour says: a dead tile's is in lower case. On the web it is hatched too.
"""

from math import sqrt
from string import ascii_uppercase

from pbm.boards._contract import View
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, PAPER, Shapes, Svg
from pbm.boards.octago._framing import (
    MOST_ACROSS,
    Frame,
    Window,
    close_ups,
    frame_of,
    live_tiles,
)
from pbm.boards.octago._geometry import STEPS, WIDTH, Point
from pbm.boards.octago._news import status
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK, COLOUR_NAMES

#: A mail's picture has as many pixels, and its bytes grow in step. A phone shows it 350 wide.
_WIDTH = 490
_TALLEST = 686
_MAP_HEIGHT = 164
_LARGEST_TILE = 60
_READABLE_TILE = _WIDTH / MOST_ACROSS
#: With more tiles than this, a mail numbers only those dead ones that a player may need.
_CROWDED = 50
#: In tiles: how far the box that is tapped for a place juts out of a frame.
_TAP_RIM = 0.2
_MARGIN = 13
_ROW = 29
_RULE = "#c4c3c0"
_LEGAL = "#8a1fb0"
_LIVING = {"R": "#c23b33", "B": "#2166ac", "G": "#1f7f52", "Y": "#f3cf3f", BLANK: "#ffffff"}
_DEAD = {"R": "#ecd0cb", "B": "#ccdaea", "G": "#cde2d3", "Y": "#f3ebc3"}
_HALF_SIDE = (sqrt(2) - 1) / 2
# The outline of a tile 1 wide, clockwise from the top.
_CORNERS = (
    *((_HALF_SIDE, -0.5), (0.5, -_HALF_SIDE), (0.5, _HALF_SIDE), (_HALF_SIDE, 0.5)),
    *((-_HALF_SIDE, 0.5), (-0.5, _HALF_SIDE), (-0.5, -_HALF_SIDE), (-_HALF_SIDE, -0.5)),
)


def picture(position: Position, view: View) -> str:
    return str(_Picture(position, view).svg)


def whole_table(position: Position, small: bool = False) -> Window:
    frame = frame_of([tile.point for tile in position.table.tiles.values()])
    spare = 0 if small else 2 * _TAP_RIM
    across, down = frame.across + spare, frame.down + spare
    size = min(_LARGEST_TILE, _WIDTH / across, _TALLEST / down)
    if small and across <= MOST_ACROSS:
        # With few sizes, a mail's stamps serve for many moves and many games. It may be tall.
        size = max(_READABLE_TILE, size // 2 * 2)
    return Window(frame, _WIDTH, 0, max(204, round(down * size)) + _MARGIN, size)


def _stacked(frames: list[Frame]) -> list[Window]:
    """Below the map, each with a row above it for its name."""
    windows, top, size = [], _MAP_HEIGHT + _ROW, _READABLE_TILE
    for frame in frames:
        height = round(frame.down * size)
        windows.append(Window(frame, _WIDTH, top, height, size))
        top += height + _ROW
    return windows


class _Picture:
    def __init__(self, position: Position, view: View) -> None:
        self.position, self.table, self.view = position, position.table, view
        self.status = status(position, view)
        self.layer = None if view.verdict else position.layer
        self.windows = [whole_table(position, view.small)]
        whole = self.windows[0].frame
        #: Dead tiles that are drawn with no edge or number, so that the rest stand out.
        self.faded: set[int] = set()
        to_play_by_mail = view.small and self.layer
        divided = to_play_by_mail and self.windows[0].size < _READABLE_TILE
        if divided or (to_play_by_mail and len(self.table.tiles) > _CROWDED):
            live = live_tiles(position)
            self.faded = set(filter(self.table.is_dead, self.table.tiles)) - live
            if divided:
                self.windows = _stacked(close_ups([self.table.tiles[n].point for n in live]))
        self.table_height = self.windows[-1].top + self.windows[-1].height
        rows = max(3, len(position.sides)) + 3
        self.svg = Svg(_WIDTH, self.table_height + _ROW * rows, "OctagO")
        for window in self.windows:
            self._tiles(window)
            if self.layer:
                self._legal_places(window)
        # These cover what juts out of the windows.
        if divided:
            self._map(whole)
        self._panel()

    def _fill(self, number: int) -> str:
        return (_DEAD if self.table.is_dead(number) else _LIVING)[self.table.tiles[number].colour]

    def _map(self, whole: Frame) -> None:
        """The whole table in small, to show where the close-ups lie."""
        size = min((_WIDTH - 2 * _MARGIN) / whole.across, (_MAP_HEIGHT - _MARGIN) / whole.down)
        size = max(1, round(size))
        plan = Window(whole, _WIDTH, 0, _MAP_HEIGHT, size)
        for number, tile in self.table.tiles.items():
            edge = FAINT if tile.colour == BLANK else "none"
            self.svg.stamp(plan.pixel(tile.point), _octagon, size, self._fill(number), edge)
        newest = self.table.tiles[len(self.table.tiles)]
        self.svg.stamp(plan.pixel(newest.point), _newest_mark, size * 1.3)
        for letter, window in zip(ascii_uppercase, self.windows, strict=False):
            frame, rim = window.frame, WIDTH // 2
            left, top = plan.pixel((frame.west - rim, frame.north + rim))
            right, bottom = plan.pixel((frame.east + rim, frame.south - rim))
            box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
            self.svg.add("rect", **box, fill="none", stroke=INK)
            self.svg.add("rect", x=left, y=top, width=16, height=18, fill=INK)
            self.svg.text(left + 8, top + 9, letter, 14, fill=PAPER, font_weight="bold")
            self.svg.add("rect", y=window.top - _ROW, width=_WIDTH, height=_ROW, fill=_RULE)
            self._caption(_MARGIN, window.top - _ROW / 2, f"Part {letter} of the map above", 15)

    def _tiles(self, window: Window) -> None:
        svg, table, size = self.svg, self.table, window.size
        centres = {
            number: window.pixel(tile.point)
            for number, tile in table.tiles.items()
            if window.shows(tile.point)
        }
        fills = {number: self._fill(number) for number in centres}
        for number, at in centres.items():
            if number in self.faded:
                svg.stamp(at, _octagon, size * 0.96, fills[number])
            elif table.is_dead(number):
                svg.stamp(at, _dead_tile, size, table.tiles[number].colour, not self.view.small)
            else:
                svg.stamp(at, _octagon, size * 0.96, fills[number], INK, max(1, size / 50))
        # A bridge over each meeting shows a living branch as one body.
        for branch in table.branches:
            for number in branch.tiles:
                for other in table.tiles[number].meets:
                    if other in branch.tiles and number in centres and other in centres:
                        step = _step(table.tiles[number].point, table.tiles[other].point)
                        svg.stamp(centres[number], _bridge, size, step, fills[number])
        if (newest := len(table.tiles)) > 1 and newest in centres:
            svg.stamp(centres[newest], _newest_mark, size)
        for number, (x, y) in centres.items():
            if number in self.faded:
                svg.text(x, y, table.label(number)[0], size * 0.36, fill=FAINT)
                continue
            tile = table.tiles[number]
            ink = INK if table.is_dead(number) else _ink_on(tile.colour)
            if tile.is_bud:
                svg.stamp((x, y), _ring, size, ink)
            svg.text(x, y - size * 0.25, table.label(number)[0], size * 0.27, fill=ink)
            digits = size * (0.45 if number < 100 else 0.39)
            svg.text(x, y + size * 0.08, str(number), digits, fill=ink, font_weight="bold")

    def _legal_places(self, window: Window) -> None:
        """An arrowhead on the side that names each legal move."""
        for point, place in self.position.legal_places():
            if window.shows(beside := self.table.tiles[place.meets[0]].point):
                self.svg.stamp(window.pixel(beside), _arrowhead, window.size, _step(beside, point))

    def _panel(self) -> None:
        position, top = self.position, self.table_height
        self.svg.add("rect", y=top, width=_WIDTH, height=_ROW, fill=PAPER)
        self.svg.add("rect", x=_MARGIN, y=top, width=_WIDTH - 2 * _MARGIN, height=1, fill=_RULE)
        y = top + _ROW * 0.8
        in_hand = self.layer and (position.drawn or self.layer)
        if in_hand:
            self._swatch(y, in_hand)
            if not position.drawn:
                self.svg.stamp((_MARGIN + 12, y), _ring, 25, _ink_on(in_hand))
        self._caption(_MARGIN + (31 if in_hand else 0), y, self.status, 18)
        for side in position.sides:
            y += _ROW
            self._swatch(y, side)
            buds = "out" if side in position.out else f"buds: {position.buds[side]}"
            name = self.view.names.get(side, COLOUR_NAMES[side])
            line = f"{name} - {buds}, in the bag: {position.bag[side]}"
            self._caption(_MARGIN + 31, y, line, 16, spare=116)
        self.svg.stamp((_WIDTH - 62, top + _ROW * 2.9), _compass)
        self._key(top + _ROW * (max(3, len(position.sides)) + 2.1))

    def _swatch(self, y: float, colour: str) -> None:
        self.svg.stamp((_MARGIN + 12, y), _octagon, 25, _LIVING[colour], INK)
        self.svg.text(_MARGIN + 12, y, colour, 13, fill=_ink_on(colour), font_weight="bold")

    def _caption(self, x: float, y: float, text: str, size: float, spare: float = _MARGIN) -> None:
        # Long names shrink the line; an average letter is about 0.56 of the type size wide.
        size = min(size, (_WIDTH - x - spare) / (0.56 * len(text)))
        self.svg.text(x, y, text, size, text_anchor="start")

    def _key(self, y: float) -> None:
        size = 20
        dead, bud, newest, place = ((_MARGIN + 10 + shift, y) for shift in (0, 70, 135, 224))
        for at in (bud, newest):
            self.svg.stamp(at, _octagon, size, PAPER, FAINT)
        if self.view.small:
            self.svg.stamp(dead, _octagon, size, _DEAD["B"], FAINT)
            self.svg.text(*dead, "b", 12)
        else:
            self.svg.stamp(dead, _octagon, size, PAPER, FAINT)
            self.svg.stamp(dead, _hatch, size, INK)
        self.svg.stamp(bud, _ring, size, INK)
        self.svg.stamp(newest, _newest_mark, size)
        words = {dead: "dead", bud: "bud", newest: "newest"}
        if self.layer:
            self.svg.stamp((place[0] - 30, y), _arrowhead, 45, (WIDTH, 0))
            words[place] = "legal place"
        for at, word in words.items():
            self._caption(at[0] + 15, y, word, 14)
        blanks = f"blanks in bag: {self.position.bag[BLANK]}"
        self.svg.text(_WIDTH - _MARGIN, y, blanks, 14, text_anchor="end")


def _step(start: Point, end: Point) -> Point:
    return end[0] - start[0], end[1] - start[1]


def _octagon(shapes: Shapes, size: float, fill: str, edge: str = "none", pen: float = 1) -> None:
    corners = ((x * size, y * size) for x, y in _CORNERS)
    shapes.polygon(corners, fill=fill, stroke=edge, stroke_width=pen)


def _dead_tile(shapes: Shapes, size: float, colour: str, hatched: bool) -> None:
    """A mail has no hatching, which would take an eighth of its bytes. Lower case says "dead"."""
    _octagon(shapes, size * 0.96, _DEAD[colour], FAINT, max(1, size / 50))
    if hatched:
        _hatch(shapes, size, _LIVING[colour])


def _hatch(shapes: Shapes, size: float, colour: str) -> None:
    for shift, length in ((-0.22, 0.25), (-0.075, 0.33), (0.075, 0.33), (0.22, 0.25)):
        low, high = (shift - length) * size, (shift + length) * size
        ends = {"x1": low, "y1": high, "x2": high, "y2": low}
        shapes.add("line", **ends, stroke=colour, stroke_width=size / 28, stroke_opacity=0.25)


def _bridge(shapes: Shapes, size: float, step: Point, colour: str) -> None:
    x, y = step[0] / WIDTH * size, -step[1] / WIDTH * size
    shapes.add("line", x2=x, y2=y, stroke=colour, stroke_width=size * 0.38)


def _ring(shapes: Shapes, size: float, ink: str) -> None:
    shapes.add("circle", r=size * 0.44, fill="none", stroke=ink, stroke_width=size / 32)


def _newest_mark(shapes: Shapes, size: float) -> None:
    _octagon(shapes, size * 1.08, "none", INK, size * 0.13 + 2.5)
    _octagon(shapes, size * 1.08, "none", LAST_MOVE, size * 0.13)


def _arrowhead(shapes: Shapes, size: float, step: Point) -> None:
    dx, dy = step[0] / WIDTH * size, -step[1] / WIDTH * size
    corners = ((0.57, -0.16), (0.86, 0), (0.57, 0.16))
    points = ((dx * out - dy * side, dy * out + dx * side) for out, side in corners)
    shapes.polygon(points, fill=_LEGAL, stroke=PAPER)


def _compass(shapes: Shapes) -> None:
    _octagon(shapes, 37, PAPER, FAINT)
    for side, (dx, dy) in STEPS.items():
        shapes.text(dx / WIDTH * 37, -dy / WIDTH * 31, side, 15)


def _ink_on(colour: str) -> str:
    return INK if colour in ("Y", BLANK) else "#ffffff"
