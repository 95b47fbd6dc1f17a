"""The points of a board as the bits of a number, with groups, captures and territory."""

from collections.abc import Iterator
from functools import cache

from pbm.boards.bitboards import bits
from pbm.boards.grid import Points


class Board:
    """A set of points is a number. Each row has a spare bit, so that no step wraps round."""

    def __init__(self, size: int) -> None:
        self.size, self.grid, self._row = size, Points(size, size), size + 1
        #: In the order a1, a2 and so on, which is also that of their bits.
        self.points = {
            name: 1 << x * self._row + y for (x, y), name in sorted(self.grid.cells.items())
        }
        self.names = {point: name for name, point in self.points.items()}
        self.all = sum(self.names)
        self.neighbours = {point: self.around(point) for point in self.names}
        self._corners = {
            point: sum(
                p for p in each(self.around(near)) if (self.around(p) & near).bit_count() == 2
            )
            & ~point
            for point, near in self.neighbours.items()
        }

    def around(self, points: int) -> int:
        """Every point that is next to one of these."""
        return (points << 1 | points >> 1 | points << self._row | points >> self._row) & self.all

    def joined(self, start: int, among: int) -> int:
        """The points of `among` that are linked to `start` along the lines."""
        row = self._row
        while (
            more := (start | start << 1 | start >> 1 | start << row | start >> row) & among
        ) != start:
            start = more
        return start

    def groups(self, stones: int, touching: int = -1) -> Iterator[int]:
        """The groups of one colour's stones, or only those with a stone in `touching`."""
        touching &= stones
        while touching:
            yield (group := self.joined(touching & -touching, stones))
            touching &= ~group

    def place(self, point: int, own: int, other: int) -> tuple[int, int, int]:
        """Both sides' stones after a move, and its group's liberties: none if it is suicide."""
        own |= point
        empty = self.all ^ own ^ other
        # A stone with a liberty of its own needs no look at its group.
        if hemmed := self.neighbours[point] & other & ~self.around(empty):
            for group in self.groups(other, hemmed):
                if not self.around(group) & empty:
                    other, empty = other ^ group, empty | group
        return own, other, self.around(self.joined(point, own)) & empty

    def is_eye(self, point: int, own: int, other: int) -> bool:
        """Whether own stones surround it, and the other side cannot cut them apart."""
        corners = self._corners[point]
        return not self.neighbours[point] & ~own and (
            (corners & other).bit_count() <= (corners.bit_count() == 4)
        )

    def areas(self, one: int, other: int) -> tuple[int, int]:
        """Each side's stones, with the empty points from which only its stones can be reached."""
        empty = self.all ^ one ^ other
        first, second = (self.joined(self.around(each) & empty, empty) for each in (one, other))
        return one | first & ~second, other | second & ~first

    def named(self, points: int) -> list[str]:
        return [self.names[point] for point in each(points)]

    def handicap(self, stones: int) -> int:
        """The fixed points, as the Go Text Protocol has them."""
        most = 0 if self.size < 7 else 9 if self.size % 2 and self.size > 7 else 4
        if stones == 1:
            raise ValueError("A handicap is 2 to 9 stones. For less, give -komi=0.5.")
        if stones > most:
            room = f"a handicap of {most} at most" if most else "no handicap"
            raise ValueError(f"A board of size {self.size} has room for {room}.")
        low = 3 if self.size > 11 else 2
        mid, high = self.size // 2, self.size - 1 - low
        places = [(low, low), (high, high), (low, high), (high, low)]
        places += [(low, mid), (high, mid), (mid, low), (mid, high)]
        if stones > 4 and stones % 2:
            places.insert(0, (mid, mid))
        return sum(self.points[self.grid.cells[place]] for place in places[:stones])


@cache
def board_of(size: int) -> Board:
    return Board(size)


def each(points: int) -> Iterator[int]:
    return (1 << index for index in bits(points))
