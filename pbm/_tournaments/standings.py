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


def tally(
    names: Sequence[str], fixtures: Sequence[Fixture], *, unplayed_rounds: bool = False
) -> list[Standing]:
    """In the order of `names`. A game is worth 1 point, shared out over one's opponents in it.

    `unplayed_rounds` is for a tournament in which everyone has one fixture a round.
    """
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
                    score = _POINTS[result] * share
                    scores.append((fixture, rows[name], rows[opponent], score, share))
    for _, row, _, score, _ in scores:
        row.points += score
    worth = {row.name: row.points for row in rows.values()}
    if unplayed_rounds:
        for row in rows.values():
            worth[row.name] += _count_unplayed_rounds(row, fixtures)
    for fixture, row, other, score, share in scores:
        if not (unplayed_rounds and fixture.no_show):
            row.sonneborn_berger += worth[other.name] * score
            row.buchholz += worth[other.name] * share
    for row in rows.values():
        row.points, row.buchholz = _exact(row.points), _exact(row.buchholz)
        row.sonneborn_berger = _exact(row.sonneborn_berger)
    for _, row, other, score, _ in scores:
        if (row.points, row.sonneborn_berger) == (other.points, other.sonneborn_berger):
            row.direct += score
    return [replace(row, direct=_exact(row.direct)) for row in rows.values()]


def _count_unplayed_rounds(row: Standing, fixtures: Sequence[Fixture]) -> float:
    """Article 16 of FIDE's tie-break rules of September 2023.

    Each round that the entry did not play counts as a game against somebody with its own points.
    Returns what its opponents may add to those points: a draw for each round since it dropped out.
    """
    own = {fixture.round: fixture for fixture in fixtures if row.name in fixture.entries}
    rounds = max((fixture.round for fixture in fixtures), default=0)
    for fixture in map(own.get, range(1, rounds + 1)):
        if not (fixture and (fixture.in_play or fixture.places) and not fixture.no_show):
            won = fixture and (fixture.kind is Kind.BYE or fixture.no_show not in ("", row.name))
            row.buchholz += row.points
            row.sonneborn_berger += row.points * bool(won)
    present = max((n for n, fixture in own.items() if fixture.no_show != row.name), default=0)
    return (rounds - present) * _POINTS[Mark.DRAW]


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
