"""The pile of tiles: where the next may go, and the lines and paths that it shows."""

from collections.abc import Iterator
from itertools import product
from math import dist
from typing import NamedTuple

from pbm.boards.bitboards import bits
from pbm.boards.octex._grid import Grid, grid_of

#: A side's number is also the number of its colour.
COLOURS = "ox"

#: Three spots, from one end to the other.
Line = tuple[int, int, int]


class Tile(NamedTuple):
    """A tile as laid: `colour` is its bump's, and shows at both ends of `diagonal`."""

    spot: int
    level: int
    colour: int
    diagonal: str

    def colour_on(self, diagonal: str) -> int:
        return self.colour if diagonal == self.diagonal else 1 - self.colour


class Board(NamedTuple):
    """A position that never changes, so that games and searches can share it."""

    grid: Grid
    tiles: tuple[Tile, ...]
    #: The spots filled on each level.
    levels: tuple[int, ...]
    #: The spots that can take a tile.
    open: int
    #: For each colour, the spots where its bumps show and the squares where it shows.
    bumps: tuple[int, int]
    paint: tuple[int, int]

    @classmethod
    def empty(cls, size: int) -> "Board":
        grid = grid_of(size)
        return cls(grid, (), (0,) * (size + 1), grid.holes, (0, 0), (0, 0))

    @property
    def open_above_board(self) -> int:
        return self.open & ~(self.grid.holes & ~self.levels[0])

    def next_level(self, spot: int) -> int:
        """The level of the next tile at a spot, which only every second level can use."""
        level = spot % self.grid.stride % 2
        while self.levels[level] >> spot & 1:
            level += 2
            if level >= self.grid.size:
                break
        return level

    def with_tile(self, spot: int, colour: int, diagonal: str) -> "Board":
        grid, bit = self.grid, 1 << spot
        level = self.next_level(spot)
        levels = list(self.levels)
        levels[level] |= bit
        tile = Tile(spot, level, colour, diagonal)
        covered = grid.around << spot
        o_squares = grid.corners[diagonal] << spot
        if colour:
            o_squares ^= covered
        (o_bumps, x_bumps), (o_paint, x_paint) = self.bumps, self.paint
        return Board(
            grid,
            (*self.tiles, tile),
            tuple(levels),
            self.open ^ bit | grid.between_four(levels[level]) & ~levels[level + 1],
            (o_bumps & ~bit, x_bumps | bit) if colour else (o_bumps | bit, x_bumps & ~bit),
            (o_paint & ~covered | o_squares, (x_paint | covered) ^ o_squares),
        )

    def lines(self, colour: int) -> Iterator[Line]:
        """Every three bumps of a colour in a row, whether or not a path joins the ends."""
        grid, own = self.grid, self.bumps[colour]
        for step in grid.straights + grid.diagonals:
            if starts := own & own >> step & own >> 2 * step:
                yield from ((spot, spot + step, spot + 2 * step) for spot in bits(starts))
        filled = self.bumps[0] | self.bumps[1]
        for step in grid.diagonals:
            if starts := own & own >> 2 * step & own >> 4 * step:
                starts &= ~(filled >> step | filled >> 3 * step)
                yield from ((spot, spot + 2 * step, spot + 4 * step) for spot in bits(starts))

    def winning_line(self, colour: int) -> Line | None:
        for line in self.lines(colour):
            if self.ripples(colour, line[0])[-1] & self.grid.around << line[2]:
                return line
        return None

    def ripples(self, colour: int, spot: int) -> list[int]:
        """The squares that a path from a bump reaches in 0, 1, 2... steps, to its limit."""
        grid, paint = self.grid, self.paint[colour]
        reached = [grid.around << spot & paint]
        while (wider := grid.grow(reached[-1]) & paint) != reached[-1]:
            reached.append(wider)
        return reached

    def path(self, colour: int, line: Line) -> list[int]:
        """The squares of a shortest path between the ends of a winning line, in order."""
        return self._way(self.grid.around << line[0], self.ripples(colour, line[2]))

    def broken_path(self, colour: int, line: Line) -> list[list[int]]:
        """For each end of a line with no path: the squares from it to where the gap is narrowest.

        There are none for an end that has no square of its colour beside it.
        """
        grid, ends = self.grid, (line[0], line[2])
        ripples = [self.ripples(colour, end) for end in ends]
        reached = [
            [square for ripple in each for square in bits(ripple)] or list(bits(grid.around << end))
            for each, end in zip(ripples, ends, strict=True)
        ]
        places = [{square: grid.place(square) for square in each} for each in reached]
        stops = min(product(*places), key=lambda two: dist(places[0][two[0]], places[1][two[1]]))
        return [
            self._way(1 << stop, each)[::-1] if each[0] else []
            for stop, each in zip(stops, ripples, strict=True)
        ]

    def _way(self, near: int, ripples: list[int]) -> list[int]:
        """A shortest way from one of the squares `near` to where the ripples start."""
        squares: list[int] = []
        while not squares or not ripples[0] >> squares[-1] & 1:
            squares.append(next(square for ripple in ripples for square in bits(ripple & near)))
            near = self.grid.grow(1 << squares[-1])
        return squares

    def newest_line(self, colour: int) -> Line | None:
        laid = {tile.spot: number for number, tile in enumerate(self.tiles)}
        return max(
            self.lines(colour), key=lambda line: max(map(laid.__getitem__, line)), default=None
        )

    def outcome(self) -> "Outcome | None":
        """How the game has ended, if it has."""
        lines = (self.winning_line(0), self.winning_line(1))
        if lines[0] and lines[1]:
            # The mover loses, so the winner is whoever would have moved next.
            return Outcome(len(self.tiles) % 2, lines)
        if lines[0] or lines[1]:
            return Outcome(0 if lines[0] else 1, lines)
        return None if self.open else Outcome(None, lines)


class Outcome(NamedTuple):
    """The colour that won, or None for a draw, and each colour's winning line."""

    winner: int | None
    lines: tuple[Line | None, Line | None]
