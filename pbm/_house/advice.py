"""What the house makes of each move in a position, for hints and reviews."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from math import inf
from random import Random
from statistics import fmean
from typing import NamedTuple

from pbm._house.search_alphabeta import AlphaBeta
from pbm._house.search_playouts import Node, Playouts, Tally
from pbm._house.search_steps import LOST, WON, Deadline, OutOfTime, promising, result, team_of
from pbm._house.search_tactics import Tactics
from pbm.boards import Game, SecretGame

#: About what a small server does in a second, in the games that are built in.
WORK_PER_SECOND = 100_000


class Rated(NamedTuple):
    move: str
    value: float
    proven: bool = False


class _Work(Deadline):
    def __init__(self, work: float) -> None:
        self._left = work

    def check(self) -> None:
        self._left -= 6
        if self._left < 0:
            raise OutOfTime


def rate_moves(
    game: Game, side: str, work: int, rng: Random, include: Iterable[str] = ()
) -> list[Rated]:
    """The moves worth a look, and those in `include`, best first for `side`."""
    moves = list(dict.fromkeys([*include, *promising(game, side)]))
    if isinstance(game, SecretGame):
        guesses = [_rate(game.guess(side, rng), side, work // 8, rng, moves) for _ in range(8)]
        rated = [
            Rated(each[0].move, fmean(r.value for r in each)) for each in zip(*guesses, strict=True)
        ]
    else:
        rated = _rate(game, side, work, rng, moves)
    return sorted(rated, key=lambda each: -each.value)


def _rate(game: Game, side: str, work: int, rng: Random, moves: list[str]) -> list[Rated]:
    if game.to_move() == (side,) and game.evaluate(side) is not None:
        search = AlphaBeta(game, side, rng, _Work(inf))
        values = [search._try(move, 0, -inf) for move in moves]
        search._deadline = _Work(work)
        with suppress(OutOfTime):
            for depth in range(1, 20):
                values = [search._try(move, depth, -inf) for move in moves]
        sure = not search._saw_chance
        return [
            Rated(move, max(-1, min(1, value)), sure and abs(value) > 1)
            for move, value in zip(moves, values, strict=True)
        ]
    playouts, tally = Playouts(game, side, rng, _Work(work)), Tally(moves, rng)
    root = Node({side: tally})
    with suppress(OutOfTime):
        for _ in count():
            playouts._grow(root)
    tactics, team, rated = Tactics(game, side, rng), team_of(game, side), []
    for move in moves:
        ends = {result(end, team) for end in tactics._outcomes(move, _Work(inf))}
        if ends in ({WON}, {LOST}):
            rated.append(Rated(move, WON if WON in ends else LOST, True))
        else:
            rated.append(Rated(move, max(-0.99, tally.mean(move))))
    return rated
