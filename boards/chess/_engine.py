"""The house at chess: Stockfish where it is installed and answers, and else the built-in search."""

from collections.abc import Collection
from contextlib import suppress
from math import tanh
from random import Random
from typing import TYPE_CHECKING

import chess

from pbm.boards.chess import _stockfish
from pbm.boards.chess._fast_rules import LEAD, ChessRules, gain
from pbm.boards.chess._position import Ending, Position
from pbm.boards.engine import BEST_FEW, Budget, Rated
from pbm.boards.negamax import Negamax, rated_by
from pbm.boards.programs import ProgramFailed

if TYPE_CHECKING:
    from pbm.boards.chess._game import Chess

#: Even Stockfish's shortest search is too strong for levels 1 and 2, which have less work.
_LEAST_FOR_STOCKFISH = 1000
#: With such a lead it misjudges nothing, or it would wander about and never give mate.
_WINNING = 2.5


def _rated(leads: dict[str, float]) -> list[Rated]:
    return [rated_by(*each) for each in sorted(leads.items(), key=lambda each: -each[1])]


class ChessEngine(Negamax[Position, chess.Move]):
    game: "Chess"

    def __init__(self, game: "Chess", side: str, rng: Random) -> None:
        super().__init__(ChessRules(), game, side, rng)

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        return _rated(self._by_stockfish(moves, len(moves), budget)) or super().rate(moves, budget)

    def rate_best(self, moves: list[str], asked: Collection[str], budget: Budget) -> list[Rated]:
        work = budget.work_left
        leads = self._by_stockfish(moves, min(BEST_FEW, len(moves)), budget)
        if leads and not leads.keys() >= set(asked):  # leads are comparable only within a search
            few = list(dict.fromkeys([*leads, *asked]))
            leads = self._by_stockfish(few, len(few), Budget(work))
        return _rated(leads) or super().rate_best(moves, asked, budget)

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        if len(moves) == 1:
            return moves[0]
        # The work varies a little, or its best play would always bring the same game.
        part = budget.part(self.rng.uniform(0.8, 1))
        if leads := self._by_stockfish(moves, len(moves) if blur else 1, part):
            blur *= max(leads.values()) < _WINNING
            return max(leads, key=lambda move: leads[move] + self.rng.gauss(0, blur))
        moves = [move for move in moves if not _can_mate(self._after(move))] or moves
        if budget.work_left >= _LEAST_FOR_STOCKFISH:
            return super().choose(moves, budget, blur * (self.evaluate() < tanh(_WINNING)) / 2)
        return max(moves, key=lambda move: self._at_a_glance(move) + self.rng.gauss(0, blur / 2))

    def _after(self, move: str) -> Position:
        return self.game.position.after(self.game.moves[move])

    def _at_a_glance(self, move: str) -> float:
        """With too little work for a search, it still sees what can be taken at once."""
        later = self._after(move)
        loss = max((gain(later.board, m) for m in later.board.generate_legal_captures()), default=0)
        return -self.rules.glance(later)[0] - max(loss, 0) / LEAD

    def _by_stockfish(self, moves: list[str], most: int, budget: Budget) -> dict[str, float]:
        if budget.work_left >= _LEAST_FOR_STOCKFISH:
            spelled = {self.game.moves[move].uci(): move for move in moves}
            with suppress(ProgramFailed):
                found = _stockfish.leads(self.game.position, spelled, most, budget)
                return {spelled[move]: lead for move, lead in found.items()}
        return {}


def _can_mate(position: Position) -> bool:
    board = position.board
    checks = (move for move in list(board.legal_moves) if board.gives_check(move))
    return any(position.after(move).ending() is Ending.CHECKMATE for move in checks)
