"""A board of lines, where pieces stand on the points at which they cross."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

from pbm.boards.drawing import Shapes, Svg
from pbm.boards.grid._cells import Grid

_WOOD, _LINE = "#e3b96f", "#5c4420"


@dataclass(frozen=True)
class Points(Grid):
    """As in Go, there is no column i."""

    noun = "point"
    letters = ascii_lowercase.replace("i", "")

    @cached_property
    def stars(self) -> frozenset[str]:
        """The points that are marked on an empty board."""
        shortest = min(self.columns, self.rows)
        inset = 3 if shortest > 11 else 2
        xs, ys = ({inset, count - 1 - inset} for count in (self.columns, self.rows))
        places = {(x, y) for x in xs for y in ys if shortest > 6}
        if self.columns % 2 and self.rows % 2:
            x, y = self.columns // 2, self.rows // 2
            places |= {(x, y)}
            if shortest > 13:
                places |= {(x, each) for each in ys} | {(each, y) for each in xs}
        return frozenset(self.cells[place] for place in places)

    def empty_letter(self, cell: str) -> str:
        return "+" if cell in self.stars else "."

    def draw_board(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        left, top, width, height = self.box
        svg.add("rect", x=left - 4, y=top - 4, width=width + 8, height=height + 8, fill=_WOOD)
        (x, y), size = self.point(0, 0), self.size
        for n in range(self.columns):
            svg.add(
                "rect", x=x + n * size - 1, y=y - 1, width=2, height=height - size + 2, fill=_LINE
            )
        for n in range(self.rows):
            svg.add(
                "rect", x=x - 1, y=y + n * size - 1, width=width - size + 2, height=2, fill=_LINE
            )
        for cell in sorted(self.stars):
            svg.stamp(self.centre(cell, turned), _star, size)

    @property
    def piece_size(self) -> float:
        return self.size * 1.04  # stones all but touch


def _star(shapes: Shapes, size: float) -> None:
    shapes.add("circle", r=max(4, size / 10), fill=_LINE)
