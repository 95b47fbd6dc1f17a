"""Hex for the house's alpha-beta, judged by two-distance.

The other side can always block the best way on, so a cell is one step further from an edge than
its second nearest neighbour. A side's gap is the least sum of a cell's distances to its two edges.
"""

from functools import lru_cache
from itertools import accumulate
from operator import or_
from random import Random
from typing import Any, NamedTuple

from pbm.boards import Game
from pbm.boards.bitboards import bits
from pbm.boards.hex._rules import Board, State, after, mover
from pbm.boards.negamax import WIN, FastRules, Negamax, Outlook

#: The moves that are searched, unless all of them lose.
_WIDTH = 12
#: A cell that lies so much off a side's best way is of no more interest than any other.
_DETOUR = 4
#: The gap of a side that joins its edges with one more stone.
_ONE_MOVE = 2


class _Ways(NamedTuple):
    gap: int
    #: The cells on the best ways, then those on ways up to one step longer, and so on.
    cells: list[int]


@lru_cache(maxsize=2000)
def _ways(board: Board, state: State, side: int) -> _Ways:
    empty, stones = board.all & ~(state[0] | state[1]), state[side]
    touching, edges = board.neighbours.copy(), list(board.edges[side])
    while stones:  # all the cells round a group are each other's neighbours
        stones ^= (group := board.joined(stones & -stones, stones))
        beside = board.around(group) & empty
        for cell in bits(beside):
            touching[cell] |= beside
        for n, edge in enumerate(board.edges[side]):
            if group & edge:
                edges[n] |= beside
    first, last = (_by_distance(edge & empty, empty, touching) for edge in edges)
    by_gap = [0] * (len(first) + len(last) + _DETOUR)
    for near, cells in enumerate(first):
        for gap, others in enumerate(last, near):
            by_gap[gap] |= cells & others
    least = next((gap for gap, cells in enumerate(by_gap) if cells), None)
    if least is None:
        return _Ways(3 * board.grid.rows, [0] * _DETOUR)
    return _Ways(least + _ONE_MOVE, list(accumulate(by_gap[least : least + _DETOUR], or_)))


def _by_distance(new: int, empty: int, touching: dict[int, int]) -> list[int]:
    found, once, twice = [], 0, 0
    while new:
        found.append(new)
        empty ^= new
        for cell in bits(new):
            twice |= once & touching[cell]
            once |= touching[cell]
        new = twice & empty
    return found


class HexRules(FastRules[State, int]):
    def __init__(self, board: Board) -> None:
        self._board, self.cost = board, len(board.names) / 4
        #: Two-distance overrates the short diagonal's ends, so stones near the centre count too.
        self._rings = [
            sum(1 << cell for cell, far in board.from_centre.items() if far <= radius**2)
            for radius in (board.grid.rows * share for share in (0.1, 0.2, 0.3))
        ]

    def state_of(self, game: Any) -> State:
        state: State = game.state
        return state

    def spell(self, game: Any, move: int) -> str:
        return self._board.names[move]

    def after(self, state: State, move: int) -> State:
        return after(state, move)

    def _both(self, state: State) -> tuple[_Ways, _Ways]:
        side = mover(state)
        return _ways(self._board, state, side), _ways(self._board, state, 1 - side)

    def glance(self, state: State) -> tuple[float, Outlook]:
        if self._board.winning_chain(state):
            return -WIN, Outlook.SETTLED
        own, other = self._both(state)
        if own.gap == _ONE_MOVE:
            return WIN - 1, Outlook.SETTLED
        ahead = other.gap - own.gap
        choice = own.cells[0].bit_count() ** 0.5 - other.cells[0].bit_count() ** 0.5
        lead = 0.3 * max(-6, min(6, ahead)) + 0.02 * ahead + 0.06 * choice + 0.2
        ours, theirs = state[mover(state)], state[1 - mover(state)]
        for ring in self._rings:
            lead += 0.04 * ((ours & ring).bit_count() - (theirs & ring).bit_count())
        return lead, Outlook.DANGER if other.gap == _ONE_MOVE else Outlook.CALM

    def _ranked(self, state: State) -> list[int]:
        """First the cells that are on the best ways of both sides, and among those the central."""
        board, (own, other) = self._board, self._both(state)
        worth = dict.fromkeys(bits(board.all & ~(state[0] | state[1])), 0)
        for ways in own, other:
            for cells in (*ways.cells, *ways.cells[:1] * (_DETOUR * 2 * (ways.gap == _ONE_MOVE))):
                for cell in bits(cells):
                    worth[cell] += 1
        return sorted(worth, key=lambda cell: (-worth[cell], board.from_centre[cell]))

    def moves(self, state: State) -> list[int]:
        return self._ranked(state)[:_WIDTH]

    def rare_moves(self, state: State) -> tuple[list[int], bool]:
        return self._ranked(state)[_WIDTH:], True

    def sharp_moves(self, state: State, first: bool) -> list[int]:
        other = self._both(state)[1]
        return [next(bits(other.cells[0]))] if other.gap == _ONE_MOVE else []


class HexEngine(Negamax[State, int]):
    def __init__(self, board: Board, game: Game, side: str, rng: Random, last: str) -> None:
        super().__init__(HexRules(board), game, side, rng)
        state = self.rules.state_of(game)
        touching = board.neighbours[board.numbers[last]] if last else 0
        self._beside_last = board.cells(touching & ~(state[0] | state[1]))

    def moves(self) -> list[str]:
        """A beginner looks first beside the last stone, and so does the lowest level."""
        return list(dict.fromkeys([*self._beside_last, *super().moves()]))
