"""Moves that wait for their turn. They are secret until played."""

import json
from dataclasses import asdict, dataclass

from pbm._errors import Refusal
from pbm._matches.match import Match, Seat
from pbm._records.model import Event
from pbm._records.position import Position
from pbm._text import listed
from pbm.boards import CHANCE, IllegalMove, UnreadableMove

MAX_LINES = 10
MAX_PAIRS = 10


@dataclass
class Line:
    #: Their move and mine, in turn. An empty first move stands for whatever they play.
    moves: list[str]
    comment: str = ""

    def __str__(self) -> str:
        pairs = zip(self.moves[::2], self.moves[1::2], strict=True)
        return " ".join(f"if {theirs} then {mine}" if theirs else mine for theirs, mine in pairs)


def lines_of(seat: Seat) -> list[Line]:
    return [Line(**line) for line in json.loads(seat.queue or "[]")]


def keep(seat: Seat, lines: list[Line]) -> None:
    seat.queue = json.dumps([asdict(line) for line in lines]) if lines else None


def add(match: Match, seat: Seat, line: Line) -> None:
    """Queue a line, in place of any that would answer the same moves differently."""
    match.require_in_play(seat)
    if seat.due:
        # Playing it now would be a guess: the player may have meant the turn after this one.
        raise Refusal("It is your turn now, so there is nothing to wait for. Send a move instead.")
    if len(line.moves) > 2 * MAX_PAIRS:
        raise Refusal(f'A line may have "if" {MAX_PAIRS} times at most.')
    position, side = match.position.copy(), match.side_of(seat)
    if line.moves[0]:
        line.moves = [_foresee(position, side, n, move) for n, move in enumerate(line.moves)]
    else:
        _refuse_unreadable(position, line.moves[1])
    others = [other for other in lines_of(seat) if not _replaces(line, other)]
    if len(others) >= MAX_LINES:
        raise Refusal(f'{MAX_LINES} lines are waiting already. Queue "off" to drop them.')
    keep(seat, [*others, line])


def _foresee(position: Position, side: str, index: int, move: str) -> str:
    where = f"At {'then' if index % 2 else 'if'} number {index // 2 + 1}: "
    to_move = position.to_move
    if len(to_move) != 1 or to_move == (CHANCE,) or (to_move == (side,)) != index % 2:
        raise Refusal(
            f"{where}a line must go one move of theirs, then one of yours. It cannot wait across "
            "a draw, a deal, a trick or the end of the game."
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
    """True unless the lines first differ in a move of the others'."""
    pairs = enumerate(zip(new.moves, old.moves, strict=False))
    return next((index % 2 == 1 for index, (one, other) in pairs if one != other), True)


def answer(match: Match, seat: Seat) -> Line | None:
    """The line that answers the last turn, now that this seat is due. The rest are dropped."""
    lines, last = lines_of(seat), match.position.steps[-1].events[0].text
    fitting = [line for line in lines if line.moves[0] == last]
    chosen = fitting or [line for line in lines if not line.moves[0]]
    keep(seat, [line for line in lines if line not in chosen])
    drop(match, seat, "the game went another way")
    keep(seat, [Line(line.moves[2:]) for line in fitting if line.moves[2:]])
    return chosen[-1] if chosen else None


def drop(match: Match, seat: Seat, reason: str) -> None:
    if lines := lines_of(seat):
        dropped = listed(f'"{line}"' for line in lines)
        match.whispers[seat.number].append(f"Dropped from your queue, as {reason}: {dropped}.")
        seat.queue = None


def drop_all(match: Match, reason: str) -> None:
    for seat in match.seats:
        drop(match, seat, reason)
