"""Octex as six integers, seen from the side to move."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import mul
from random import Random
from typing import NamedTuple

from pbm.boards.bitboards import bits
from pbm.boards.negamax import WIN, FastRules, Negamax, Outlook
from pbm.boards.octex._game import Octex
from pbm.boards.octex._grid import Grid
from pbm.boards.octex._notation import spell
from pbm.boards.octex._weights import WEIGHTS

#: The tiles of all levels, the open spots, our bumps and theirs, our paint and theirs.
State = tuple[int, int, int, int, int, int]
#: Four times the spot, plus 2 for the other side's bump, plus 1 to paint ours along "\".
Move = int
#: The two ends of a row of three, and the spots between that must be empty.
Row = tuple[int, int, int]

#: Eight times as many would save under a tenth of the time, and take 27 MiB more.
_REMEMBERED = 1 << 11
#: With so few open, every move may be a bad one.
_FEW_SPOTS = 6


class Survey(NamedTuple):
    """How one colour stands."""

    has_won: bool
    #: Its moves that join a line, though they may join the other colour's too.
    wins: Sequence[Move]
    has_line: bool
    #: The open spots that would complete a row, or might mend a path.
    hot: int
    #: Those of them that are close to winning.
    hottest: int
    features: tuple[float, ...]


_WON = Survey(True, (), True, 0, 0, ())


class OctexRules(FastRules[State, Move]):
    cost = 6.0

    def __init__(self, grid: Grid, weights: tuple[float, ...]) -> None:
        self._grid = grid
        self._area = grid.stride * (grid.span + 2)
        self._around = {spot: grid.around << spot for spot in grid.names}
        self._paints = {
            spot: (grid.corners["/"] << spot, grid.corners["\\"] << spot) for spot in grid.names
        }
        self._rows = list(_rows(grid))
        self._centre_first = [(1 << spot, 4 * spot) for spot in grid.centre_first]
        self._weights = weights
        self._shapes = lru_cache(_REMEMBERED)(self._find_shapes)
        self._reach = lru_cache(_REMEMBERED)(self._find_reach)
        self._surveys = lru_cache(_REMEMBERED)(self._find_surveys)

    def state_of(self, game: Octex) -> State:
        board = game._board
        us = len(board.tiles) % 2
        laid = sum(level << self._area * n for n, level in enumerate(board.levels))
        bumps, paint = board.bumps, board.paint
        return laid, board.open, bumps[us], bumps[1 - us], paint[us], paint[1 - us]

    def spell(self, game: Octex, move: Move) -> str:
        theirs, us = move >> 1 & 1, len(game._board.tiles) % 2
        return spell(self._grid, move >> 2, us ^ theirs, "/\\"[move & 1 ^ theirs])

    def after(self, state: State, move: Move) -> State:
        laid, open_spots, ours, theirs, our_paint, their_paint = state
        spot, area = move >> 2, self._area
        bit = 1 << spot
        floor = 0 if bit & self._grid.holes else area
        while laid >> floor & bit:
            floor += 2 * area
        laid |= bit << floor
        level = laid >> floor & (1 << area) - 1
        open_spots = open_spots ^ bit | self._grid.between_four(level) & ~(laid >> floor + area)
        if move & 2:
            ours, theirs = ours & ~bit, theirs | bit
        else:
            ours, theirs = ours | bit, theirs & ~bit
        paints = self._paints[spot]
        mine, other = paints[move & 1], paints[~move & 1]
        their_paint, our_paint = their_paint & ~mine | other, our_paint & ~other | mine
        return laid, open_spots, theirs, ours, their_paint, our_paint

    def passed(self, state: State) -> State | None:
        laid, open_spots, ours, theirs, our_paint, their_paint = state
        if open_spots.bit_count() <= _FEW_SPOTS:
            return None
        return laid, open_spots, theirs, ours, their_paint, our_paint

    def glance(self, state: State) -> tuple[float, Outlook]:
        ours, theirs = self._surveys(state)
        if ours.has_won:  # even if both have, since whoever laid that tile loses
            return WIN, Outlook.SETTLED
        if theirs.has_won:
            return -WIN, Outlook.SETTLED
        if not state[1]:
            return 0.0, Outlook.SETTLED
        for move in ours.wins:
            if not theirs.has_line or not self._surveys(self.after(state, move))[0].has_won:
                return WIN - 1, Outlook.SETTLED
        lead = sum(map(mul, self._weights, ours.features + theirs.features))
        return lead, Outlook.DANGER if theirs.wins else Outlook.CALM

    def features(self, state: State) -> tuple[float, ...]:
        ours, theirs = self._surveys(state)
        return ours.features + theirs.features

    def moves(self, state: State) -> list[Move]:
        ours, theirs = self._surveys(state)
        grid, left = self._grid, state[1]
        threats = sum({1 << (move >> 2) for move in theirs.wins})
        urgent, hot = ours.hottest | theirs.hottest, ours.hot | theirs.hot
        near = grid.spots_over(grid.grow(state[4] | state[5]))
        tiers = []
        for wanted in threats, urgent, hot, near, left:
            spots, left = left & wanted, left & ~wanted
            tiers.append([move for bit, move in self._centre_first if spots & bit] if spots else [])
        # A tile with the other side's bump is seldom the best.
        order = (0, 0), (1, 0), (0, 2), (2, 0), (3, 0), (1, 2), (2, 2), (4, 0), (3, 2), (4, 2)
        return [move + bump + way for n, bump in order for move in tiers[n] for way in (0, 1)]

    def sharp_moves(self, state: State, first: bool) -> list[Move]:
        ours, theirs = self._surveys(state)
        if theirs.wins:
            spots = dict.fromkeys(move & ~3 for move in theirs.wins)
            return [move + way for move in spots for way in (0, 1)]
        return [4 * spot + way for spot in bits(ours.hottest) for way in (0, 1)] if first else []

    def _find_surveys(self, state: State) -> tuple[Survey, Survey]:
        _, open_spots, ours, theirs, our_paint, their_paint = state
        return (
            self._survey(ours, our_paint, open_spots, ours | theirs),
            self._survey(theirs, their_paint, open_spots, ours | theirs),
        )

    def _survey(self, bumps: int, paint: int, open_spots: int, filled: int) -> Survey:
        lines, gaps = self._shapes(bumps)
        around, reach = self._around, self._reach
        hot = hottest = line_count = spread = later = close = 0
        tries: list[tuple[int, int, int]] = []
        for first, last, between in lines:
            if not between & filled:
                path, from_first = reach(paint, first)
                if path & around[last]:
                    return _WON
                other_path, from_last = reach(paint, last)
                line_count += 1
                spread += (path | other_path).bit_count()
                hot |= (from_first | from_last) & open_spots
                close += bool(from_first & from_last)
                if bridges := from_first & from_last & open_spots & ~between:
                    hottest |= bridges
                    tries += [(spot, first, last) for spot in bits(bridges)]
        open_gaps = later_close = 0
        for bit, spot, first, last, between in gaps:
            if between & filled:
                continue
            if bit & open_spots:
                open_gaps |= bit
                path, from_first = reach(paint, first)
                if path & around[last] or (
                    bit & from_first and (spot == last or bit & reach(paint, last)[1])
                ):
                    hottest |= bit
                    tries.append((spot, first, last))
            elif not bit & filled:
                later += 1
                later_close += bool(bit & reach(paint, first)[1])
        wins = [
            4 * spot + way
            for spot, first, last in tries
            for way, squares in enumerate(self._paints[spot])
            if reach(paint & ~around[spot] | squares, first)[0] & around[last]
        ]
        features = (
            *(1, bumps.bit_count(), (bumps & ~self._grid.holes).bit_count()),
            (bumps & open_spots).bit_count(),
            (paint & paint >> 1).bit_count() + (paint & paint >> self._grid.stride).bit_count(),
            *(line_count > 0, line_count, close, spread, open_gaps.bit_count(), later, later_close),
            *(hottest.bit_count(), bool(wins), bool(wins) and min(wins) >> 2 != max(wins) >> 2),
        )
        return Survey(False, wins, line_count > 0, hot | open_gaps, hottest, features)

    def _find_shapes(self, bumps: int) -> tuple[list[Row], list[tuple[int, int, int, int, int]]]:
        """The full rows, and the rows that lack one spot, each with an end that is there first."""
        lines, gaps = [], []
        for spots, (first, last, between) in self._rows:
            lacking = spots & ~bumps
            if not lacking:
                lines.append((first, last, between))
            elif not lacking & lacking - 1:
                spot = lacking.bit_length() - 1
                ends = (last, first) if spot == first else (first, last)
                gaps.append((lacking, spot, *ends, between))
        return lines, gaps

    def _find_reach(self, paint: int, spot: int) -> tuple[int, int]:
        """The squares on paths from a bump, and the spots where a tile could lengthen one."""
        stride, start = self._grid.stride, self._around[spot]
        path = start & paint
        while True:
            edge = path | path << 1 | path >> 1 | path << stride | path >> stride
            if edge & paint == path:
                edge |= start
                edge |= edge >> 1
                return path, edge | edge >> stride
            path = edge & paint


def _rows(grid: Grid) -> Iterator[tuple[int, Row]]:
    steps = [(step, False) for step in grid.straights + grid.diagonals]
    for step, wide in steps + [(2 * step, True) for step in grid.diagonals]:
        for first in grid.names:
            middle, last = first + step, first + 2 * step
            gaps = (first + step // 2, last - step // 2) if wide else ()
            if all(spot in grid.names for spot in (middle, last, *gaps)):
                between = sum(1 << spot for spot in gaps)
                yield 1 << first | 1 << middle | 1 << last, (first, last, between)


_rules = lru_cache(2)(OctexRules)


def engine_for(game: Octex, side: str, rng: Random) -> Negamax[State, Move]:
    return Negamax(_rules(game._board.grid, WEIGHTS["octex"]), game, side, rng)
