"""A game's review, laid out for its page. Places on the graph are in per cent."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from pbm._archive.site_frames import Frames
from pbm._frozen import frozen
from pbm._matches.match import Match
from pbm._records.model import Event, Record
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC
from pbm._reviews import reviews, wording
from pbm._reviews.model import Kind, Review, TurningPoint
from pbm._runtime.time_slicing import Steps, computed


@frozen
class Curve:
    name: str
    #: As an SVG polyline has them.
    points: str


@frozen
class Column:
    """The strip of the graph that leads to one position."""

    left: float
    width: float
    events: int
    #: Such as "turn 7" or "move 4", or "" at the start.
    after: str


@frozen
class LineMove:
    text: str
    #: Which of the review's own drawings shows the position after it.
    frame: int
    #: The result, if it ends the game.
    verdict: str


@frozen
class Line:
    title: str
    moves: Sequence[LineMove]


@frozen
class Mark:
    x: float
    y: float
    #: From 1 for a turning point, and 0 for any other fault.
    number: int
    point: TurningPoint
    headline: str
    explanation: str
    lines: Sequence[Line]


@frozen
class ReviewPage:
    #: With two teams there is one curve, and these are the names at the top and at the bottom.
    rivals: Sequence[str]
    curves: Sequence[Curve]
    columns: Sequence[Column]
    marks: Sequence[Mark]
    remark: str
    frames: str


def values(match: Match, viewer: str = PUBLIC, *, pictures: bool = True) -> ReviewPage | None:
    """`viewer` is the side that the drawings face."""
    if match.has_secrets or not (review := reviews.of(match)):
        return None
    steps = lay_out(review, match.record(), viewer, pictures=pictures)
    return computed(match.key("review", viewer), steps)


def lay_out(review: Review, record: Record, viewer: str, *, pictures: bool) -> Steps[ReviewPage]:
    rivals, width = review.names if len(review.teams) == 2 else [], max(review.points[-1].turns, 1)
    faults = sorted([*review.turning_points, *review.other_faults], key=lambda each: each.turn)

    def place(turns: float, value: float) -> tuple[float, float]:
        return round(100 * turns / width, 2), round(50 - 50 * value, 1)

    end, starts, wanted = Position(record.setup), {}, {fault.before for fault in faults}
    for event in record.events:
        if end.event_count in wanted:
            starts[end.event_count] = end.copy()
        end.apply(event)
        yield
    numbers = {(each.turn, each.side): n for n, each in enumerate(review.turning_points, 1)}
    curves, marks, frames = [], [], Frames(pictures=pictures)
    for team, name in enumerate(review.names[:1] if rivals else review.names):
        corners = list(_corners(review, faults, team))
        points = ("{},{}".format(*place(turns, value)) for turns, value, _ in corners)
        curves.append(Curve(name, " ".join(points)))
        for turns, value, fault in corners:
            if fault:
                lines = yield from _lines(fault, starts[fault.before], end, viewer, frames)
                number = numbers.get((fault.turn, fault.side), 0)
                words = wording.headline(fault), wording.explanation(fault)
                marks.append(Mark(*place(turns, value), number, fault, *words, lines))
    marks.sort(key=lambda mark: mark.x)
    places = [place(point.turns, 0)[0] for point in review.points]
    edges = [0.0, *(round((one + other) / 2, 2) for one, other in pairwise(places)), 100.0]
    noun = "turn" if end.setup.start().move_number() is None else "move"
    names = ["", *(f"{noun} {step.number.rstrip('.')}" for step in end.steps if step.is_turn)]
    columns = [
        Column(left, round(right - left, 2), point.events, names[point.turns])
        for point, (left, right) in zip(review.points, pairwise(edges), strict=True)
    ]
    remark = wording.CAVEAT if marks else f"{wording.NO_TURNING_POINT} {wording.CAVEAT}"
    return ReviewPage(rivals, curves, columns, marks, remark, frames.packed())


def _corners(
    review: Review, faults: Sequence[TurningPoint], team: int
) -> Iterator[tuple[float, float, TurningPoint | None]]:
    """A team's curve as turns and values, with the fault that is marked at each.

    Across a fault it runs between the two values that the words give. What chance or another's
    move made of it comes after that.
    """
    two = len(review.teams) == 2
    own = (fault for fault in faults if two or review.team_of(fault.side) == team)
    by_turn = {turn: list(same) for turn, same in groupby(own, key=lambda fault: fault.turn)}
    for point in review.points:
        coming = by_turn.get(point.turns + 1, [])
        is_last = point is review.points[-1]
        if not (coming or (point.turns in by_turn and not is_last)):
            yield point.turns, point.values[team], None
        for index, fault in enumerate(coming):
            sign = 1 if review.team_of(fault.side) == team else -1
            start = point.turns + index / len(coming)
            if fault.played:
                yield start, sign * fault.better_value, None
                yield start + 1 / len(coming), sign * fault.played_value, fault
            else:
                yield point.turns, sign * fault.better_value, fault


def _lines(
    fault: TurningPoint, start: Position, end: Position, viewer: str, frames: Frames
) -> Steps[list[Line]]:
    """Play the better move and any forced win, and add their drawings to the frames."""
    if fault.side not in start.to_move:  # an imported game ended with its card face down
        return []
    title = "The win" if fault.kind is Kind.MISSED_WIN else "Better"
    wanted = [(title, [fault.better, *fault.after_better])]
    if fault.punishment:
        wanted.append(("How it loses", [fault.played, fault.punishment, *fault.after_punishment]))
    turns = [step for step in end.steps if step.is_turn]
    together = [e for s in turns[fault.turn - 1 : fault.turn] for e in s.events]
    lines = []
    for title, texts in wanted:
        position, moves = start.copy(), []
        for index, text in enumerate(texts):
            side = position.to_move[0] if index else fault.side
            number = position.number_for(side)
            # Moves that were made at the same time stay as they were.
            others = [] if index else [event for event in together if event.side != side]
            for event in Event(side, text), *others:
                position.apply(event)
            verdict = position.verdict if position.over else ""
            frame = frames.add(position if end.setup.has_secrets else position.seen_by(viewer))
            moves.append(LineMove(f"{number} {text}", frame, verdict))
            yield
        lines.append(Line(title, moves))
    return lines
