"""Wins and losses in one move, looked for among the legal moves and not only the promising."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, product
from math import isclose
from random import Random
from statistics import fmean

from pbm._house.search_steps import (
    LOST,
    WON,
    after,
    promising,
    result,
    sample_chance,
    team_of,
)
from pbm.boards import CHANCE, Game, IllegalMove
from pbm.boards.engine import Budget, Spent

MOST_LEGAL = 3000
#: The most ways for the other players to move at the same time as us that are tried.
MOST_COMBINATIONS = 512


def all_moves(game: Game, side: str) -> Iterator[str]:
    """The promising moves and then the other legal ones, lazily and up to a cap."""
    seen = set()
    for move in chain(promising(game, side), islice(game.legal_moves(side), MOST_LEGAL)):
        if move not in seen:
            seen.add(move)
            yield move


class Tactics:
    def __init__(self, game: Game, side: str, rng: Random) -> None:
        self._game = game
        self._side = side
        self._team = team_of(game, side)
        self._rng = rng
        # A reply that beats one of our moves usually beats most, so it is tried first.
        self._threat: str | None = None

    def winning_move(self, budget: Budget) -> str | None:
        """A move that wins at once, whatever is played at the same time."""
        with suppress(Spent):
            for move in all_moves(self._game, self._side):
                if all(result(end, self._team) == WON for end in self._outcomes(move, budget)):
                    return move
        return None

    def safest_move(self, ranked: list[str], budget: Budget) -> str:
        """The first move that cannot lose in one, or else the one least likely to."""
        risks: dict[str, float] = {}
        for move in chain(ranked, all_moves(self._game, self._side)):
            if move in risks:
                continue
            try:
                outcomes = self._outcomes(move, budget)
                risks[move] = fmean(self._risk(position, budget) for position in outcomes)
            except Spent:
                # A move that may be safe is better than one that is sure to lose.
                if all(isclose(risk, 1) for risk in risks.values()):
                    return move
                break
            if not risks[move]:
                break
        return min(risks, key=risks.__getitem__)

    def certain_result(self, move: str) -> float | None:
        """WON or LOST, if the move brings that about at once whatever else is played with it."""
        ends = set()
        sides = self._game.to_move()
        choices = [
            [move]
            if side == self._side
            else islice(self._game.legal_moves(side), MOST_COMBINATIONS + 1)
            for side in sides
        ]
        for number, moves in enumerate(product(*choices)):
            ends.add(result(after(self._game, dict(zip(sides, moves, strict=True))), self._team))
            if ends not in ({WON}, {LOST}) or number == MOST_COMBINATIONS:
                return None
        return ends.pop()

    def _outcomes(self, move: str, budget: Budget) -> Iterator[Game]:
        """The positions that a move can lead to: one, unless others move at the same time."""
        sides = self._game.to_move()
        choices = [[move] if side == self._side else promising(self._game, side) for side in sides]
        for moves in islice(product(*choices), MOST_COMBINATIONS):
            budget.spend()
            yield after(self._game, dict(zip(sides, moves, strict=True)))

    def _risk(self, position: Game, budget: Budget) -> float:
        """The chance that we have lost, or that the next player can make us lose."""
        if position.to_move() != (CHANCE,):
            return self._is_fatal(position, budget)
        return sum(
            share * self._is_fatal(after(position, {CHANCE: event}), budget)
            for event, share in sample_chance(position, self._rng)
        )

    def _is_fatal(self, position: Game, budget: Budget) -> bool:
        if (ended := result(position, self._team)) is not None:
            return ended == LOST
        mover, *others = position.to_move()
        if others or mover == CHANCE or mover in self._team:
            return False
        for reply in self._replies(position, mover):
            budget.spend()
            if result(after(position, {mover: reply}), self._team) == LOST:
                self._threat = reply
                return True
        return False

    def _replies(self, position: Game, mover: str) -> Iterable[str]:
        replies = all_moves(position, mover)
        if self._threat:
            with suppress(IllegalMove):
                return chain([position.check(mover, self._threat)], replies)
        return replies
