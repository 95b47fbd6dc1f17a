"""OctagO: the few best places are followed through every draw, at the bag's true odds."""

from collections.abc import Collection
from contextlib import suppress
from itertools import count
from math import atanh
from random import Random

from pbm.boards.engine import BEST_FEW, Budget, Engine, Rated, Spent
from pbm.boards.octago._game import Octago
from pbm.boards.octago._geometry import WIDTH, Point
from pbm.boards.octago._notation import point_named
from pbm.boards.octago._position import Position
from pbm.boards.octago._standings import room_of, standings

_WORK = 13.0
#: Past the first move: the places tried, and how many of them are followed further.
_TRIED, _FOLLOWED = 12, 2
#: How many first moves are followed for one more tile, and for longer.
_SHORTLISTS = (8, 4, 3)
_DEEPEST = 6

Values = dict[str, float]


class _Node:
    """A position just after a tile was laid, or just after one was drawn."""

    def __init__(self, position: Position, judged: bool = True) -> None:
        self.position = position
        self.values = standings(position) if judged else {}
        self.children: list[_Node] = []


class OctagoEngine(Engine):
    def __init__(self, game: Octago, side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self._position = game._position
        self._budget = Budget()

    def evaluate(self) -> float:
        return standings(self._position)[self.side]

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        errors = {move: self.rng.gauss(0, blur) for move in moves}
        nodes = self._first_pass(moves, budget)

        def merit(move: str, depth: int) -> float:
            value = self._values(nodes[move], depth)[self.side]
            return 100 * value if abs(value) >= 1 else atanh(value) + errors[move]

        ranked = sorted(moves, key=lambda move: merit(move, 0), reverse=True)
        if len(ranked) == 1 or nodes[ranked[0]].values[self.side] == 1:
            return ranked[0]
        with suppress(Spent):
            for depth in range(1, _DEEPEST):
                merits: Values = {}
                for move in ranked[: _SHORTLISTS[min(depth, len(_SHORTLISTS)) - 1]]:
                    merits[move] = merit(move, depth)
                    ranked[: len(merits)] = sorted(merits, key=merits.__getitem__, reverse=True)
        return ranked[0]

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        nodes, rated = self._first_pass(moves, budget), []
        with suppress(Spent):
            for depth in range(_DEEPEST):
                values = {move: self._values(nodes[move], depth)[self.side] for move in moves}
                rated = [
                    Rated(move, value, proven=True)
                    if abs(nodes[move].values[self.side]) == 1
                    else Rated(move, max(-0.99, min(0.99, value)))
                    for move, value in values.items()
                ]
        return sorted(rated, key=lambda each: each.value, reverse=True)

    def rate_best(self, moves: list[str], asked: Collection[str], budget: Budget) -> list[Rated]:
        best = [each.move for each in self.rate(moves, budget.part(1 / 3))[: 2 * BEST_FEW]]
        return self.rate(list(dict.fromkeys([*best, *asked])), budget)

    def _first_pass(self, moves: list[str], budget: Budget) -> dict[str, _Node]:
        self._budget = budget
        budget.charge(_WORK * len(moves))
        table = self._position.table
        return {move: _laid(self._position, point_named(table, move)) for move in moves}

    def _values(self, node: _Node, depth: int) -> Values:
        """Each side's prospects after so many more tiles, if each lays what is best for itself."""
        position = node.position
        if not depth or position.is_over:
            return node.values
        if side := position.layer:
            if not node.children:
                for point in _likely_places(position, side):
                    self._budget.spend(_WORK)
                    node.children.append(_laid(position, point))
                node.children.sort(key=lambda child: child.values[side], reverse=True)
                del node.children[_FOLLOWED:]
            choices = (self._values(child, depth - 1) for child in node.children)
            return max(choices, key=lambda values: values[side])
        odds = {colour: left for colour, left in position.bag.items() if left}
        node.children = node.children or [_drawn(position, colour) for colour in odds]
        self._budget.spend(_WORK * len(odds))
        totals, tiles = dict.fromkeys(position.sides, 0.0), sum(odds.values())
        for child, left in zip(node.children, odds.values(), strict=True):
            # A tile that is set aside counts as laid, or a run of them would have no end.
            values = self._values(child, depth - (not child.position.layer))
            for each, value in values.items():
                totals[each] += value * left / tiles
        return totals


def _laid(position: Position, point: Point) -> _Node:
    later = position.copy()
    later.lay(point)
    return _Node(later)


def _drawn(position: Position, colour: str) -> _Node:
    later = position.copy()
    later.draw(colour)
    return _Node(later, judged=not later.layer)


def _likely_places(position: Position, side: str) -> list[Point]:
    """Those that crowd a cramped rival, then some beside each branch, and some beside none."""
    table, places = position.table, dict(position.legal_places())
    if len(places) <= _TRIED:
        return list(places)
    rooms = [room_of(table, branch) for branch in table.branches if branch.colour != side]
    targets = [min(room) for room in rooms if len(room) < 5]
    owners = {tile: n for n, branch in enumerate(table.branches) for tile in branch.tiles}
    turns = {n: count() for n in (*owners.values(), None)}

    def priority(point: Point) -> float:
        near = any(abs(point[0] - x) <= WIDTH and abs(point[1] - y) <= WIDTH for x, y in targets)
        return 0.5 if near else next(turns[owners.get(places[point].meets[-1])])

    newest_first = list(reversed(places))
    return sorted(newest_first, key=priority)[:_TRIED]
