"""What every grid has: named cells, their neighbours, and where they are drawn."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase
from typing import ClassVar

from pbm.boards._contract import IllegalMove, UnreadableMove
from pbm.boards._taps import Area
from pbm.boards.drawing import FAINT, Svg
from pbm.boards.grid._pieces import Scene, last_mark

#: Of every picture, and of the room on each side of a board for its labels.
WIDTH, MARGIN = 600, 36
#: Where the board's part of the picture starts, below a player's name.
TOP = 44

_CELL = re.compile(r"([a-z])[ ,-]*0?([0-9]{1,2})|0?([0-9]{1,2})[ ,-]*([a-z])")


@dataclass(frozen=True)
class Grid(ABC):
    """Cells are named like "d4". Make one for each size and keep it: it works out much, once."""

    columns: int
    rows: int
    #: Otherwise row 1 is at the foot.
    first_row_on_top: bool = False

    #: What a cell is called in a refusal.
    noun: ClassVar[str]
    letters: ClassVar[str] = ascii_lowercase
    #: From a cell to those that it touches, in columns and rows.
    steps: ClassVar[tuple[tuple[int, int], ...]] = ((0, -1), (-1, 0), (1, 0), (0, 1))

    @cached_property
    def cells(self) -> dict[tuple[int, int], str]:
        """Each name by its column and row, counted from 0. The order is a1, b1 and so on."""
        return {
            (column, row): f"{self.letters[column]}{row + 1}"
            for row in range(self.rows)
            for column in range(self.columns)
        }

    @cached_property
    def places(self) -> dict[str, tuple[int, int]]:
        """Each cell's column and row, by its name."""
        return {name: place for place, name in self.cells.items()}

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        return {
            name: tuple(filter(None, (self.cells.get((x + dx, y + dy)) for dx, dy in self.steps)))
            for (x, y), name in self.cells.items()
        }

    def read(self, text: str) -> str:
        """The name of the cell that a player typed. It raises as `Game.check` does."""
        if not (found := _CELL.fullmatch(text.strip().lower())):
            middle = self.cells[(self.columns - 1) // 2, (self.rows - 1) // 2]
            raise UnreadableMove(f"Write a {self.noun} as its column and row, such as {middle}.")
        name = f"{found[1] or found[4]}{int(found[2] or found[3])}"
        if name in self.places:
            return name
        columns = self.letters[: self.columns]
        but = " with no i," if "j" in columns and "i" not in columns else ""
        # "2x" or "5k" is more likely talk than a move.
        raise (IllegalMove if found[1] else UnreadableMove)(
            f"That {self.noun} is not on the board. The columns are a to {columns[-1]},{but} "
            f"and the rows are 1 to {self.rows}."
        )

    def shown_at(self, column: int, row: int, turned: bool) -> tuple[int, int]:
        """How many cells from the left and from the top."""
        down = row if self.first_row_on_top != turned else self.rows - 1 - row
        return self.columns - 1 - column if turned else column, down

    # The picture

    @cached_property
    def size(self) -> int:
        """The width of a cell. It is even, so that centres and edges lie on whole pixels."""
        return (WIDTH - 2 * MARGIN) // max(self.columns, self.rows) // 2 * 2

    @property
    def piece_size(self) -> float:
        return self.size

    @property
    def height(self) -> int:
        """Of the board with its labels."""
        return self.rows * self.size + 2 * MARGIN

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The left, top, width and height of the cells together."""
        width = self.columns * self.size
        return (WIDTH - width) // 2, TOP + MARGIN, width, self.rows * self.size

    def point(self, across: float, down: float) -> tuple[float, float]:
        """The centre of the cell that is shown there."""
        left, top, _, _ = self.box
        return left + (across + 0.5) * self.size, top + (down + 0.5) * self.size

    def centre(self, cell: str, turned: bool = False) -> tuple[float, float]:
        return self.point(*self.shown_at(*self.places[cell], turned))

    def piece_centre(self, cell: str, turned: bool) -> tuple[float, float]:
        return self.centre(cell, turned)

    def area(self, cell: str, turned: bool = False) -> Area | None:
        """Where it is tapped. None for a name that is no cell's, such as "pass"."""
        if cell not in self.places:
            return None
        return Area(*self.centre(cell, turned), self.size, self.size)

    def draw(self, svg: Svg, scene: Scene, turned: bool) -> None:
        self.draw_board(svg, scene.last, turned)
        for cell, piece in scene.pieces.items():
            piece.stamp(svg, self.piece_centre(cell, turned), self.piece_size)
        self.draw_last(svg, [cell for cell in scene.last if cell not in scene.marks], turned)
        for cell, mark in scene.marks.items():
            mark.stamp(svg, self.piece_centre(cell, turned), self.piece_size)
        self.draw_labels(svg, turned)

    @abstractmethod
    def draw_board(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        """What lies under the pieces."""

    def draw_last(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        """The last move's marks that lie on the pieces."""
        for cell in last:
            svg.stamp(self.piece_centre(cell, turned), last_mark, self.piece_size)

    def draw_labels(self, svg: Svg, turned: bool) -> None:
        left, top, width, height = self.box
        for across, letter in enumerate(self.column_labels(turned)):
            for y in (top - MARGIN / 2, top + height + MARGIN / 2):
                svg.text(self.point(across, 0)[0], y, letter, 20, fill=FAINT)
        for down, number in enumerate(self.row_labels(turned)):
            for x in (left - MARGIN / 2, left + width + MARGIN / 2):
                svg.text(x, self.point(0, down)[1], number, 20, fill=FAINT)

    def column_labels(self, turned: bool) -> list[str]:
        """From the left."""
        return list(self.letters[: self.columns])[:: -1 if turned else 1]

    def row_labels(self, turned: bool) -> list[str]:
        """From the top."""
        numbers = [str(row + 1) for row in range(self.rows)]
        return numbers if self.first_row_on_top != turned else numbers[::-1]

    # The diagram

    def empty_letter(self, cell: str) -> str:
        return "."

    def diagram(self, scene: Scene, turned: bool) -> list[str]:
        letters = "   " + self._spaced(self.column_labels(turned))
        rows = zip(self.row_labels(turned), self._diagram_rows(scene, turned), strict=True)
        return [letters, *(f"{number:>2} {row} {number}" for number, row in rows), letters]

    @property
    def _is_narrow(self) -> bool:
        """Each cell then has room for brackets of its own. Otherwise neighbours share them."""
        return self.columns <= 9

    def _spaced(self, letters: list[str], bracketed: Collection[int] = ()) -> str:
        if self._is_narrow:
            return "".join(
                f"({c})" if at in bracketed else f" {c} " for at, c in enumerate(letters)
            )
        gaps = (
            " ()|"[(at in bracketed) + 2 * (at - 1 in bracketed)] for at in range(len(letters) + 1)
        )
        return "".join(gap + letter for gap, letter in zip(gaps, [*letters, ""], strict=True))

    def _diagram_rows(self, scene: Scene, turned: bool) -> Iterator[str]:
        shown = {cell: piece.letter for cell, piece in scene.pieces.items()}
        shown |= {cell: mark.letter for cell, mark in scene.marks.items() if mark.letter}
        for cells in self._rows_as_shown[turned]:
            letters = [cell and (shown.get(cell) or self.empty_letter(cell)) for cell in cells]
            last = [at for at, cell in enumerate(cells) if cell in scene.last]
            yield self._spaced([letter or " " for letter in letters], last)

    @cached_property
    def _rows_as_shown(self) -> Mapping[bool, list[list[str]]]:
        """The names of the cells, by whether the board is turned. Where there is none, ""."""
        found = {
            turned: [[""] * self.columns for _ in range(self.rows)] for turned in (False, True)
        }
        for turned, rows in found.items():
            for place, name in self.cells.items():
                across, down = self.shown_at(*place, turned)
                rows[down][across] = name
        return found
