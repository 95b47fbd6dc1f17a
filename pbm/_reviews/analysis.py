"""Working out a review. This is slow, and runs in a worker process.

Every move gets a quick look, and the few at which the game seems to turn get a long one. A move is
compared only with the others of the same position, so what chance or a face-down move then made of
it is neither praised nor blamed.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import fmean

from pbm._house.advice import Rated, rate_moves
from pbm._house.search_steps import LOST, WON, after, result, team_of
from pbm._records.model import Act, Event
from pbm._records.position import Position, position_after
from pbm._records.setup import Setup
from pbm._records.steps import Step
from pbm._reviews.model import Kind, Point, Review, TurningPoint
from pbm._views.positions import picture_name
from pbm.boards import CHANCE

MOST_TURNING_POINTS = 3
#: All the quick looks together take the work of so many long ones.
QUICK_LOOKS_COST = 8
MOST_LONG_LOOKS = 12
MOST_ESCAPES = 3
#: A move that gives up less than this, of the 2 between won and lost, is a matter of taste.
LEAST_LOSS = 0.1
HOPELESS = -0.8


@dataclass(eq=False)
class _Choice:
    """One side's move in one turn."""

    turn: int
    position: Position
    side: str
    #: None if the game ended before the move was made.
    move: str | None
    #: The choice that this move led straight to, with nothing left to chance or to a third team.
    answer: "_Choice | None" = None
    #: Best first.
    rated: list[Rated] = field(default_factory=list)
    had_long_look: bool = False

    def look(self, work: int) -> None:
        include = [self.move] if self.move else []
        self.rated = rate_moves(self.position.game, self.side, work, Random(self.turn), include)

    def prove(self, move: str, next_side: str, value: float) -> None:
        """After `move`, the game is sure to have this value for the side that moves next."""
        allied = next_side in team_of(self.position.game, self.side)
        proof = Rated(move, value if allied else -value, proven=True)
        rated = [proof, *(each for each in self.rated if each.move != move)]
        self.rated = sorted(rated, key=_merit, reverse=True)

    @property
    def best(self) -> Rated:
        return self.rated[0]

    @property
    def played(self) -> Rated:
        return next((each for each in self.rated if each.move == self.move), self.best)

    @property
    def loss(self) -> float:
        return self.best.value - self.played.value

    @property
    def kind(self) -> Kind | None:
        best, played = self.best, self.played
        if _is_sure(best, WON):
            return None if _is_sure(played, WON) else Kind.MISSED_WIN
        if _is_sure(played, LOST):
            return None if _is_sure(best, LOST) else Kind.LOSING_MOVE
        return Kind.MISTAKE if self.loss >= LEAST_LOSS else None


