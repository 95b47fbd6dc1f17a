"""Seating a round at tables of three or more, so that few meet who have met before."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from random import Random

from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats import seats

#: The search starts afresh this often in a club of 24, and less often in a larger one.
_TRIES = 6
#: To meet again is worse than any difference in points.
_REPEAT = 10_000


def table_sizes(count: int, allowed: Sequence[int]) -> list[int]:
    """As few tables as seat the most entries, and as alike as they can be."""
    for seated in range(count, 1, -1):
        tables = -(-seated // allowed[-1])
        sizes = even_split(seated, tables)
        if set(sizes) <= set(allowed):
            return sizes
    return []


def even_split(count: int, parts: int) -> list[int]:
    return [count // parts + (part < count % parts) for part in range(parts)]


def seat_round(
    number: int,
    entries: Sequence[str],
    allowed: Sequence[int],
    before: Sequence[Fixture],
    points: Mapping[str, float],
) -> list[Fixture]:
    """Those with like `points` sit together.

    Byes go to the last of `entries` who have had the fewest.
    """
    if not (sizes := table_sizes(len(entries), allowed)):
        return []
    byes = Counter(entry for f in before if f.kind is Kind.BYE for entry in f.entries)
    in_line = sorted(entries, key=lambda entry: (byes[entry], -entries.index(entry)))
    resting = in_line[: len(entries) - sum(sizes)]
    games = [fixture.entries for fixture in before if fixture.kind is Kind.GAME]
    met = Counter(pair for game in games for pair in permutations(game, 2))
    cost = {
        one: {
            other: _REPEAT * met[one, other] ** 2
            + round(6 * abs(points.get(one, 0) - points.get(other, 0)))
            for other in entries
        }
        for one in entries
    }
    order, tries = [entry for entry in entries if entry not in resting], []
    shuffler = Random(number)
    for _ in range(min(_TRIES, 1 + _TRIES * 24**2 // len(entries) ** 2)):
        rest = iter(order)
        tries.append(_improved([[next(rest) for _ in range(size)] for size in sizes], cost))
        shuffler.shuffle(order)
    best = min(tries, key=lambda ts: sum(cost[a][b] for t in ts for a, b in combinations(t, 2)))
    return [
        *(Fixture(_in_turn(table, games), number) for table in best),
        *(Fixture((entry,), number, Kind.BYE) for entry in resting),
    ]


def _improved(tables: list[list[str]], cost: Mapping[str, Mapping[str, int]]) -> list[list[str]]:
    """Exchange two entries for as long as that helps."""

    def fit(entry: str, table: list[str], without: str) -> int:
        return sum(map(cost[entry].__getitem__, table)) - cost[entry][without]

    changed = True
    while changed:
        changed = False
        for here, there in combinations(tables, 2):
            for i, j in ((i, j) for i in range(len(here)) for j in range(len(there))):
                a, b = here[i], there[j]
                if fit(a, there, b) + fit(b, here, a) < fit(a, here, a) + fit(b, there, b):
                    here[i], there[j], changed = b, a, True
    return tables


def _in_turn(table: list[str], games: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """Those who have sat latest in their games so far move first."""
    lateness = {
        entry: sum(2 * game.index(entry) - len(game) + 1 for game in games if entry in game)
        for entry in table
    }
    return seats.varied(sorted(table, key=lateness.__getitem__, reverse=True), games)
