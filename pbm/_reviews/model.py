"""A hint and a review as plain data. A value runs from -1 (lost) to 1 (won)."""

import json
from collections.abc import Sequence
from dataclasses import astuple
from enum import StrEnum
from typing import NamedTuple

from pbm._frozen import frozen

#: A search gives this much or more to a win of which it has not tried every last defence.
ALL_BUT_SURE = 0.985


class Hint(NamedTuple):
    #: In canonical spelling, or "" if the search failed.
    move: str
    #: A sentence about the move that does not name it.
    why: str


class Kind(StrEnum):
    #: The better move would have won by force, and the one that was played did not.
    MISSED_WIN = "missed win"
    #: The move lost by force, and the better one did not.
    LOSING_MOVE = "losing move"
    MISTAKE = "mistake"


@frozen
class Point:
    """How the game stood after so many events."""

    events: int
    turns: int
    #: One for each team.
    values: Sequence[float]


@frozen
class TurningPoint:
    kind: Kind
    turn: int
    side: str
    #: Who played that side at the time.
    name: str
    #: "" if the game was given up with a win at hand.
    played: str
    better: str
    #: The rival's winning reply to what was played, or "".
    punishment: str
    #: What the played move and the better one were worth, by what the mover could know.
    played_value: float
    better_value: float
    #: How many events lead to the position before the turn, and to the one after it.
    before: int
    after: int
    #: The position before the turn, as the mover saw it. They are kept so that no letter replays.
    diagram: str
    picture: str
    #: A game against the house can start from that position.
    can_start_here: bool
    #: Of the move, in a game that numbers its own.
    number: int | None = None
    #: How a forced win goes on after the better move, and after the punishment.
    after_better: Sequence[str] = ()
    after_punishment: Sequence[str] = ()


@frozen
class Review:
    sides: Sequence[str]
    #: The sides of each team, and the names of those who played them at the end.
    teams: Sequence[Sequence[str]]
    names: Sequence[str]
    points: Sequence[Point]
    #: In the order of play.
    turning_points: Sequence[TurningPoint]
    #: The other moves at which the graph falls steeply. Only the site shows them.
    other_faults: Sequence[TurningPoint] = ()

    def team_of(self, side: str) -> int:
        return next(number for number, team in enumerate(self.teams) if side in team)


def to_json(review: Review) -> str:
    return json.dumps(astuple(review), separators=(",", ":"))


def from_json(stored: str) -> Review:
    sides, teams, names, points, *faults = json.loads(stored)
    return Review(
        sides,
        teams,
        names,
        [Point(*point) for point in points],
        *([TurningPoint(Kind(kind), *rest) for kind, *rest in each] for each in faults),
    )