def review(setup: Setup, events: Sequence[Event], given_turns: int, work: int) -> Review:
    """The first `given_turns` were not these players' choice. `work` is that of one long look."""
    end = position_after(setup, events)
    teams, turns = end.game.teams(), _turns(end)
    choices = [choice for turn in turns for choice in turn]
    for choice in choices:
        choice.look(min(work // 2, QUICK_LOOKS_COST * work // len(choices)))
    # Where the second player may swap, a first move is meant to be no better than even.
    excused = max(given_turns, setup.has("swap"))
    judged = [choice for choice in choices if choice.turn > excused and choice.move]
    _carry_proofs_back(choices)
    for _ in range(MOST_LONG_LOOKS):
        if not (suspect := _next_suspect(judged, choices)):
            break
        suspect.look(work)
        suspect.had_long_look = True
        _carry_proofs_back(choices)
        _try_escapes(suspect, work // 2)
        _carry_proofs_back(choices)
    return Review(
        end.game.sides,
        teams,
        [" and ".join(end.names[side] for side in team) for team in teams],
        list(_points(turns, end)),
        list(_turning_points(judged)),
    )


def _turns(end: Position) -> list[list[_Choice]]:
    """Those that still stand after take-backs, and the one that a resignation left unplayed."""
    turns: list[list[_Choice]] = []
    foreseeable = len(end.game.teams()) <= 2 and not end.setup.has_secrets
    leading: _Choice | None = None
    for step in end.steps:
        if step.is_turn:
            position = end.after_turn(len(turns))
            turns.append([_Choice(position.turn, position, e.side, e.text) for e in step.events])
        if step.is_turn and len(step.events) == 1 and foreseeable:
            if leading:
                leading.answer = turns[-1][0]
            leading = turns[-1][0]
        elif not _leaves_game_as_it_is(step, end):
            leading = None
    if unplayed := [_Choice(end.turn, end, s, None) for s in end.game.to_move() if s != CHANCE]:
        turns.append(unplayed)
        if leading and len(unplayed) == 1:
            leading.answer = unplayed[0]
    return turns


def _leaves_game_as_it_is(step: Step, end: Position) -> bool:
    """With more than two sides, an act may have been that one of them left."""
    return step.is_only_a_note or (step.act is not None and len(end.game.sides) == 2)


def _is_sure(rated: Rated, value: float) -> bool:
    return rated.proven and rated.value == value


def _carry_proofs_back(choices: Sequence[_Choice]) -> None:
    """A forced result that shows only later was forced already, however far off it lay."""
    for choice in reversed(choices):
        if choice.move and (answer := choice.answer) and answer.best.proven:
            choice.prove(choice.move, answer.side, answer.best.value)


def _try_escapes(choice: _Choice, work: int) -> None:
    """If it took hindsight to see that a move lost, the "better" ones get as close a look."""
    for _ in range(MOST_ESCAPES):
        if not (choice.answer and choice.kind is Kind.LOSING_MOVE):
            return
        then = after(choice.position.game, {choice.side: choice.best.move})
        if len(movers := then.to_move()) != 1 or CHANCE in movers:
            return
        reply = rate_moves(then, movers[0], work, Random(choice.turn))[0]
        if not reply.proven:
            return
        choice.prove(choice.best.move, movers[0], reply.value)


def _merit(rated: Rated) -> tuple[float, float]:
    return rated.value, rated.value * rated.proven


def _next_suspect(judged: Sequence[_Choice], choices: Sequence[_Choice]) -> _Choice | None:
    """Where a long look is likeliest to find a turning point.

    A quick look misses a deep mistake, which then shows as a fall by that side's next move.
    """
    falls, later = {}, dict[str, _Choice]()
    for choice in reversed(choices):
        falls[choice] = choice.best.value - later.get(choice.side, choice).best.value
        later[choice.side] = choice

    if (fatal := _fatal_move(judged)) and not fatal.had_long_look:
        return fatal

    def suspicion(choice: _Choice) -> float:
        return max(choice.loss, falls[choice] / 2) + LEAST_LOSS * (choice.kind is not None)

    open_ones = (c for c in reversed(judged) if not c.had_long_look and len(c.rated) > 1)
    return max((c for c in open_ones if suspicion(c) > LEAST_LOSS / 4), key=suspicion, default=None)


def _fatal_move(choices: Sequence[_Choice]) -> _Choice | None:
    """The last that turned a position which still had hope into a lost one."""
    fatal = (c for c in choices if _is_sure(c.played, LOST) and c.best.value > HOPELESS)
    return max(fatal, key=lambda choice: choice.turn, default=None)


def _turning_points(judged: Sequence[_Choice]) -> Iterator[TurningPoint]:
    """The move that lost the game, the worst missed win, and then the greatest losses."""
    faults = [choice for choice in reversed(judged) if choice.kind and choice.had_long_look]
    faults.sort(key=lambda choice: -choice.loss)
    fatal = _fatal_move(faults)
    missed = next((choice for choice in faults if choice.kind is Kind.MISSED_WIN), None)
    faults.sort(key=lambda choice: choice not in (fatal, missed))
    for choice in sorted(faults[:MOST_TURNING_POINTS], key=lambda choice: choice.turn):
        position, played, best = choice.position.seen_by(choice.side), choice.played, choice.best
        yield TurningPoint(
            kind=choice.kind or Kind.MISTAKE,
            turn=choice.turn,
            side=choice.side,
            name=position.names[choice.side],
            played=played.move,
            better=best.move,
            played_value=round(played.value, 3),
            better_value=round(best.value, 3),
            before=position.event_count,
            after=position.event_count + len(position.to_move),
            diagram=position.game.diagram(position.view),
            picture=picture_name(position, ()),
            can_start_here=len(position.sides) > 1 and not _has_been_left(position),
        )


def _has_been_left(position: Position) -> bool:
    return any(step.act in (Act.RESIGN, Act.FORFEIT) for step in position.steps)


def _points(turns: Sequence[Sequence[_Choice]], end: Position) -> Iterator[Point]:
    """A game that was given up ends where it stood, whatever its result."""
    teams = end.game.teams()
    values = [0.0] * len(teams)
    for turn in turns:
        values = _values(turn, teams, values)
        yield Point(turn[0].position.event_count, turn[0].turn - 1, values)
    if turns[-1][0].move:
        ended = [result(end.game, frozenset(team)) for team in teams]
        values = [old if new is None else new for old, new in zip(values, ended, strict=True)]
        yield Point(end.event_count, end.turn - 1, values)


def _values(
    turn: Sequence[_Choice], teams: Sequence[Sequence[str]], before: Sequence[float]
) -> list[float]:
    """Among three or more teams, one that is not to move stays where it was."""
    if len(teams) == 2:
        lead = round(fmean(c.best.value * (1 if c.side in teams[0] else -1) for c in turn), 3)
        return [lead, -lead]
    values = []
    for team, old in zip(teams, before, strict=True):
        own = [choice.best.value for choice in turn if choice.side in team]
        out = set(team).isdisjoint(turn[0].position.game.still_in())
        values.append(LOST if out else round(fmean(own), 3) if own else old)
    return values
