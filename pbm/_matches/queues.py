"""Moves that wait for their turn. They are secret until played."""

import json
from dataclasses import asdict

from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._matches.change import Action, Change
from pbm._matches.facts import DropReason, Line, QueueDropped, QueueEdited
from pbm._matches.match import Seat
from pbm._matches.refusals import QueueIsFull
from pbm._records.model import Event
from pbm._records.position import Position
from pbm._runtime.time_slicing import computed, listing
from pbm.boards import CHANCE, IllegalMove, UnreadableMove

MAX_LINES = 10
MAX_PAIRS = 10


@frozen
class Queue(Action):
    """Queue a line, in place of any that would answer the same moves differently."""

    line: Line

    def apply(self, change: Change) -> None:
        match, seat, moves = change.match, change.seat, self.line.moves
        match.require_in_play(seat)
        if seat.due:
            # Playing it now would be a guess: the player may have meant the turn after this one.
            raise Refusal(
                "It is your turn now, so there is nothing to wait for. Send a move instead."
            )
        if len(moves) > 2 * MAX_PAIRS:
            raise Refusal(f'A line may have "if" {MAX_PAIRS} times at most.')
        position, side = match.position.copy(), match.side_of(seat)
        if match.has_secrets:  # a check would be made with another side's secrets
            if moves[0]:
                raise Refusal('In a game with secrets, only a plain move can wait, with no "if".')
        elif moves[0]:
            foreseen = (_foresee(position, side, n, move) for n, move in enumerate(self.line.moves))
            moves = computed(match.key("line", side, *moves), listing(foreseen))
        else:
            _refuse_unreadable(position, moves[1])
        line = Line(moves, self.line.comment)
        others = [other for other in lines_of(seat) if not _replaces(line, other)]
        if len(others) >= MAX_LINES:
            raise QueueIsFull(f"{MAX_LINES} lines are waiting already.")
        _keep(seat, [*others, line])
        change.note(QueueEdited(seat.number))


class ClearQueue(Action):
    def apply(self, change: Change) -> None:
        change.match.require_in_play(change.seat)
        drop(change, change.seat, DropReason.ASKED)
        change.note(QueueEdited(change.seat.number))


def lines_of(seat: Seat) -> list[Line]:
    return [Line(**line) for line in json.loads(seat.queue)] if seat.queue else []


def _keep(seat: Seat, lines: list[Line]) -> None:
    seat.queue = json.dumps([asdict(line) for line in lines]) if lines else None


def _foresee(position: Position, side: str, index: int, move: str) -> str:
    where = f"At {'then' if index % 2 else 'if'} number {index // 2 + 1}: "
    to_move = position.to_move
    if len(to_move) != 1 or to_move == (CHANCE,) or (to_move == (side,)) != index % 2:
        raise Refusal(
            f"{where}a line must go one move of theirs, then one of yours. It cannot wait across "
            "a roll, a draw, a deal, a trick or the end of the game."
        )
    try:
        return position.apply(Event(to_move[0], move)).text
    except IllegalMove as error:
        raise IllegalMove(f"{where}{error}") from None


def _refuse_unreadable(position: Position, move: str) -> None:
    """Whether it is legal depends on the others, but whether it is a move at all does not."""
    try:
        position.game.check(position.to_move[0], move)
    except UnreadableMove:
        raise
    except IllegalMove:
        pass


def _replaces(new: Line, old: Line) -> bool:
    """Two lines can both wait only if their first difference is in an opponent's move."""
    pairs = enumerate(zip(new.moves, old.moves, strict=False))
    return next((index % 2 == 1 for index, (one, other) in pairs if one != other), True)


def answer(change: Change, seat: Seat) -> Line | None:
    """The line that answers the last turn, now that this seat is due. The rest are dropped."""
    lines, last = lines_of(seat), change.match.position.steps[-1].events[0].text
    fitting = [line for line in lines if line.moves[0] == last]
    chosen = fitting or [line for line in lines if not line.moves[0]]
    _keep(seat, [line for line in lines if line not in chosen])
    drop(change, seat, DropReason.OTHER_MOVE)
    _keep(seat, [Line(line.moves[2:]) for line in fitting if line.moves[2:]])
    return chosen[-1] if chosen else None


def drop(change: Change, seat: Seat, reason: DropReason) -> None:
    if seat.queue:
        change.note(QueueDropped(seat.number, tuple(lines_of(seat)), reason))
        seat.queue = None


def drop_all(change: Change, reason: DropReason) -> None:
    for seat in change.match.seats:
        drop(change, seat, reason)
