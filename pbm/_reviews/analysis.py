"""Working out a review. This is slow, and runs in a worker process.

Every move gets a quick look, and the few at which the game seems to turn get a long one. A move is
compared only with the others of the same position, so what chance or a face-down move then made of
it is neither praised nor blamed.
"""

from collections.abc import Iterator, Sequence
from math import inf
from random import Random
from statistics import fmean

from pbm._house.advice import Rated, rate_moves
from pbm._house.search_steps import LOST, WON, after, result
from pbm._records.model import Act, Event
from pbm._records.position import Position, position_after
from pbm._records.setup import Setup
from pbm._reviews.choices import LEAST_LOSS, STEEP, Choice, is_sure, turns_of
from pbm._reviews.model import ALL_BUT_SURE, Kind, Point, Review, TurningPoint
from pbm._views.positions import picture_name
from pbm.boards import CHANCE, Game

#: A long look takes this share of the time that the house has for a move.
LONG_LOOK = 0.3
MOST_TURNING_POINTS = 3
#: All the quick looks together take the work of so many long ones.
QUICK_LOOKS_COST = 8
MOST_LONG_LOOKS = 12
MOST_ESCAPES = 3
LONGEST_LINE = 16
HOPELESS = -0.8


def review(setup: Setup, events: Sequence[Event], given_turns: int, work: int) -> Review:
    """The first `given_turns` were not these players' choice. `work` is that of one long look."""
    end = position_after(setup, events)
    teams, turns = end.game.teams(), turns_of(end)
    choices = [choice for turn in turns for choice in turn]
    for choice in choices:
        choice.look(min(work // 2, QUICK_LOOKS_COST * work // len(choices)))
    # Where the second player may swap, a first move is meant to be no better than even.
    excused = max(given_turns, setup.has("swap"))
    judged = [choice for choice in choices if choice.turn > excused and choice.move]
    if (unplayed := _given_up(turns[-1], end)) and unplayed.turn > excused:
        unplayed.position = _last_in_play(setup, events)
        unplayed.look(work)
        unplayed.had_long_look = True
        judged.append(unplayed)
    _carry_proofs_back(choices)
    for _ in range(MOST_LONG_LOOKS):
        if not (suspect := _next_suspect(judged, choices)):
            break
        suspect.look(work)
        suspect.had_long_look = True
        _carry_proofs_back(choices)
        _try_escapes(suspect, work // 2)
        _carry_proofs_back(choices)
    worst = _worst_faults(judged, work)
    _join_up(choices, work)
    worst = [choice for choice in worst if _is_clear_fault(choice)]
    steep = (choice for choice in judged if choice.loss >= STEEP and choice not in worst)
    others = [choice for choice in steep if choice.answer or choice.withstands_checks(work // 2)]
    return Review(
        end.game.sides,
        teams,
        [" and ".join(end.names[side] for side in team) for team in teams],
        list(_points(turns, end)),
        [_turning_point(choice, work // 2) for choice in worst],
        [_turning_point(choice, work // 8) for choice in others],
    )


def _given_up(last: Sequence[Choice], end: Position) -> Choice | None:
    """The move that one of two players never made, in a game that they then did not win."""
    if len(end.sides) != 2 or not end.ranks:
        return None
    return next((c for c in last if not c.move and c.side not in (end.winners or ())), None)


def _last_in_play(setup: Setup, events: Sequence[Event]) -> Position:
    earlier = (position_after(setup, events[:count]) for count in reversed(range(len(events))))
    return next(position for position in earlier if not position.over)


def _carry_proofs_back(choices: Sequence[Choice]) -> None:
    """Pass each proven result back to the earlier moves that led to it by force."""
    for choice in reversed(choices):
        if choice.move and (answer := choice.answer) and answer.best.proven:
            choice.revalue(choice.move, answer.side, answer.best)


def _try_escapes(choice: Choice, work: int) -> None:
    """If only later moves proved that a move lost, search its alternatives as deeply."""
    for _ in range(MOST_ESCAPES):
        if not (choice.answer and choice.kind is Kind.LOSING_MOVE):
            return
        then = after(choice.position.game, {choice.side: choice.best.move})
        if not (side := _lone_mover(then)) or not (reply := _best_move(then, side, work)).proven:
            return
        choice.revalue(choice.best.move, side, reply)


def _lone_mover(game: Game) -> str | None:
    movers = game.to_move()
    return movers[0] if len(movers) == 1 and CHANCE not in movers else None


def _best_move(game: Game, side: str, work: int) -> Rated:
    return rate_moves(game, side, work, Random(0))[0]


def _join_up(choices: Sequence[Choice], work: int) -> None:
    """Give each move the value of the position that it led to.

    Two searches never quite agree. Without this, the graph would show their difference as a rise
    or a fall that no move brought about.
    """
    for choice in choices:
        answer = choice.answer
        if answer and choice.played.proven and not (answer.best.proven or answer.had_long_look):
            answer.look(work)
    for choice in reversed(choices):
        if not (choice.move and (answer := choice.answer)):
            continue
        choice.revalue(choice.move, answer.side, answer.best)
        # The move has now been searched further than the others, which may be just as bad.
        tried = set[str]()
        while choice.loss >= STEEP and len(tried) < MOST_ESCAPES:
            then = after(choice.position.game, {choice.side: choice.best.move})
            if choice.best.proven or choice.best.move in tried or not (side := _lone_mover(then)):
                break
            tried.add(choice.best.move)
            choice.revalue(choice.best.move, side, _best_move(then, side, work // 4))


def _is_clear_fault(choice: Choice) -> bool:
    return bool(choice.kind) and (not choice.move or choice.loss > WON - ALL_BUT_SURE)


def _next_suspect(judged: Sequence[Choice], choices: Sequence[Choice]) -> Choice | None:
    """Where a long look is likeliest to find a turning point.

    A quick look misses a deep mistake, which then shows as a fall by that side's next move.
    """
    falls, later = {}, dict[str, Choice]()
    for choice in reversed(choices):
        falls[choice] = choice.best.value - later.get(choice.side, choice).best.value
        later[choice.side] = choice

    if (fatal := _fatal_move(judged)) and not fatal.had_long_look:
        return fatal

    def suspicion(choice: Choice) -> float:
        return max(choice.loss, falls[choice] / 2) + LEAST_LOSS * (choice.kind is not None)

    open_ones = (c for c in reversed(judged) if not c.had_long_look and len(c.rated) > 1)
    suspects = (c for c in open_ones if suspicion(c) > LEAST_LOSS / 4)
    return max(suspects, key=lambda c: suspicion(c) / (1 + c.is_by_house), default=None)


def _fatal_move(choices: Sequence[Choice]) -> Choice | None:
    """The last that turned a position which still had hope into a lost one."""
    fatal = (c for c in choices if is_sure(c.played, LOST) and c.best.value > HOPELESS)
    return max(fatal, key=lambda choice: choice.turn, default=None)


def _worst_faults(judged: Sequence[Choice], work: int) -> list[Choice]:
    """The move that lost the game, the worst missed win, and then the greatest losses.

    The house errs on purpose at its lower levels, so its other faults come after a person's.
    """
    faults = [choice for choice in reversed(judged) if choice.kind and choice.had_long_look]
    faults.sort(key=lambda choice: -choice.loss if choice.move else -inf)
    fatal = _fatal_move(faults)
    missed = next((c for c in faults if c.kind is Kind.MISSED_WIN and not c.is_by_house), None)
    faults.sort(key=lambda choice: (choice not in (fatal, missed), choice.is_by_house))
    worst: list[Choice] = []
    for choice in faults:
        if len(worst) == MOST_TURNING_POINTS:
            break
        # The same missed move is reported once, however many turns it was missed for.
        told = any((c.side, c.best.move) == (choice.side, choice.best.move) for c in worst)
        if not (told and choice.kind is Kind.MISTAKE) and choice.withstands_checks(work):
            worst.append(choice)
    return sorted(worst, key=lambda choice: choice.turn)


def _forced_line(choice: Choice, opening: Sequence[str], work: int) -> list[str]:
    """The best play after these moves, to the end or for as long as its result is proved."""
    game, line = choice.position.game, list[str]()
    # While the line follows the game, the proofs that were carried back along that still hold.
    known: Choice | None = choice
    while len(line) < len(opening) + LONGEST_LINE and (side := _lone_mover(game)):
        if len(line) < len(opening):
            move = opening[len(line)]
        elif known and known.best.proven:
            move = known.move if known.move and is_sure(known.best, LOST) else known.best.move
        elif (best := _best_move(game, side, work)).proven:
            move = best.move
        else:
            break
        line.append(move)
        game = after(game, {side: move})
        known = known.answer if known and known.move == move else None
    return line[len(opening) :]


def _turning_point(choice: Choice, work: int) -> TurningPoint:
    position = choice.position.seen_by(choice.side)
    wins, punished = is_sure(choice.best, WON), [choice.played.move, choice.punishment]
    return TurningPoint(
        kind=choice.kind or Kind.MISTAKE,
        turn=choice.turn,
        side=choice.side,
        name=position.names[choice.side],
        played=choice.move or "",
        better=choice.best.move,
        punishment=choice.punishment,
        played_value=round(choice.played.value, 3),
        better_value=round(choice.best.value, 3),
        before=position.event_count,
        after=position.event_count + len(position.to_move),
        diagram=position.game.diagram(position.view),
        picture=picture_name(position, ()),
        can_start_here=len(position.sides) > 1 and not _has_been_left(position),
        number=position.game.move_number(),
        after_better=_forced_line(choice, [choice.best.move], work) if wins else [],
        after_punishment=_forced_line(choice, punished, work) if choice.punishment else [],
    )


def _has_been_left(position: Position) -> bool:
    return any(step.act in (Act.RESIGN, Act.FORFEIT) for step in position.steps)


def _points(turns: Sequence[Sequence[Choice]], end: Position) -> Iterator[Point]:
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
    turn: Sequence[Choice], teams: Sequence[Sequence[str]], before: Sequence[float]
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
