"""Connect4 as the server sees it."""

import copy
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import Any, Self

from pbm.boards import Choice, IllegalMove, Illustration, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.bitboards import bits
from pbm.boards.connect4._rules import ALL, COLUMN_BITS, State, fours, landings
from pbm.boards.engine import Engine
from pbm.boards.grid import RING, Columns, GridGame, Scene, disc

GRID = Columns(7, 6)
_CELLS = {column * COLUMN_BITS + row: name for (column, row), name in GRID.cells.items()}
_DISCS = disc("X", "Red", "#d92b2b", "#7d1212"), disc("O", "Yellow", "#ffd633", "#8f7200")
#: The kit's own ring is red, and would not show on a red disc.
_IN_LINE = replace(RING, arguments=("#17191c",))
_BY_PLACE = {"far left": "a", "middle": "d", "centre": "d", "center": "d", "far right": "g"}
_NAMED = re.compile(
    r"col(?:umn ?|\. ?| )([a-z]|[0-9]+)|(?:the )?([0-9])(?:st|nd|rd|th) col(?:umn)?"
    rf"|(?:the )?({'|'.join(_BY_PLACE)})(?: col(?:umn)?| one)?"
)


class Connect4(GridGame):
    name = "connect4"
    title = "Connect4"
    summary = "Drop discs, and be first with four in a line"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("Red", "Yellow")
    grid = GRID
    side_pieces = _DISCS
    illustrations = (
        Illustration("A move", "Red and Yellow have played d, and then Red e.", tuple("dde")),
        Illustration("The end", "Red has four on a diagonal, and wins.", tuple("deefgffgcgg")),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.state: State = (0, 0)
        self._mover, self._last = 0, ""

    def to_move(self) -> tuple[str, ...]:
        own, other = self.state
        return () if fours(other) or own | other == ALL else (self.sides[self._mover],)

    def _holes(self) -> dict[str, int]:
        """Where a disc would land in each column that has room."""
        return {_CELLS[hole][0]: hole for hole in bits(landings(self.state))}

    def check(self, side: str, text: str) -> str:
        text, holes = " ".join(text.lower().split()), self._holes()
        if named := _NAMED.fullmatch(text):
            text = named[1] or named[2] or _BY_PLACE[named[3]]
        column = text[0] if text in GRID.places else GRID.read(text)
        if column not in holes:
            raise IllegalMove(f"Column {column} is full. You can play {', '.join(holes)}.")
        if text in GRID.places and text != (lowest := _CELLS[holes[column]]):
            raise IllegalMove(
                f"A disc falls to the lowest empty hole, which in column {column} is {lowest}. "
                "Write only the column's letter."
            )
        return column

    def play(self, moves: Mapping[str, str]) -> None:
        hole, (own, other) = self._holes()[moves[self.sides[self._mover]]], self.state
        self.state = other, own | 1 << hole
        self._mover, self._last = 1 - self._mover, _CELLS[hole]

    def legal_moves(self, side: str) -> Iterator[str]:
        return iter(self._holes())

    def ranks(self) -> dict[str, int]:
        loser = self.sides[self._mover] if fours(self.state[1]) else None
        return {side: 2 if side == loser else 1 for side in self.sides}

    def scene(self) -> Scene:
        sets = zip(self.state, (_DISCS[self._mover], _DISCS[1 - self._mover]), strict=True)
        return Scene(
            {_CELLS[hole]: piece for discs, piece in sets for hole in bits(discs)},
            [self._last] if self._last else [],
            dict.fromkeys(self._four(), _IN_LINE),
        )

    def _four(self) -> list[str]:
        return [_CELLS[hole] for hole in bits(fours(self.state[1]))]

    def choice_for(self, move: str) -> Choice:
        return Choice(move, f"Column {move}", whole=True)

    def news(self, view: View) -> list[str]:
        if self._four():
            return [f"{view.name(self.sides[1 - self._mover])} has four in a line."]
        if not self.to_move():
            return ["The frame is full, and nobody has four in a line."]
        return [f"Column {self._last[0]} is now full."] if self._last.endswith("6") else []

    def first_lesson(self) -> list[str]:
        return [
            "Be the first with four discs in a line: across, upright or on a diagonal.",
            "A disc falls to the lowest empty hole of the column that you choose.",
            "Write the column's letter: `d`.",
        ]

    def usual_length(self) -> str:
        return "A game takes 42 turns at most."

    def example_move(self, side: str) -> str:
        return min(self._holes(), key="dcebfga".index)

    def copy(self) -> Self:
        return copy.copy(self)

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.connect4._engine import Connect4Rules
        from pbm.boards.negamax import Negamax

        return Negamax(Connect4Rules(), self, side, rng)
