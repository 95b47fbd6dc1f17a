"""Iterative-deepening alpha-beta, for games that can evaluate a position.

Every player outside our team is taken to play against us. Chance is averaged over samples.
"""

from contextlib import suppress
from itertools import count
from math import inf
from random import Random

from pbm._house.search_steps import (
    Deadline,
    OutOfTime,
    after,
    promising,
    result,
    sample_chance,
    team_of,
)
from pbm.boards import CHANCE, Game

#: Events along one line. It keeps a long run of chance events within Python's stack.
LONGEST_LINE = 60
#: A result outweighs any evaluation, and a near result outweighs a far one.
RESULT_WEIGHT = 2.0
DELAY_COST = 0.005

Line = tuple[str, ...]


class AlphaBeta:
    def __init__(self, game: Game, side: str, rng: Random, deadline: Deadline) -> None:
        self._game = game
        self._side = side
        self._team = team_of(game, side)
        self._rng = rng
        self._deadline = deadline
        self._chance_seed = rng.getrandbits(32)
        #: The moves after each line, the best so far first; kept from one depth to the next.
        self._moves: dict[Line, list[str]] = {}
        #: By length of line, the last move that refuted one.
        self._killers: dict[int, str] = {}
        self._saw_horizon = False
        self._saw_chance = False

    def rank(self, moves: list[str]) -> list[str]:
        """The moves, best first, as far as the time allows."""
        ranked = list(moves)
        with suppress(OutOfTime):
            self._rank_at_a_glance(ranked)
            for depth in count(1):
                self._saw_horizon = False
                best = self._promote_best(ranked, depth)
                if not self._saw_horizon or (abs(best) > 1 and not self._saw_chance):
                    break
        return ranked

    def _rank_at_a_glance(self, ranked: list[str]) -> None:
        """Sort by evaluation. Ties fall at random, or the house would repeat itself."""
        values: dict[str, tuple[float, float]] = {}
        try:
            for move in ranked:
                values[move] = self._try(move, 0, -inf), self._rng.random()
        finally:
            ranked.sort(key=lambda move: values.get(move, (-inf, 0)), reverse=True)

    def _promote_best(self, ranked: list[str], depth: int) -> float:
        """Bring each better move to the front at once, so that an unfinished depth counts."""
        best = -inf
        for move in list(ranked):
            value = self._try(move, depth, best)
            if value > best:
                best = value
                _to_front(ranked, move)
        return best

    def _try(self, move: str, depth: int, alpha: float) -> float:
        return self._value(after(self._game, {self._side: move}), (move,), depth, alpha, inf)

    def _value(self, game: Game, line: Line, depth: int, alpha: float, beta: float) -> float:
        self._deadline.check()
        if (ended := result(game, self._team)) is not None:
            return ended * (RESULT_WEIGHT - DELAY_COST * len(line))
        movers = game.to_move()
        if len(movers) > 1 or len(line) >= LONGEST_LINE:
            return game.evaluate(self._side) or 0.0
        if depth == 0:
            self._saw_horizon = True
            return game.evaluate(self._side) or 0.0
        if movers == (CHANCE,):
            return self._average(game, line, depth, alpha, beta)
        return self._best(game, line, depth, alpha, beta)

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
        # Lines of one length share their luck, so that moves are compared and not draws.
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


def _to_front(moves: list[str], move: str) -> None:
    moves.remove(move)
    moves.insert(0, move)
