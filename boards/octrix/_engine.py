"""Octrix for two. The card is chosen at random by the equilibrium, so it is unpredictable."""

from contextlib import suppress
from itertools import takewhile
from math import tanh
from operator import mul
from random import Random

from pbm.boards.engine import Budget, Engine, Rated, Spent
from pbm.boards.octrix._cards import NAMES, is_red
from pbm.boards.octrix._estimates import luck
from pbm.boards.octrix._game import Octrix
from pbm.boards.octrix._matrix import solve
from pbm.boards.octrix._solver import Points, Solver, tricks_of

#: With so few cards in hand, the round is solved whatever the budget.
ALWAYS_EXACT = 3
_SURE = 1 - 1e-9


class OctrixEngine(Engine):
    def __init__(self, game: Octrix, side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        match, current = game._match, game._match.current
        assert current
        (rival,) = set(current.sides) - {side}
        self._target, self._high = match.target, current.high
        hand = current.hand(side)
        cards = sorted(hand + current.hand(rival))
        self._layout = "".join(("br" if card in hand else "BR")[is_red(card)] for card in cards)
        self._ours = {NAMES[card]: cards.index(card) for card in hand}
        self._theirs = [cards.index(card) for card in current.hand(rival)]
        takers = [trick.taker for trick in reversed(current.tricks)]
        run = len(list(takewhile(lambda taker: taker == takers[0], takers)))
        self._run = run if takers[:1] == [side] else -run
        ours, theirs = (match.totals[(each,)] + current.points((each,)) for each in (side, rival))
        self._points = ours, theirs

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        gains, _ = self._gains(moves, budget)
        if blur:
            errors = [self.rng.gauss(0, blur) for _ in moves]
            gains = [[gain + by for gain in row] for row, by in zip(gains, errors, strict=True)]
        solution = solve(gains)
        if solution.value <= -_SURE and not blur:
            # Every card loses to best play, so choose the one that gains most from a mistake.
            return max(zip(map(sum, gains), moves, strict=True))[1]
        return self.rng.choices(moves, solution.rows)[0]

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        """Against the rival's best mix. Of equal cards, the one to play most often is first."""
        gains, exact = self._gains(moves, budget)
        solution, rated = solve(gains), []
        for move, row, share in zip(moves, gains, solution.rows, strict=True):
            if exact and (min(row) >= _SURE or max(row) <= -_SURE):
                rated.append((Rated(move, float(round(row[0])), proven=True), share))
            else:
                value = sum(map(mul, row, solution.columns))
                value = value if exact else tanh(value)
                rated.append((Rated(move, round(0.99 * value, 6)), share))
        rated.sort(key=lambda pair: (pair[0].value, pair[1]), reverse=True)
        return [each for each, _ in rated]

    def _gains(self, moves: list[str], budget: Budget) -> tuple[list[list[float]], bool]:
        """Each pair of cards' value as a lead, or else, with True, as the exact expected result."""
        tricks = tricks_of(self._layout, [self._ours[move] for move in moves], self._theirs)
        position = tricks, self._high, self._run, self._points
        cards = len(self._ours)
        if cards <= ALWAYS_EXACT:
            budget = Budget()
        leads = Solver(budget, cards - 1).gains(*position)
        with suppress(Spent):
            for guess_at in (*range(cards - 2, max(cards - 4, 3), -1), 0):
                leads = Solver(budget, guess_at).gains(*position)
            if self._may_end():
                return Solver(budget, stakes=self._stakes).gains(*position), True
        ours, theirs = self._points
        swing = luck(self._target, self._points)
        return [[(ours - theirs + lead) / swing for lead in row] for row in leads], False

    def _may_end(self) -> bool:
        """Whether this round can reach the target, so that points no longer count alike."""
        runs = max(self._run, 0), max(-self._run, 0)
        return any(
            points + (run + len(self._ours)) ** 2 - run**2 >= self._target
            for points, run in zip(self._points, runs, strict=True)
        )

    def _stakes(self, points: Points) -> float:
        lead = points[0] - points[1]
        if lead and max(points) >= self._target:
            return 1.0 if lead > 0 else -1.0
        return 0.99 * tanh(lead / luck(self._target, points))
