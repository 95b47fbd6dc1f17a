"""A position as data: where the game stands, its moves and its diagram."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pbm._frozen import frozen
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC, REFEREE
from pbm._records.steps import Step
from pbm._runtime.time_slicing import computed, one_step

_RECENT_ROWS = 4
_MOST_ROWS = 500
_MOST_NEWS = 40


@frozen
class Standing:
    turn: int
    #: By side, in the game's order of sides.
    names: Mapping[str, str]
    #: The sides that have yet to move.
    due: Sequence[str]
    #: The result in words, once the game is over.
    verdict: str
    #: Of the next move, in a game that numbers its own.
    number: int | None = None


@frozen
class NumberedMove:
    number: str
    text: str


@frozen
class PositionView:
    standing: Standing
    news: Sequence[str]
    #: The part of the news that starts with the last turn, or all of it if it tells of no turn.
    last_move: Sequence[str]
    #: A column for each side.
    moves: Sequence[Sequence[NumberedMove | None]]
    #: The whole list of moves was asked for, and it is too long.
    moves_cut: bool
    diagram: str
    #: Enough to draw this very position later: see `picture_name`.
    picture: str


def turn_in_words(turn: int, number: int | None) -> str:
    """`number` is the game's own for that turn's move, if it has one."""
    return f"Turn {turn}" if number is None else f"Move {number}"


def standing_of(position: Position, laid: Sequence[str] = ()) -> Standing:
    names = position.names
    return Standing(
        position.turn,
        {side: names[side] for side in position.game.sides},
        [side for side in position.to_move if side not in laid],
        position.verdict if position.over else "",
        None if position.over else position.game.move_number(),
    )


def position_view(
    position: Position, news: Sequence[Step], *, laid: Sequence[str] = (), whole: bool = True
) -> PositionView:
    """`laid` names sides with a face-down move that is not in the record yet."""
    if whole:
        key = ("rows of moves", position.digest, position.viewer)
        rows, earliest = computed(key, one_step(_moves, position, _MOST_ROWS))
    else:
        rows, earliest = _moves(position, _RECENT_ROWS)
    seen = [step.seen_by(position.viewer) for step in news]
    last_turn = max((index for index, step in enumerate(seen) if step.is_turn), default=0)
    return PositionView(
        standing_of(position, laid),
        [sentence for step in seen for sentence in step.news][-_MOST_NEWS:],
        [sentence for step in seen[last_turn:] for sentence in step.news],
        rows,
        whole and earliest > 1,
        position.game.diagram(replace(position.view, laid=position.view.laid.union(laid))),
        picture_name(position, laid),
    )


def picture_name(position: Position, laid: Sequence[str]) -> str:
    """How many events, who is looking if that matters, and who has moved face down."""
    matters = position.setup.has_secrets or position.viewer != REFEREE
    viewer = f"@{position.viewer}" if matters else ""
    return " ".join([f"{position.event_count}{viewer}", *laid])


def read_picture_name(name: str) -> tuple[int, str, frozenset[str]]:
    first, *laid = name.split()
    count, _, viewer = first.partition("@")
    return int(count), viewer or PUBLIC, frozenset(laid)


def _moves(position: Position, most: int) -> tuple[list[list[NumberedMove | None]], int]:
    """The last rows, and the earliest turn in them."""
    sides = position.game.sides
    rows: list[list[NumberedMove | None]] = []
    turn, last_column = position.turn, -1
    for step in reversed(position.steps):  # from the end, so a long game costs no more
        if not step.is_turn:
            continue
        columns = [sides.index(event.side) for event in step.events]
        if max(columns) >= last_column:
            if len(rows) == most:
                break
            rows.append([None] * len(sides))
        turn, last_column = turn - 1, min(columns)
        for column, event in zip(columns, step.events, strict=True):
            rows[-1][column] = NumberedMove(step.number, event.text)
    return rows[::-1], turn
