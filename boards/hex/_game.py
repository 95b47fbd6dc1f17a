"""Hex as the server sees it."""

import copy
from collections.abc import Iterator, Mapping
from importlib.resources import files
from random import Random
from typing import Any, Self

from pbm.boards import IllegalMove, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.engine import Engine
from pbm.boards.grid import BLACK, DOT, WHITE, GridGame, Scene
from pbm.boards.hex._rules import Board, State, after, board_of, mover

_AIMS = "top to bottom", "left to right"


class Hex(GridGame):
    name = "hex"
    title = "Hex"
    summary = "Join your two edges with a chain of stones"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("Black", "White")
    options = (Option("size", "cells along each edge", 11, low=5, high=19),)
    switched_on = ("swap",)
    most_buttons = 121
    illustrations = (
        Illustration(
            "The end",
            "Black has joined the top to the bottom, and wins.",
            ("c3", "c2", "d2", "d1", "e1", "c4", "b4", "b5", "a5"),
            options={"size": 5},
        ),
        Illustration(
            "Advice",
            "Black's stones make a bridge. If White takes c3 or d3, Black takes the other.",
            ("d2", "a3", "c4"),
            options={"size": 5},
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.grid = self._board.grid
        self.state: State = (0, 0)
        self._last, self._chain = "", 0

    @property
    def _board(self) -> Board:
        return board_of(self.chosen["size"])

    def to_move(self) -> tuple[str, ...]:
        return () if self._chain else (self.sides[mover(self.state)],)

    def check(self, side: str, text: str) -> str:
        if text.strip().lower() == "pass":
            raise IllegalMove("There is no passing in Hex. Place a stone on any empty cell.")
        cell = self.grid.read(text)
        if (self.state[0] | self.state[1]) >> self._board.numbers[cell] & 1:
            raise IllegalMove(f"There is a stone on {cell} already. Choose an empty cell.")
        return cell

    def play(self, moves: Mapping[str, str]) -> None:
        (self._last,) = moves.values()
        self.state = after(self.state, self._board.numbers[self._last])
        self._chain = self._board.winning_chain(self.state)

    def legal_moves(self, side: str) -> Iterator[str]:
        return iter(self._board.cells(self._board.all & ~(self.state[0] | self.state[1])))

    def ranks(self) -> dict[str, int]:
        return {side: 2 if n == mover(self.state) else 1 for n, side in enumerate(self.sides)}

    def scene(self) -> Scene:
        sets = zip(self.state, (BLACK, WHITE), strict=True)
        return Scene(
            {cell: piece for stones, piece in sets for cell in self._board.cells(stones)},
            [self._last] if self._last else [],
            {cell: DOT for cell in self._board.cells(self._chain) if cell != self._last},
            dict(zip(self.sides, _AIMS, strict=True)),
        )

    def news(self, view: View) -> list[str]:
        side = 1 - mover(self.state)
        return [f"{view.name(self.sides[side])} has a chain from {_AIMS[side]}."] * bool(
            self._chain
        )

    def first_lesson(self) -> list[str]:
        return [
            "Join your two edges with a chain of stones: Black the top and bottom, and White the "
            "left and right.",
            "Place one stone on any empty cell. Stones never move.",
            f"Write the cell's column and row: `{self.example_move(self.sides[0])}`.",
        ]

    def usual_length(self) -> str:
        size = self.chosen["size"]
        shorter = " With -size=7 it is shorter." * (size > 7)
        return f"A game takes about {round(size * size * 0.45 / 5) * 5} turns.{shorter}"

    def example_move(self, side: str) -> str:
        board = self._board
        return min(self.legal_moves(side), key=lambda cell: board.from_centre[board.numbers[cell]])

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        return move[1:], move

    def opening_lead(self, move: str) -> float:
        """A rule of thumb: strong inside, weak along Black's own edges, and even in between."""
        (x, y), last = self.grid.places[move], self.grid.rows - 1
        from_own, from_other = min(y, last - y), min(x, last - x)
        if x + y == last:  # the short diagonal is strong as far as its corners
            return min(0.6, 0.05 + 0.2 * from_own)
        if from_own < 2:
            return -0.05 if from_own else -0.4
        return min(0.6, 0.05 + 0.15 * min(from_own - 1, from_other))

    def copy(self) -> Self:
        return copy.copy(self)

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.hex._engine import HexEngine

        return HexEngine(self._board, self, side, rng, self._last)
