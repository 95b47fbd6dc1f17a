"""Results, and the order that they put a tournament's entries in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import permutations

from pbm._tournaments.fixtures import Fixture, Kind


class Mark(StrEnum):
    """How one game went for one entry, against one other."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    IN_PLAY = "*"
    NO_RESULT = "-"


_POINTS = {Mark.WIN: 1.0, Mark.DRAW: 0.5, Mark.LOSS: 0.0}


@dataclass
class Standing:
    name: str
    place: int = 0
    points: float = 0.0
    sonneborn_berger: float = 0.0
    #: The points of the opponents.
    buchholz: float = 0.0
    #: The points won from those who are level in points and in Sonneborn-Berger.
    direct: float = 0.0
    wins: int = 0
    #: Games with a result.
    played: int = 0
    #: For each opponent's name, a mark and a board number for each game. A walkover has no board.
    games: dict[str, list[tuple[Mark, int | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )


def mark(fixture: Fixture, entry: str, opponent: str) -> Mark:
    if not fixture.places:
        return Mark.IN_PLAY if fixture.in_play else Mark.NO_RESULT
    own, other = fixture.place_of(entry), fixture.place_of(opponent)
    return Mark.WIN if own < other else Mark.DRAW if own == other else Mark.LOSS


def tally(names: Sequence[str], fixtures: Iterable[Fixture]) -> list[Standing]:
    """In the order of `names`. A game is worth 1 point, shared out over one's opponents in it."""
    rows = {name: Standing(name) for name in names}
    scores = []
    for fixture in fixtures:
        for name in fixture.entries:
            rows[name].points += fixture.kind is Kind.BYE
            if fixture.places:
                rows[name].played += fixture.kind is Kind.GAME
                rows[name].wins += fixture.place_of(name) == 1 == fixture.places.count(1)
        if fixture.kind in (Kind.GAME, Kind.WALKOVER):
            for name, opponent in permutations(fixture.entries, 2):
                result, share = mark(fixture, name, opponent), 1 / (len(fixture.entries) - 1)
                rows[name].games[opponent].append((result, fixture.board))
                if result in _POINTS:
                    scores.append((rows[name], rows[opponent], _POINTS[result] * share, share))
    for row, _, score, _ in scores:
        row.points += score
    for row, other, score, share in scores:
        row.sonneborn_berger += other.points * score
        row.buchholz += other.points * share
    for row in rows.values():
        row.points, row.buchholz = _exact(row.points), _exact(row.buchholz)
        row.sonneborn_berger = _exact(row.sonneborn_berger)
    for row, other, score, _ in scores:
        if (row.points, row.sonneborn_berger) == (other.points, other.sonneborn_berger):
            row.direct += score
    return [replace(row, direct=_exact(row.direct)) for row in rows.values()]


def _exact(points: float) -> float:
    """So that thirds add up alike in any order."""
    return round(points, 6)


def ranked(
    rows: Iterable[Standing], merit: Callable[[Standing], tuple[float, ...]]
) -> list[Standing]:
    """The best first. Those of equal merit share a place, and keep their order."""
    best_first = sorted(rows, key=merit, reverse=True)
    merits = list(map(merit, best_first))
    return [replace(row, place=merits.index(merit(row)) + 1) for row in best_first]
