"""A game's review, laid out for templates/review.html. Places on the graph are in per cent."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pbm._matches.match import Match
from pbm._reviews import reviews, wording
from pbm._reviews.model import Point, Review, TurningPoint


@dataclass(frozen=True)
class Curve:
    name: str
    #: As an SVG polyline has them.
    points: str


@dataclass(frozen=True)
class Column:
    """The strip of the graph that leads to one position."""

    left: float
    width: float
    events: int
    turns: int


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    headline: str
    explanation: str
    played: str
    before: int
    after: int


@dataclass(frozen=True)
class ReviewPage:
    #: With two teams there is one curve, and these are the names at the top and at the bottom.
    rivals: Sequence[str]
    curves: Sequence[Curve]
    columns: Sequence[Column]
    marks: Sequence[Mark]
    remark: str


def values(match: Match) -> ReviewPage | None:
    review = reviews.of(match)
    return lay_out(review) if review else None


def lay_out(review: Review) -> ReviewPage:
    rivals = review.names if len(review.teams) == 2 else []
    curves = [
        Curve(name, " ".join(f"{_x(review, p)},{_y(p.values[team])}" for p in review.points))
        for team, name in enumerate(review.names[:1] if rivals else review.names)
    ]
    places = [_x(review, point) for point in review.points]
    edges = [0.0, *(round((one + other) / 2, 2) for one, other in pairwise(places)), 100.0]
    columns = [
        Column(left, round(right - left, 2), point.events, point.turns)
        for point, (left, right) in zip(review.points, pairwise(edges), strict=True)
    ]
    marks = [_mark(review, point) for point in review.turning_points]
    remark = wording.CAVEAT if marks else f"{wording.NO_TURNING_POINT} {wording.CAVEAT}"
    return ReviewPage(rivals, curves, columns, marks, remark)


def _mark(review: Review, move: TurningPoint) -> Mark:
    point = next((each for each in review.points if each.turns >= move.turn), review.points[-1])
    value = point.values[0 if len(review.teams) == 2 else review.team_of(move.side)]
    words = wording.headline(move), wording.explanation(move)
    return Mark(_x(review, point), _y(value), *words, move.played, move.before, move.after)


def _x(review: Review, point: Point) -> float:
    return round(100 * point.turns / max(review.points[-1].turns, 1), 2)


def _y(value: float) -> float:
    return round(50 - 50 * value, 1)
