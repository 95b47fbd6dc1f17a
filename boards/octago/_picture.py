"""The table as an SVG picture. Letters, hatching and rings repeat whatever colour says."""

from math import sqrt

from pbm.boards._contract import View
from pbm.boards._drawing import FAINT, INK, LAST_MOVE, PAPER, Svg
from pbm.boards.octago._geometry import STEPS, WIDTH, Point
from pbm.boards.octago._news import status
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK, COLOUR_NAMES

Pixel = tuple[float, float]

_NARROWEST, _WIDEST, _TALLEST = 600, 800, 1000
_LARGEST_TILE = 72
_MARGIN = 20
_ROW = 34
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


class _Picture:
    def __init__(self, position: Position, view: View) -> None:
        self.position, self.table, self.view = position, position.table, view
        xs, ys = zip(*(tile.point for tile in self.table.tiles.values()), strict=True)
        across, down = ((max(each) - min(each)) / WIDTH + 1.6 for each in (xs, ys))
        self.size = min(_LARGEST_TILE, (_WIDEST - _MARGIN) / across, _TALLEST / down)
        self.width = max(_NARROWEST, round(across * self.size) + _MARGIN)
        height = max(240, round(down * self.size)) + _MARGIN
        self.middle = (max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2
        self.table_height = height
        self.svg = Svg(self.width, height + _ROW * (max(3, len(position.sides)) + 3), "OctagO")
        self._tiles()
        self._legal_places()
        self._panel()

    def _pixel(self, point: Point) -> Pixel:
        scale = self.size / WIDTH
        return (
            self.width / 2 + (point[0] - self.middle[0]) * scale,
            self.table_height / 2 - (point[1] - self.middle[1]) * scale,
        )

    def _octagon(self, at: Pixel, size: float, **style: str | float) -> None:
        self.svg.polygon(((at[0] + x * size, at[1] + y * size) for x, y in _CORNERS), **style)

    def _line(self, start: Pixel, end: Pixel, **style: str | float) -> None:
        self.svg.add("line", x1=start[0], y1=start[1], x2=end[0], y2=end[1], **style)

    def _tiles(self) -> None:
        table, size = self.table, self.size
        centres = {number: self._pixel(tile.point) for number, tile in table.tiles.items()}
        fills = {
            number: (_DEAD if table.is_dead(number) else _LIVING)[tile.colour]
            for number, tile in table.tiles.items()
        }
        for number, at in centres.items():
            edge = FAINT if table.is_dead(number) else INK
            self._octagon(at, size * 0.96, fill=fills[number], stroke=edge, stroke_width=size / 50)
            if table.is_dead(number):
                self._hatch(at, size, _LIVING[table.tiles[number].colour])
        # A bridge over each meeting shows a living branch as one body.
        for branch in table.branches:
            for number in branch.tiles:
                for other in table.tiles[number].meets:
                    if other in branch.tiles:
                        ends = centres[number], centres[other]
                        self._line(*ends, stroke=fills[number], stroke_width=size * 0.38)
        if len(centres) > 1:
            self._mark_newest(centres[len(centres)], size)
        for number, (x, y) in centres.items():
            tile = table.tiles[number]
            ink = INK if table.is_dead(number) else _ink_on(tile.colour)
            if tile.is_bud:
                self._ring((x, y), size, ink)
            self.svg.text(x, y - size * 0.22, table.label(number)[0], size * 0.26, fill=ink)
            digits = size * (0.36 if number < 100 else 0.33)
            self.svg.text(x, y + size * 0.1, str(number), digits, fill=ink, font_weight="bold")

    def _hatch(self, at: Pixel, size: float, colour: str) -> None:
        for shift, length in ((-0.22, 0.25), (-0.075, 0.33), (0.075, 0.33), (0.22, 0.25)):
            start = at[0] + (shift - length) * size, at[1] + (shift + length) * size
            end = at[0] + (shift + length) * size, at[1] + (shift - length) * size
            self._line(start, end, stroke=colour, stroke_width=size / 28, stroke_opacity=0.4)

    def _ring(self, at: Pixel, size: float, ink: str) -> None:
        self.svg.add(
            "circle", cx=at[0], cy=at[1], r=size * 0.42, fill="none", stroke=ink,
            stroke_width=size / 32,
        )  # fmt: skip

    def _mark_newest(self, at: Pixel, size: float) -> None:
        self._octagon(at, size * 0.98, fill="none", stroke=INK, stroke_width=size * 0.13)
        self._octagon(at, size * 0.98, fill="none", stroke=LAST_MOVE, stroke_width=size * 0.08)

    def _legal_places(self) -> None:
        """An arrowhead on the side that names each legal move."""
        for point, place in self.position.legal_places():
            x, y = self._pixel(self.table.tiles[place.meets[0]].point)
            to_x, to_y = self._pixel(point)
            self._arrowhead((x, y), to_x - x, to_y - y)

    def _arrowhead(self, at: Pixel, dx: float, dy: float) -> None:
        corners = ((0.58, -0.09), (0.72, 0), (0.58, 0.09))
        self.svg.polygon(
            ((at[0] + dx * out - dy * side, at[1] + dy * out + dx * side) for out, side in corners),
            fill=FAINT,
        )

    def _panel(self) -> None:
        position, top = self.position, self.table_height
        self._line((_MARGIN, top), (self.width - _MARGIN, top), stroke=FAINT, stroke_width=0.6)
        y = top + _ROW * 0.8
        in_hand = position.layer and (position.drawn or position.layer)
        if in_hand:
            self._swatch(y, in_hand)
            if not position.drawn:
                self._ring((_MARGIN + 14, y), 28, _ink_on(in_hand))
        self._caption(_MARGIN + (38 if in_hand else 0), y, status(position, self.view), 19)
        for side in position.sides:
            y += _ROW
            self._swatch(y, side)
            buds = "out" if side in position.out else f"buds: {position.buds[side]}"
            name = self.view.names.get(side, COLOUR_NAMES[side])
            line = f"{name} - {buds}, in the bag: {position.bag[side]}"
            self._caption(_MARGIN + 38, y, line, 17, spare=140)
        self._compass((self.width - 80, top + _ROW * 2.9))
        self._key(top + _ROW * (max(3, len(position.sides)) + 2.1))

    def _swatch(self, y: float, colour: str) -> None:
        self._octagon((_MARGIN + 14, y), 28, fill=_LIVING[colour], stroke=INK)
        self.svg.text(_MARGIN + 14, y, colour, 14, fill=_ink_on(colour), font_weight="bold")

    def _caption(self, x: float, y: float, text: str, size: float, spare: float = _MARGIN) -> None:
        # Long names shrink the line; an average letter is about 0.56 of the type size wide.
        size = min(size, (self.width - x - spare) / (0.56 * len(text)))
        self.svg.text(x, y, text, size, text_anchor="start")

    def _compass(self, at: Pixel) -> None:
        self._octagon(at, 44, fill=PAPER, stroke=FAINT)
        for side, (dx, dy) in STEPS.items():
            self.svg.text(at[0] + dx / WIDTH * 40, at[1] - dy / WIDTH * 35, side, 14)

    def _key(self, y: float) -> None:
        size = 24
        dead, bud, newest, place = ((_MARGIN + 14 + shift, y) for shift in (0, 90, 170, 280))
        for at in (dead, bud, newest):
            self._octagon(at, size, fill=PAPER, stroke=FAINT)
        self._hatch(dead, size, INK)
        self._ring(bud, size, INK)
        self._mark_newest(newest, size)
        self._arrowhead((place[0] - 36, y), 64, 0)
        for at, word in ((dead, "dead"), (bud, "bud"), (newest, "newest"), (place, "legal place")):
            self._caption(at[0] + 20, y, word, 15)
        blanks = f"blanks in bag: {self.position.bag[BLANK]}"
        self.svg.text(self.width - _MARGIN, y, blanks, 15, text_anchor="end")


def _ink_on(colour: str) -> str:
    return INK if colour in ("Y", BLANK) else "#ffffff"
