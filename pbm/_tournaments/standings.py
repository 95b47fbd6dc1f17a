"""A tournament's results, and the order that they put its players in."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from pbm._home import Home
from pbm._matches import queries
from pbm._matches.match import Match, Seat
from pbm._records.model import Outcome
from pbm._tournaments import tournaments
from pbm._tournaments.tournaments import Tournament


class Mark(StrEnum):
    """How one game went for one player."""

    WIN = "1"
    DRAW = "="
    LOSS = "0"
    IN_PLAY = "*"
    NO_RESULT = "-"


_POINTS = {Mark.WIN: 1.0, Mark.DRAW: 0.5, Mark.LOSS: 0.0}


@dataclass(frozen=True)
class Standing:
    place: int
    name: str
    points: float
    sonneborn_berger: float
    wins: int
    #: For each opponent's name, a mark and a board number for each game.
    games: Mapping[str, list[tuple[Mark, int]]]


def standings(home: Home, tournament: Tournament) -> list[Standing]:
    """The best first. A replacement plays for whoever began in that seat."""
    names = [user.name for user in tournaments.entrants(home, tournament)]
    games: dict[str, dict[str, list[tuple[Mark, int]]]] = {n: defaultdict(list) for n in names}
    scores: dict[str, list[tuple[str, float]]] = {name: [] for name in names}
    for match in queries.of_tournament(home, tournament.id):
        pair = match.players.split()
        for seat, name, opponent in zip(match.seats, pair, pair[::-1], strict=True):
            mark = _mark(match, seat)
            games[name][opponent].append((mark, match.board))
            if mark in _POINTS:
                scores[name].append((opponent, _POINTS[mark]))
    points = {name: sum(score for _, score in scores[name]) for name in names}
    berger = {name: sum(points[who] * score for who, score in scores[name]) for name in names}
    wins = Counter(name for name in names for _, score in scores[name] if score == 1)

    def merit(name: str) -> tuple[float, ...]:
        level = (points[name], berger[name])
        direct = sum(score for who, score in scores[name] if (points[who], berger[who]) == level)
        return (*level, direct, wins[name])

    names.sort(key=merit, reverse=True)
    merits = [merit(name) for name in names]
    return [
        Standing(merits.index(mine) + 1, name, points[name], berger[name], wins[name], games[name])
        for name, mine in zip(names, merits, strict=True)
    ]


def _mark(match: Match, seat: Seat) -> Mark:
    match match.outcome:
        case Outcome.UNFINISHED:
            return Mark.IN_PLAY
        case Outcome.VOID:
            return Mark.NO_RESULT
        case Outcome.DRAWN:
            return Mark.DRAW
        case Outcome.WON | Outcome.LOST:
            return Mark.WIN if seat.place == 1 else Mark.LOSS
