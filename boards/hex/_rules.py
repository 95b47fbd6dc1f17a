"""Hex on integers. Bit 0 is a1 and bit 1 is b1; a spare bit ends each row."""

from functools import cache

from pbm.boards.bitboards import bits
from pbm.boards.grid import Hexagons

#: Black's stones and White's.
State = tuple[int, int]


def mover(state: State) -> int:
    return (state[0] | state[1]).bit_count() % 2


def after(state: State, cell: int) -> State:
    black, white = state
    return (black, white | 1 << cell) if mover(state) else (black | 1 << cell, white)


class Board:
    def __init__(self, size: int) -> None:
        self.grid, self._row = Hexagons(size, size), size + 1
        self.numbers = {name: y * self._row + x for name, (x, y) in self.grid.places.items()}
        self.names = {number: name for name, number in self.numbers.items()}
        self.all = sum(1 << number for number in self.names)
        top, left = (1 << size) - 1, sum(1 << y * self._row for y in range(size))
        #: The cells along Black's two edges, and along White's.
        self.edges = (top, top << (size - 1) * self._row), (left, left << size - 1)
        self.neighbours = {number: self.around(1 << number) for number in self.names}
        middle = (size - 1) / 2
        #: The square of each cell's distance.
        self.from_centre = {
            self.numbers[name]: (x - middle) ** 2 + (x - middle) * (y - middle) + (y - middle) ** 2
            for name, (x, y) in self.grid.places.items()
        }

    def around(self, cells: int) -> int:
        """The cells that touch any of these."""
        row = self._row
        beside = cells << 1 | cells >> 1
        return (beside | (cells | cells >> 1) << row | (cells | cells << 1) >> row) & self.all

    def joined(self, start: int, stones: int) -> int:
        """The stones that are on the cells `start`, or chained to one that is."""
        found = new = start & stones
        while new := self.around(new) & stones & ~found:
            found |= new
        return found

    def winning_chain(self, state: State) -> int:
        """The group with which the last move joined its two edges, or 0."""
        side = 1 - mover(state)
        first, last = self.edges[side]
        return self.joined(last, self.joined(first, state[side]))

    def cells(self, mask: int) -> list[str]:
        return [self.names[number] for number in bits(mask)]


board_of = cache(Board)
