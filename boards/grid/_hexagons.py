"""A rhombus of hexagons, where each row lies half a cell to the right of the one above."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from math import sqrt

from pbm.boards._taps import Area
from pbm.boards.drawing import FAINT, Shapes, Svg
from pbm.boards.grid._cells import MARGIN, TOP, WIDTH, Grid
from pbm.boards.grid._pieces import Scene

#: From the centre of a cell that is 1 wide, clockwise from the top.
_CORNERS = [(x / 2, y / sqrt(12)) for x, y in [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]]
_ROW = sqrt(3) / 2


@dataclass(frozen=True)
class Hexagons(Grid):
    """With row 1 on top, b1 touches a2."""

    first_row_on_top: bool = True
    #: The colour of the top and bottom edges, and that of the left and right ones.
    edges: tuple[str, str] = ("#17191c", "#ffffff")

    noun = "cell"

    @cached_property
    def steps(self) -> tuple[tuple[int, int], ...]:  # type: ignore[override]
        lean = 1 if self.first_row_on_top else -1
        return (*Grid.steps, (-1, lean), (1, -lean))

    @cached_property
    def size(self) -> int:
        return int((WIDTH - 2 * MARGIN) / (self.columns + self.rows / 2 + 0.3))

    @property
    def piece_size(self) -> float:
        return self.size * 0.92

    @property
    def height(self) -> int:
        return round((self.rows * _ROW + 0.3) * self.size) + 2 * MARGIN + 8

    def point(self, across: float, down: float) -> tuple[float, float]:
        from_middle = across - (self.columns - 1) / 2 + (down - (self.rows - 1) / 2) / 2
        y = TOP + self.height / 2 + (down - (self.rows - 1) / 2) * _ROW * self.size
        return WIDTH / 2 + from_middle * self.size, y

    def area(self, cell: str, turned: bool = False) -> Area | None:
        area = super().area(cell, turned)
        return area and area._replace(height=self.size * _ROW)

    def draw_board(self, svg: Svg, last: Collection[str], turned: bool) -> None:
        out, right, foot = self._border, self.columns - 1, self.rows - 1
        places = (-out, -out), (right + out, -out), (right + out, foot + out), (-out, foot + out)
        outer = [self.point(*place) for place in places]
        inner = [self.point(*place) for place in ((0, 0), (right, 0), (right, foot), (0, foot))]
        for n in range(4):
            band = [inner[n - 1], outer[n - 1], outer[n], inner[n]]
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in band)
            # The dark mode would take all of a polygon's box for a ground, and keep labels dark.
            svg.add("polyline", points=points, fill=self.edges[1 - n % 2], stroke=FAINT)
        for cell in self.places:
            svg.stamp(self.centre(cell, turned), _hexagon, self.size)

    @property
    def _border(self) -> float:
        """From the centre of an outer cell to the outside of its edge, in cells."""
        return 0.67 + 8 / self.size

    def draw_labels(self, svg: Svg, turned: bool) -> None:
        out, size = self._border + 16 / self.size, min(20, self.size * 0.85)
        for across, letter in enumerate(self.column_labels(turned)):
            for beyond in (-out, self.rows - 1 + out):
                svg.text(*self.point(across, beyond), letter, size, fill=FAINT)
        for down, number in enumerate(self.row_labels(turned)):
            for beyond in (-out - 0.1, self.columns - 1 + out + 0.1):
                svg.text(*self.point(beyond, down), number, size, fill=FAINT)

    def diagram(self, scene: Scene, turned: bool) -> list[str]:
        return [" " * down + line for down, line in enumerate(super().diagram(scene, turned))]

    @property
    def _is_narrow(self) -> bool:
        return False  # half a cell must be a whole character


def _hexagon(shapes: Shapes, size: float) -> None:
    corners = [(x * size, y * size) for x, y in _CORNERS]
    shapes.polygon(corners, fill="#e3c58f", stroke="#6b5430", stroke_width=1.3)
