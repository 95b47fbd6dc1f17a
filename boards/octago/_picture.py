"""The table as an SVG picture. Letters, hatching and rings repeat whatever colour says."""

from math import sqrt
from string import ascii_uppercase

from pbm.boards._contract import View
from pbm.boards.drawing import FAINT, INK, LAST_MOVE, PAPER, Svg
from pbm.boards.octago._framing import (
    MOST_ACROSS,
    Frame,
    Pixel,
    Window,
    close_ups,
    frame_of,
    live_tiles,
)
from pbm.boards.octago._geometry import STEPS, WIDTH
from pbm.boards.octago._news import status
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK, COLOUR_NAMES

_WIDTH = 720
_TALLEST = 1000
_MAP_HEIGHT = 240
_LARGEST_TILE = 88
_READABLE_TILE = _WIDTH / MOST_ACROSS
_MARGIN = 20
_ROW = 42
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


def whole_table(position: Position) -> Window:
    frame = frame_of([tile.point for tile in position.table.tiles.values()])
    size = min(_LARGEST_TILE, _WIDTH / frame.across, _TALLEST / frame.down)
    return Window(frame, _WIDTH, 0, max(300, round(frame.down * size)) + _MARGIN, size)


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
        self.status = f"Game over: {view.verdict}" if view.verdict else status(position, view)
        self.layer = None if view.verdict else position.layer
        self.windows = [whole_table(position)]
        whole = self.windows[0].frame
        #: Dead tiles that are drawn as bare shapes, so that the rest stand out.
        self.faded: set[int] = set()
        if divided := view.small and self.layer and self.windows[0].size < _READABLE_TILE:
            live = live_tiles(position)
            self.faded = set(filter(self.table.is_dead, self.table.tiles)) - live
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

    def _octagon(self, at: Pixel, size: float, **style: str | float) -> None:
        self.svg.polygon(((at[0] + x * size, at[1] + y * size) for x, y in _CORNERS), **style)

    def _line(self, start: Pixel, end: Pixel, **style: str | float) -> None:
        self.svg.add("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], **style)

    def _fill(self, number: int) -> str:
        return (_DEAD if self.table.is_dead(number) else _LIVING)[self.table.tiles[number].colour]

    def _map(self, whole: Frame) -> None:
        """The whole table in small, to show where the close-ups lie."""
        size = min((_WIDTH - 2 * _MARGIN) / whole.across, (_MAP_HEIGHT - _MARGIN) / whole.down)
        plan = Window(whole, _WIDTH, 0, _MAP_HEIGHT, size)
        for number, tile in self.table.tiles.items():
            edge = FAINT if tile.colour == BLANK else "none"
            self._octagon(plan.pixel(tile.point), size, fill=self._fill(number), stroke=edge)
        self._mark_newest(plan.pixel(self.table.tiles[len(self.table.tiles)].point), size * 1.3)
        for letter, window in zip(ascii_uppercase, self.windows, strict=False):
            frame, rim = window.frame, WIDTH // 2
            left, top = plan.pixel((frame.west - rim, frame.north + rim))
            right, bottom = plan.pixel((frame.east + rim, frame.south - rim))
            box = {"x": left, "y": top, "width": right - left, "height": bottom - top}
            self.svg.add("rect", **box, fill="none", stroke=INK, stroke_width=1.5)
            self.svg.add("rect", x=left, y=top, width=24, height=26, fill=INK)
            self.svg.text(left + 12, top + 13, letter, 20, fill=PAPER, font_weight="bold")
            self.svg.add("rect", y=window.top - _ROW, width=_WIDTH, height=_ROW, fill="#ece5d5")
            self._caption(_MARGIN, window.top - _ROW / 2, f"Part {letter} of the map above", 22)

    def _tiles(self, window: Window) -> None:
        table, size = self.table, window.size
        centres = {
            number: window.pixel(tile.point)
            for number, tile in table.tiles.items()
            if window.shows(tile.point)
        }
        fills = {number: self._fill(number) for number in centres}
        for number, at in centres.items():
            if number in self.faded:
                self._octagon(at, size * 0.96, fill=fills[number])
                continue
            edge = FAINT if table.is_dead(number) else INK
            self._octagon(at, size * 0.96, fill=fills[number], stroke=edge, stroke_width=size / 50)
            if table.is_dead(number):
                self._hatch(at, size, _LIVING[table.tiles[number].colour])
        # A bridge over each meeting shows a living branch as one body.
        for branch in table.branches:
            for number in branch.tiles:
                for other in table.tiles[number].meets:
                    if other in branch.tiles and number in centres and other in centres:
                        ends = centres[number], centres[other]
                        self._line(*ends, stroke=fills[number], stroke_width=size * 0.38)
        if (newest := len(table.tiles)) > 1 and newest in centres:
            self._mark_newest(centres[newest], size)
        for number, (x, y) in centres.items():
            if number in self.faded:
                continue
            tile = table.tiles[number]
            ink = INK if table.is_dead(number) else _ink_on(tile.colour)
            if tile.is_bud:
                self._ring((x, y), size, ink)
            self.svg.text(x, y - size * 0.25, table.label(number)[0], size * 0.24, fill=ink)
            digits = size * (0.45 if number < 100 else 0.39)
            self.svg.text(x, y + size * 0.08, str(number), digits, fill=ink, font_weight="bold")

    def _hatch(self, at: Pixel, size: float, colour: str) -> None:
        for shift, length in ((-0.22, 0.25), (-0.075, 0.33), (0.075, 0.33), (0.22, 0.25)):
            start = at[0] + (shift - length) * size, at[1] + (shift + length) * size
            end = at[0] + (shift + length) * size, at[1] + (shift - length) * size
            self._line(start, end, stroke=colour, stroke_width=size / 28, stroke_opacity=0.25)

    def _ring(self, at: Pixel, size: float, ink: str) -> None:
        self.svg.add(
            "circle", cx=at[0], cy=at[1], r=size * 0.44, fill="none", stroke=ink,
            stroke_width=size / 32,
        )  # fmt: skip

    def _mark_newest(self, at: Pixel, size: float) -> None:
        self._octagon(at, size * 1.08, fill="none", stroke=INK, stroke_width=size * 0.2)
        self._octagon(at, size * 1.08, fill="none", stroke=LAST_MOVE, stroke_width=size * 0.13)

    def _legal_places(self, window: Window) -> None:
        """An arrowhead on the side that names each legal move."""
        for point, place in self.position.legal_places():
            if window.shows(beside := self.table.tiles[place.meets[0]].point):
                (x, y), (to_x, to_y) = window.pixel(beside), window.pixel(point)
                self._arrowhead((x, y), to_x - x, to_y - y)

    def _arrowhead(self, at: Pixel, dx: float, dy: float) -> None:
        corners = ((0.57, -0.16), (0.86, 0), (0.57, 0.16))
        self.svg.polygon(
            ((at[0] + dx * out - dy * side, at[1] + dy * out + dx * side) for out, side in corners),
            fill=_LEGAL,
            stroke=PAPER,
        )

    def _panel(self) -> None:
        position, top = self.position, self.table_height
        self.svg.add("rect", y=top, width=_WIDTH, height=_ROW, fill=PAPER)
        self._line((_MARGIN, top), (_WIDTH - _MARGIN, top), stroke=FAINT, stroke_width=0.6)
        y = top + _ROW * 0.8
        in_hand = self.layer and (position.drawn or self.layer)
        if in_hand:
            self._swatch(y, in_hand)
            if not position.drawn:
                self._ring((_MARGIN + 16, y), 36, _ink_on(in_hand))
        self._caption(_MARGIN + (46 if in_hand else 0), y, self.status, 26)
        for side in position.sides:
            y += _ROW
            self._swatch(y, side)
            buds = "out" if side in position.out else f"buds: {position.buds[side]}"
            name = self.view.names.get(side, COLOUR_NAMES[side])
            line = f"{name} - {buds}, in the bag: {position.bag[side]}"
            self._caption(_MARGIN + 46, y, line, 23, spare=170)
        self._compass((_WIDTH - 92, top + _ROW * 2.9))
        self._key(top + _ROW * (max(3, len(position.sides)) + 2.1))

    def _swatch(self, y: float, colour: str) -> None:
        self._octagon((_MARGIN + 16, y), 36, fill=_LIVING[colour], stroke=INK)
        self.svg.text(_MARGIN + 16, y, colour, 19, fill=_ink_on(colour), font_weight="bold")

    def _caption(self, x: float, y: float, text: str, size: float, spare: float = _MARGIN) -> None:
        # Long names shrink the line; an average letter is about 0.56 of the type size wide.
        size = min(size, (_WIDTH - x - spare) / (0.56 * len(text)))
        self.svg.text(x, y, text, size, text_anchor="start")

    def _compass(self, at: Pixel) -> None:
        self._octagon(at, 54, fill=PAPER, stroke=FAINT)
        for side, (dx, dy) in STEPS.items():
            self.svg.text(at[0] + dx / WIDTH * 54, at[1] - dy / WIDTH * 46, side, 21)

    def _key(self, y: float) -> None:
        size = 28
        dead, bud, newest, place = ((_MARGIN + 14 + shift, y) for shift in (0, 104, 200, 330))
        for at in (dead, bud, newest):
            self._octagon(at, size, fill=PAPER, stroke=FAINT)
        self._hatch(dead, size, INK)
        self._ring(bud, size, INK)
        self._mark_newest(newest, size)
        self._arrowhead((place[0] - 44, y), 66, 0)
        for at, word in ((dead, "dead"), (bud, "bud"), (newest, "newest"), (place, "legal place")):
            self._caption(at[0] + 22, y, word, 20)
        blanks = f"blanks in bag: {self.position.bag[BLANK]}"
        self.svg.text(_WIDTH - _MARGIN, y, blanks, 20, text_anchor="end")


def _ink_on(colour: str) -> str:
    return INK if colour in ("Y", BLANK) else "#ffffff"
