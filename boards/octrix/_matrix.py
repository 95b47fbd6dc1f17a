"""The solution of a zero-sum game in which two players choose once, at the same time."""

from collections.abc import Sequence
from typing import NamedTuple

_TINY = 1e-9


class Solution(NamedTuple):
    #: What the player of the rows gains on average.
    value: float
    #: How often each row, and each column, is to be chosen.
    rows: list[float]
    columns: list[float]


def value_of(gains: Sequence[Sequence[float]]) -> float:
    assured = max(map(min, gains))
    if assured >= min(map(max, zip(*gains, strict=True))) - _TINY:
        return assured  # neither needs to mix
    return solve(gains).value


def solve(gains: Sequence[Sequence[float]]) -> Solution:
    """By the simplex method, with Bland's rule so that it cannot cycle."""
    height, width = len(gains), len(gains[0])
    shift = 1 - min(map(min, gains))
    table = [[gain + shift for gain in row] + [1.0] for row in gains] + [[-1.0] * width + [0.0]]
    # The game's columns are numbered from 0, and its rows after them.
    across, down = list(range(width)), list(range(width, width + height))
    while entering := [(across[c], c) for c in range(width) if table[-1][c] < -_TINY]:
        _, c = min(entering)
        _, _, r = min(
            (table[r][-1] / table[r][c], down[r], r) for r in range(height) if table[r][c] > _TINY
        )
        pivot, table[r][c] = table[r][c], 1.0
        lead = table[r] = [entry / pivot for entry in table[r]]
        for n, row in enumerate(table):
            if n != r and (factor := row[c]):
                row[c] = 0.0
                table[n] = [entry - factor * by for entry, by in zip(row, lead, strict=True)]
        across[c], down[r] = down[r], across[c]
    total = table[-1][-1]
    prices = dict(zip(across, table[-1], strict=False))
    amounts = dict(zip(down, (row[-1] for row in table), strict=False))
    return Solution(
        1 / total - shift,
        [max(prices.get(width + r, 0.0), 0.0) / total for r in range(height)],
        [max(amounts.get(c, 0.0), 0.0) / total for c in range(width)],
    )
