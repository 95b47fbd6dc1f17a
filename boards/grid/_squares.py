"""Boards of squares: plain or chequered, with numbered dark squares, or with columns to drop in."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from pbm.boards._contract import IllegalMove, UnreadableMove
from pbm.boards._taps import Area
from pbm.boards.drawing import Shapes, Svg
from pbm.boards.grid._cells import Grid
from pbm.boards.grid._pieces import Scene

_EDGE = "#3a3d42"
#: The light and the dark squares of the last move.
_LIT = "#f6e27f", "#d9b84a"


@dataclass(frozen=True)
class Squares(Grid):
    #: Two for a chequered board, the light one first. With one, lines part the squares.
    colours: tuple[str, ...] = ("#f0dcb8", "#b48a62")

    noun = "square"

    def draw_board(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        (left, top, width, height), size = self.box, self.size
        svg.add("rect", x=left - 2, y=top - 2, width=width + 4, height=height + 4, fill=_EDGE)
        gap = int(len(self.colours) == 1)
        for column in range(self.columns):
            for row in range(self.rows):
                across, down = self.shown_at(column, row, turned)
                is_lit = not gap and self.cells.get((column, row)) in last
                fill = (_LIT if is_lit else self.colours)[not gap and self._is_dark(column, row)]
                x, y, side = left + across * size + gap, top + down * size + gap, size - 2 * gap
                svg.add("rect", x=x, y=y, width=side, height=side, fill=fill)

    def draw_last(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        if len(self.colours) == 1:
            super().draw_last(svg, last, turned)

    @property
    def piece_size(self) -> float:
        return self.size if len(self.colours) > 1 else self.size - 6

    def _is_dark(self, column: int, row: int) -> bool:
        """As the corner at the lower left is."""
        across, down = self.shown_at(column, row, False)
        return (across + self.rows - down) % 2 == 1


@dataclass(frozen=True)
class DarkSquares(Squares):
    """Only the dark squares are cells. They are named "1" and up, from the top left."""

    steps = ((-1, -1), (1, -1), (-1, 1), (1, 1))

    @cached_property
    def cells(self) -> dict[tuple[int, int], str]:
        every = [(column, row) for row in range(self.rows) for column in range(self.columns)]
        every.sort(key=lambda place: self.shown_at(place[0], place[1], False)[::-1])
        dark = (place for place in every if self._is_dark(*place))
        return {place: str(number) for number, place in enumerate(dark, 1)}

    def read(self, text: str) -> str:
        if not re.fullmatch("[0-9]{1,2}", text.strip()):
            raise UnreadableMove(f"Write a square as its number, from 1 to {len(self.cells)}.")
        if (name := str(int(text))) not in self.places:
            raise IllegalMove(f"The squares are numbered from 1 to {len(self.cells)}.")
        return name

    @property
    def piece_size(self) -> float:
        return self.size * 0.8  # which leaves a corner for the number

    def piece_centre(self, cell: str, turned: bool) -> tuple[float, float]:
        x, y = self.centre(cell, turned)
        return x + self.size // 13, y + self.size // 13

    def draw_labels(self, svg: Svg, turned: bool) -> None:
        for cell in self.places:
            x, y = self.centre(cell, turned)
            corner = x - self.size / 2 + 1, y - self.size / 2 + 9
            svg.text(*corner, cell, 17, text_anchor="start", font_weight="bold", fill="#17191c")

    def diagram(self, scene: Scene, turned: bool) -> list[str]:
        """With the numbers on a board of their own, beside it."""
        rows = zip(self._diagram_rows(scene, turned), self._rows_as_shown[turned], strict=True)
        return [f"{row} | " + "".join(f"{cell:>2}" for cell in cells) for row, cells in rows]


@dataclass(frozen=True)
class Columns(Grid):
    """An upright frame of holes. A move is a column's letter, and a tap anywhere in that column."""

    noun = "column"

    def read(self, text: str) -> str:
        """The letter of the column, which may be typed as its number."""
        word, letters = text.strip().lower(), self.letters[: self.columns]
        rule = f"a to {letters[-1]}, or 1 to {self.columns}"
        if not re.fullmatch("[a-z]|[0-9]{1,2}", word):
            raise UnreadableMove(f"Write a column: {rule}.")
        if word.isdigit() and 1 <= int(word) <= self.columns:
            return letters[int(word) - 1]
        if word not in letters:
            # A letter such as "k" or "y" is more likely talk than a move.
            raise (IllegalMove if word.isdigit() else UnreadableMove)(f"The columns are {rule}.")
        return word

    def area(self, cell: str, turned: bool = False) -> Area | None:
        if f"{cell}1" not in self.places:
            return None
        _, top, _, height = self.box
        return Area(self.centre(f"{cell}1", turned)[0], top + height / 2, self.size, height)

    @property
    def piece_size(self) -> float:
        return self.size * 0.9

    def row_labels(self, turned: bool) -> list[str]:
        return [""] * self.rows

    def draw_board(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        left, top, width, height = self.box
        svg.add("rect", x=left - 4, y=top - 4, width=width + 8, height=height + 8, fill="#2456b3")
        for cell in self.places:
            svg.stamp(self.centre(cell, turned), _hole, self.piece_size)


def _hole(shapes: Shapes, size: float) -> None:
    shapes.add("circle", r=size * 0.45, fill="#e4ebf7", stroke="#173a7c", stroke_width=2)
