"""Iterative-deepening alpha-beta, for games that can evaluate a position.

Every player outside our team is taken to play against us. Chance is averaged over samples.
"""

from contextlib import suppress
from itertools import count, islice
from math import copysign, inf
from random import Random

from pbm._house.search_steps import (
    MOST_PROMISING,
    after,
    promising,
    result,
    sample_chance,
    team_of,
)
from pbm.boards import CHANCE, Game
from pbm.boards.engine import STEP, Budget, Engine, Rated, Spent

#: Events along one line. It keeps a long run of chance events within Python's stack.
LONGEST_LINE = 60
#: A result outweighs any evaluation, and a near result outweighs a far one.
RESULT_WEIGHT = 2.0
DELAY_COST = 0.005

Line = tuple[str, ...]


class AlphaBeta(Engine):
    def __init__(self, game: Game, side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self._team = team_of(game, side)
        self._is_crowded = len(game.teams()) > 2
        self._budget = Budget()
        #: Whether a value beyond 1 or -1 must be certain.
        self._proving = False
        self._chance_seed = rng.getrandbits(32)
        #: The moves after each line, the best so far first; kept from one depth to the next.
        self._moves: dict[Line, list[str]] = {}
        #: By length of line, the last move that refuted one.
        self._killers: dict[int, str] = {}
        self._saw_horizon = False
        self._saw_chance = False

    def moves(self) -> list[str]:
        return promising(self.game, self.side)

    def rank(self, moves: list[str], budget: Budget, blur: float) -> list[str]:
        """The moves, best first, as far as the budget allows."""
        errors = {move: self.rng.gauss(0, blur) for move in moves}
        values = self._first_pass(moves, budget)
        # Ties fall at random, or the house would repeat itself.
        ranked = self.rng.sample(moves, len(moves))
        ranked.sort(key=lambda move: values[move] + errors[move], reverse=True)
        with suppress(Spent):
            for depth in count(1):
                self._saw_horizon = False
                best = self._promote_best(ranked, errors, depth)
                if not self._saw_horizon or (abs(best) > 1 and not self._saw_chance):
                    break
        return ranked

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        self._proving = True
        values = self._first_pass(moves, budget)
        with suppress(Spent):
            for depth in count(1):
                self._saw_horizon = False
                values |= {m: self._try(m, depth, -inf) for m in moves if abs(values[m]) <= 1}
                if not self._saw_horizon:
                    break
        return [
            Rated(move, copysign(1, value), True) if abs(value) > 1 else Rated(move, 0.99 * value)
            for move, value in sorted(values.items(), key=lambda pair: pair[1], reverse=True)
        ]

    def _first_pass(self, moves: list[str], budget: Budget) -> dict[str, float]:
        self._budget = Budget()
        values = {move: self._try(move, 0, -inf) for move in moves}
        self._budget = budget
        budget.charge(STEP * len(moves))
        return values

    def _promote_best(self, ranked: list[str], errors: dict[str, float], depth: int) -> float:
        """Bring each better move to the front at once, so that an unfinished depth counts."""
        best = bar = -inf
        for move in list(ranked):
            value = self._try(move, depth, bar - errors[move])
            if value > bar - errors[move]:
                best, bar = value, value + errors[move]
                _to_front(ranked, move)
        return best

    def _try(self, move: str, depth: int, alpha: float) -> float:
        return self._value(after(self.game, {self.side: move}), (move,), depth, alpha, inf)

    def _value(self, game: Game, line: Line, depth: int, alpha: float, beta: float) -> float:
        self._budget.spend()
        if (ended := result(game, self._team)) is not None:
            return ended * (RESULT_WEIGHT - DELAY_COST * len(line))
        movers = game.to_move()
        if len(movers) > 1 or len(line) >= LONGEST_LINE:
            return game.evaluate(self.side) or 0.0
        if depth == 0:
            self._saw_horizon = True
            return game.evaluate(self.side) or 0.0
        if movers == (CHANCE,):
            value = self._average(game, line, depth, alpha, beta)
            return _unproven(value) if self._proving else value
        value = self._best(game, line, depth, alpha, beta)
        if self._proving and (value < -1 if movers[0] in self._team else value > 1):
            # Every move that was tried loses, which proves nothing until all have been.
            tried = self._moves[line]
            legal = list(islice(game.legal_moves(movers[0]), MOST_PROMISING + 1))
            if len(legal) > MOST_PROMISING:
                return _unproven(value)
            if others := [move for move in legal if move not in tried]:
                tried += others
                value = self._best(game, line, depth, alpha, beta)
        if self._proving and value < -1 and movers[0] not in self._team and self._is_crowded:
            return _unproven(value)  # rivals need not help each other
        return value

    def _best(self, game: Game, line: Line, depth: int, alpha: float, beta: float) -> float:
        (mover,) = game.to_move()
        moves = self._moves.get(line)
        if moves is None:
            moves = self._moves[line] = promising(game, mover)
            if (killer := self._killers.get(len(line))) in moves:
                _to_front(moves, killer)
        ours = mover in self._team
        best, choice = -inf if ours else inf, moves[0]
        for move in moves:
            value = self._value(after(game, {mover: move}), (*line, move), depth - 1, alpha, beta)
            if value > best if ours else value < best:
                best, choice = value, move
                alpha, beta = (max(alpha, value), beta) if ours else (alpha, min(beta, value))
                if alpha >= beta:
                    self._killers[len(line)] = move
                    break
        _to_front(moves, choice)
        return best

    def _average(self, game: Game, line: Line, depth: int, alpha: float, beta: float) -> float:
        self._saw_chance = True
        # Lines of one length get the same random draws, so that luck does not decide between moves.
        events = sample_chance(game, Random(self._chance_seed + len(line)))
        total, unseen = 0.0, 1.0
        for event, share in events:
            position = after(game, {CHANCE: event})
            total += share * self._value(position, (*line, event), depth, -inf, inf)
            unseen -= share
            doubt = unseen * RESULT_WEIGHT
            if total + doubt <= alpha:
                return total + doubt
            if total - doubt >= beta:
                return total - doubt
        return total


def _unproven(value: float) -> float:
    return max(-1.0, min(1.0, value))


def _to_front(moves: list[str], move: str) -> None:
    moves.remove(move)
    moves.insert(0, move)
