"""How likely each result of a game is, with no cube: by a small neural network, or by the race.

benchmarks/backgammon_training.c made the weights, and must be given the same inputs.
"""

from functools import cache, lru_cache
from importlib.resources import files
from math import ceil, erf, exp, sqrt
from operator import mul
from typing import NamedTuple

from pbm.boards.backgammon._board import (
    BAR,
    CHECKERS,
    HOME,
    OFF,
    ROLLS,
    Board,
    Side,
    pips,
    plays,
    rearmost,
    side_of,
)

_PER_SIDE, _OUTPUTS = 99, 5
_ROWS = [
    [int(weight) / 1000 for weight in line.split()]
    for line in files(__package__).joinpath("weights.txt").read_text("ascii").splitlines()
]
*_INPUTS, _BIAS = _ROWS[:-_OUTPUTS]
#: A bear-off of so few pips is worked out roll by roll.
_EXACT_PIPS = 14
_AVERAGE_ROLL = 49 / 6


class Chances(NamedTuple):
    """Each includes the greater wins, or the greater losses."""

    win: float
    gammon: float = 0
    backgammon: float = 0
    lose_gammon: float = 0
    lose_backgammon: float = 0

    def turned(self) -> "Chances":
        return Chances(1 - self.win, *self[3:], *self[1:3])


@lru_cache(maxsize=4096)
def chances(board: Board) -> Chances:
    """For the side that is about to roll."""
    own, other = board
    if size := board.turned().win():
        return Chances(0, 0, 0, size > 1, size > 2)
    is_race = board.is_race()
    if is_race and own[OFF] and other[OFF]:
        return Chances(_race(own, other))
    win, *greater = _outputs(board)
    win = _race(own, other) if is_race else win
    return Chances(
        win,
        *_possible(win, greater[:2], other, is_race),
        *_possible(1 - win, greater[2:], own, is_race),
    )


def _possible(win: float, guessed: list[float], loser: Side, is_race: bool) -> tuple[float, float]:
    gammon = 0 if loser[OFF] else min(win, guessed[0])
    return gammon, 0 if is_race and rearmost(loser) < BAR - HOME else min(gammon, guessed[1])


def _outputs(board: Board) -> list[float]:
    sums = map(sum, zip(_BIAS, _half(0, board.own), _half(1, board.other), strict=True))
    hidden = [each / (1 + abs(each)) for each in sums] + [1]
    return [1 / (1 + exp(-sum(map(mul, row, hidden)))) for row in _ROWS[-_OUTPUTS:]]


@lru_cache(maxsize=1024)
def _half(which: int, side: Side) -> list[float]:
    """What one side's checkers add to each hidden unit. Most plays leave the other's alone."""
    rows = [_row(which, place, count) for place, count in enumerate(side) if count]
    rows.append(_scaled(which * _PER_SIDE + 98, (pips(side) - 100) / 50))
    return list(map(sum, zip(*rows, strict=True)))


@cache
def _row(which: int, place: int, count: int) -> list[float]:
    base = which * _PER_SIDE
    if place in (OFF, BAR):
        return _scaled(base + 96, count / 2) if place == BAR else _scaled(base + 97, count / 5)
    base += 4 * (place - 1)
    spares = _scaled(base + 3, max(count - 3, 0) / 2)
    return list(map(sum, zip(_INPUTS[base + min(count, 3) - 1], spares, strict=True)))


@cache
def _scaled(number: int, size: float) -> list[float]:
    return [size * weight for weight in _INPUTS[number]]


def _race(own: Side, other: Side) -> float:
    if _is_nearly_off(own) and _is_nearly_off(other):
        theirs = _rolls_needed(other)
        return min(1, sum(share * sum(theirs[n:]) for n, share in enumerate(_rolls_needed(own))))
    (mine, my_spread), (their, their_spread) = _estimate(own), _estimate(other)
    return (1 + erf((their - mine + 0.5) / sqrt(2 * (my_spread + their_spread)))) / 2


def _is_nearly_off(side: Side) -> bool:
    return rearmost(side) <= HOME and pips(side) <= _EXACT_PIPS


@cache
def _rolls_needed(side: Side) -> list[float]:
    """The chance that it takes 0, 1, 2... rolls to bear off."""
    shares = [float(side[OFF] == CHECKERS)] + [0.0] * ceil(_EXACT_PIPS / 2)
    for roll, ways in ROLLS.items() if side[OFF] < CHECKERS else ():
        ends = [_rolls_needed(end.own) for end in plays(Board(side, side_of({})), roll)]
        best = min(ends, key=lambda end: sum(n * share for n, share in enumerate(end)))
        shares[1:] = [old + new * ways / 36 for old, new in zip(shares[1:], best, strict=False)]
    return shares


def _estimate(side: Side) -> tuple[float, float]:
    """The mean and the variance of the rolls that it takes to bear off.

    Pips are wasted by checkers that are deep in the home, and by any that are yet to come in.
    With many checkers on low points, only their number matters.
    """
    left = CHECKERS - side[OFF]
    wasted = 4.7 + 1.6 * side[1] + 0.9 * side[2] + 0.45 * side[3] + 0.12 * left
    wasted += 0.5 * sum(side[HOME + 1 :]) - 0.3 * sum(map(bool, side[4 : HOME + 1]))
    by_pips, by_checkers = pips(side) + wasted, 7 * ceil(left / 2) + 1
    rolls = (by_pips**24 + by_checkers**24) ** (1 / 24) / _AVERAGE_ROLL
    return rolls, rolls * min(0.25, 0.06 + 0.035 * pips(side) / left)
