"""Alpha-beta for two players who take turns with nothing hidden, over a game's `FastRules`.

It deepens step by step with a transposition table, tries the likeliest moves first and the rest
less deeply, and follows captures and threats past the horizon.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from enum import Enum, auto
from math import inf, tanh
from random import Random
from typing import Any, Generic, TypeVar

from pbm.boards._contract import Game
from pbm.boards.engine import BEST_FEW, Budget, Engine, Rated, Spent

__all__ = ["WIN", "FastRules", "Negamax", "Outlook"]

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)

#: A value is a lead, whose tanh is the expected result, or else a win less the plies to it.
WIN = 3000.0
#: A value above `_PROVEN` is a proven win. `_DOUBT` is taken off where some defences were not
#: tried.
_PROVEN, _DOUBT = 2500.0, 2000.0
_DECIDED = 500.0
_DEEPEST = 40
#: The most captures and threats that are followed past the horizon.
_SHARP_PLIES = 4
#: The penalty for facing a threat that none of the usual defences stops.
_PANIC = 1.5
_NARROW = 1e-6
#: The moves that are tried with so many plies to go, unless all of them lose.
_WIDTHS = (0, 14, 28, 48)
_MOST_REMEMBERED = 100_000


class Outlook(Enum):
    CALM = auto()
    #: The side that has just moved threatens to win in one.
    DANGER = auto()
    #: The value is final.
    SETTLED = auto()


DANGER, SETTLED = Outlook.DANGER, Outlook.SETTLED


class FastRules(ABC, Generic[State, Move]):
    """A game's rules on states that never change, so a state is its own key and needs no unmake.

    Every move hands the turn over, and a state is judged for the side whose turn it is.
    """

    #: The work of looking at one state.
    cost = 1.0

    @abstractmethod
    def state_of(self, game: Any) -> State:
        """The state of a position, which may be a finished one."""

    @abstractmethod
    def spell(self, game: Any, move: Move) -> str:
        """The canonical text of a move in that position."""

    @abstractmethod
    def after(self, state: State, move: Move) -> State: ...

    @abstractmethod
    def glance(self, state: State) -> tuple[float, Outlook]:
        """The lead, or else with SETTLED: WIN, -WIN, 0 for a draw, or WIN - 1 for a win in one."""

    @abstractmethod
    def moves(self, state: State) -> list[Move]:
        """A new list of the usual moves, likeliest first; at least one."""

    def rare_moves(self, state: State) -> tuple[Sequence[Move], bool]:
        """Other moves, and whether there are then no more."""
        return (), True

    def sharp_moves(self, state: State, first: bool) -> Iterable[Move]:
        """Captures and parries, and on the `first` ply past the horizon also threats."""
        return ()

    def passed(self, state: State) -> State | None:
        """The same position with the other side to move, unless having to move may do harm."""
        return None


class Negamax(Engine, Generic[State, Move]):
    def __init__(self, rules: FastRules[State, Move], game: Game, side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self.rules = rules
        self._root = rules.state_of(game)
        self._children: dict[str, State] = {}
        self._budget = Budget()
        #: The depth searched, the least and the most that the value can be, and the best move.
        self._table: dict[State, tuple[int, float, float, Move]] = {}
        #: By ply, the moves that last refuted another.
        self._killers: defaultdict[int, list[Move]] = defaultdict(list)

    def moves(self) -> list[str]:
        return self._spelled(self.rules.moves(self._root))

    def evaluate(self) -> float:
        value = 0.99 * tanh(self.rules.glance(self._root)[0])
        return value if self.side in self.game.to_move() else -value

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        move, value = self._best(moves, budget, blur)
        if value <= -_DECIDED and (rare := self._spelled(self.rules.rare_moves(self._root)[0])):
            rescue, better = self._best(rare, budget, blur)
            return rescue if better > value else move
        return move

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        return self._rate(moves, set(moves), budget)

    def rate_best(self, moves: list[str], asked: Collection[str], budget: Budget) -> list[Rated]:
        return self._rate(moves, asked, budget)

    def _rate(self, moves: list[str], asked: Collection[str], budget: Budget) -> list[Rated]:
        """A move that is not asked for need only be shown to be worse than the best few."""
        values, unsure = self._first_pass(moves, budget), set[str]()
        with suppress(Spent):
            for depth in range(1, _DEEPEST):
                deeper, worse, few = {}, set[str](), [-inf] * BEST_FEW
                for number, move in enumerate(sorted(moves, key=values.__getitem__, reverse=True)):
                    value, bar = values[move], -inf if move in asked else few[0]
                    if abs(value) < _PROVEN:
                        value = self._try(self._child(move), depth, number, bar, inf, 1)
                        if -_PROVEN < value <= bar:
                            worse.add(move)
                        elif abs(value) >= _DECIDED:
                            values[move] = value
                            unsure.discard(move)
                    deeper[move], few = value, sorted([*few, value])[1:]
                # Leads are comparable only at one depth, so an unfinished one is dropped.
                values, unsure = deeper, worse
                if max(values.values()) >= _PROVEN and all(
                    abs(values[m]) >= _PROVEN for m in asked
                ):
                    break
        ranked = sorted(moves, key=values.__getitem__, reverse=True)
        sure = [move for move in ranked if move not in unsure]
        # If the unfinished depth refuted all of those, the position is not yet known to be lost.
        return [rated_by(m, values[m]) for m in (ranked if values[sure[0]] <= -_DECIDED else sure)]

    def _spelled(self, moves: Iterable[Move]) -> list[str]:
        rules = self.rules
        children = {rules.spell(self.game, m): rules.after(self._root, m) for m in moves}
        self._children |= children
        return list(children)

    def _child(self, move: str) -> State:
        if move not in self._children:
            later = self.game.copy()
            later.play({self.side: move})
            self._children[move] = self.rules.state_of(later)
        return self._children[move]

    def _first_pass(self, moves: list[str], budget: Budget) -> dict[str, float]:
        self._budget = budget
        budget.charge(len(moves) * self.rules.cost)
        return {move: -_at_ply(self.rules.glance(self._child(move))[0], 1) for move in moves}

    def _best(self, moves: list[str], budget: Budget, blur: float) -> tuple[str, float]:
        """Each better move goes to the front at once, so that an unfinished depth counts."""
        errors = {move: self.rng.gauss(0, blur) for move in moves}
        values = self._first_pass(moves, budget)
        ranked = sorted(moves, key=lambda move: values[move] + errors[move], reverse=True)
        with suppress(Spent):
            for depth in range(_DEEPEST):
                hopeful = [move for move in ranked if values[move] > -_DECIDED]
                if len(hopeful) < 2 or values[ranked[0]] >= _PROVEN:
                    break
                best = -inf
                for number, move in enumerate(hopeful):
                    bar = best - errors[move]
                    value = self._try(self._child(move), depth, number, bar, inf, 1)
                    if value <= -_DECIDED:
                        values[move] = value
                        ranked.sort(key=lambda each: min(values[each], -_DECIDED), reverse=True)
                    elif value > bar:
                        best, values[move] = value + errors[move], value
                        ranked.insert(0, ranked.pop(ranked.index(move)))
        return ranked[0], values[ranked[0]]

    def _try(
        self, child: State, depth: int, number: int, alpha: float, beta: float, ply: int
    ) -> float:
        """A move's value. Any but the first must show cheaply that it beats `alpha`."""
        if number and depth > 0 and alpha > -_DECIDED:
            cut = (number > 3) + (number > 15 and depth > 2)
            value = -self._value(child, depth - cut, -alpha - _NARROW, -alpha, ply)
            if value <= alpha or (value >= beta and not cut):
                return value
        return -self._value(child, depth, -beta, -alpha, ply)

    def _value(self, state: State, depth: int, alpha: float, beta: float, ply: int) -> float:
        if depth <= 0:
            return self._settle(state, alpha, beta, ply, _SHARP_PLIES)
        rules = self.rules
        self._budget.spend(2 * rules.cost)
        lead, outlook = rules.glance(state)
        if outlook is SETTLED:
            return _at_ply(lead, ply)
        known = self._table.get(state)
        if known and known[0] >= depth:
            _, least, most, _ = known
            if least >= beta or least == most:
                return least
            if most <= alpha:
                return most
        if outlook is not DANGER and lead >= beta > -_DECIDED:
            # Null-move pruning: if even passing is good enough, some real move will be.
            passed = rules.passed(state)
            window = -beta, _NARROW - beta
            if passed is not None and -self._value(passed, depth - 3, *window, ply + 1) >= beta:
                return beta

        moves = rules.moves(state)
        for move in (*self._killers[ply], *(known[3:] if known else ())):
            if move in moves:
                moves.insert(0, moves.pop(moves.index(move)))
        best, choice = self._best_of(state, moves, depth, alpha, beta, ply)
        if best <= -_DECIDED and best < beta:
            rare, complete = rules.rare_moves(state)
            if rare:
                best = max(best, self._best_of(state, rare, depth, alpha, beta, ply)[0])
            if best <= -_PROVEN and not complete:
                best += _DOUBT
        if len(self._table) >= _MOST_REMEMBERED:
            self._table.clear()
        bounds = best if best > alpha else -inf, best if best < beta else inf
        self._table[state] = depth, *bounds, choice
        return best

    def _best_of(
        self, state: State, moves: Sequence[Move], depth: int, alpha: float, beta: float, ply: int
    ) -> tuple[float, Move]:
        best, choice = -inf, moves[0]
        width = _WIDTHS[depth] if depth < len(_WIDTHS) else inf
        for number, move in enumerate(moves):
            if number >= width and best > -_DECIDED:
                break
            child = self.rules.after(state, move)
            value = self._try(child, depth - 1, number, max(alpha, best), beta, ply + 1)
            if value > best:
                best, choice = value, move
                if best >= beta:
                    if move not in (killers := self._killers[ply]):
                        killers[:] = *killers[-1:], move
                    break
        return best, choice

    def _settle(self, state: State, alpha: float, beta: float, ply: int, left: int) -> float:
        """The value once captures and threats have been played out."""
        rules = self.rules
        self._budget.spend(rules.cost)
        best, outlook = rules.glance(state)
        if outlook is SETTLED:
            return _at_ply(best, ply)
        if not left:
            return best
        if outlook is DANGER:
            best -= _PANIC
        if best < beta:
            for move in rules.sharp_moves(state, left == _SHARP_PLIES):
                child = rules.after(state, move)
                value = -self._settle(child, -beta, -max(alpha, best), ply + 1, left - 1)
                if value > best:
                    best = value
                    if best >= beta:
                        break
        return best


def _at_ply(value: float, ply: int) -> float:
    """A near win is better than a far one, and a far loss better than a near one."""
    return value - ply if value >= _PROVEN else value + ply if value <= -_PROVEN else value


def rated_by(move: str, value: float) -> Rated:
    if abs(value) >= _PROVEN:
        return Rated(move, 1.0 if value > 0 else -1.0, proven=True)
    return Rated(move, 0.99 * tanh(value))
