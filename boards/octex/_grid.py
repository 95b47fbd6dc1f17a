"""Spots and squares as bits of one integer, so that lines and paths are found by shifting.

Spot (column, row) is bit `row * stride + column`, counted from a1. The unit squares that tiles
paint are numbered the same way, with a spot's south-west square at the spot's own number. Each
row ends in unused bits, which keep a shift from wrapping round to the far edge.
"""

from functools import cache
from string import ascii_lowercase


class Grid:
    """The geometry of one size of board."""

    def __init__(self, size: int) -> None:
        self.size = size
        #: The number of columns, and of rows, in the lattice seen from above.
        self.span = 2 * size - 1
        self.stride = self.span + 2
        self.columns = ascii_lowercase[: self.span]
        self.names = {
            row * self.stride + column: f"{letter}{row + 1}"
            for column, letter in enumerate(self.columns)
            for row in range(column % 2, self.span, 2)
        }
        self.spots = {name: spot for spot, name in self.names.items()}
        self.holes = sum(1 << spot for spot in self.names if self.place(spot)[0] % 2 == 0)
        self.centre_first = sorted(self.names, key=self._distance_from_centre)
        #: The steps from a spot to the spots north-east and north-west of it.
        self.diagonals = (self.stride + 1, self.stride - 1)
        #: The steps to the spots one tile east and one tile north.
        self.straights = (2, 2 * self.stride)
        #: The squares around spot 0 that lie on each diagonal.
        self.corners = {"/": 1 | 2 << self.stride, "\\": 2 | 1 << self.stride}
        self.around = self.corners["/"] | self.corners["\\"]

    def place(self, bit: int) -> tuple[int, int]:
        """The column and row of a spot or square, from zero."""
        return bit % self.stride, bit // self.stride

    def touching(self, spot: int) -> list[int]:
        """The four spots diagonally next to `spot`, which may be off the board."""
        return sorted(spot + way * step for step in self.diagonals for way in (-1, 1))

    def between_four(self, tiles: int) -> int:
        """The spots that have one of `tiles` on all four diagonals."""
        right, left = self.diagonals
        return tiles << right & tiles >> right & tiles << left & tiles >> left

    def grow(self, squares: int) -> int:
        """The squares, with those that share an edge with them."""
        stride = self.stride
        return squares | squares << 1 | squares >> 1 | squares << stride | squares >> stride

    def spots_over(self, squares: int) -> int:
        """The spots, and bits that are no spot, where a tile would paint any of the squares."""
        wide = squares | squares >> 1
        return wide | wide >> self.stride

    def _distance_from_centre(self, spot: int) -> int:
        column, row = self.place(spot)
        return (column - self.size + 1) ** 2 + (row - self.size + 1) ** 2


@cache
def grid_of(size: int) -> Grid:
    return Grid(size)
