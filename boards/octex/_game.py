"""Octex as the server sees it."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Self

from pbm.boards._contract import Game, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards._taps import Choice
from pbm.boards.engine import Engine
from pbm.boards.lessons import Lesson
from pbm.boards.octex._board import Board, Outcome
from pbm.boards.octex._diagram import diagram
from pbm.boards.octex._news import news
from pbm.boards.octex._notation import TILES, parts, read_move
from pbm.boards.octex._picture import picture
from pbm.boards.octex._taps import choices

_SIZE = Option("size", "holes along each side of the board", default=5, low=3, high=9)
# The first legal move is shown as an example, and a slash is easier to type than a backslash.
_SLASH_FIRST = sorted(TILES)


class Octex(Game):
    """Two players stack shared tiles, to make three bumps in a row whose ends a path joins."""

    name = "octex"
    title = "Octex"
    summary = "Stack tiles to line up three bumps joined by a path"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("O", "X")
    options = (_SIZE,)
    most_buttons = 100
    button_order = TILES  # as the picture shows them
    illustrations = (
        Illustration(
            "Where a tile goes",
            "b2o/ lies on four tiles, and cuts the x path from a3 to c1.",
            ("a1o/", "c1x\\", "a3x\\", "c3o\\", "b2o/"),
            options={"size": 3},
        ),
        Illustration(
            "How to win",
            "X has the line e3 e5 e7, and the red path joins its ends.",
            ("e7x/", "g7x/", "c5x/", "e5x\\", "g5o/", "c3o\\", "e3x/", "d4o/", "f6o\\"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        size = self.chosen["size"]
        if not _SIZE.low <= size <= _SIZE.high:
            raise ValueError(f"An Octex board has a size from {_SIZE.low} to {_SIZE.high}.")
        self._board = Board.empty(size)
        self._outcome: Outcome | None = None

    def to_move(self) -> tuple[str, ...]:
        return () if self._outcome else (self.sides[len(self._board.tiles) % 2],)

    def check(self, side: str, text: str) -> str:
        return read_move(self._board, text)

    def play(self, moves: Mapping[str, str]) -> None:
        (move,) = moves.values()
        self._board = self._board.with_tile(*parts(self._board.grid, move))
        self._outcome = self._board.outcome()

    def legal_moves(self, side: str) -> Iterator[str]:
        grid, open_spots = self._board.grid, self._board.open
        names = (grid.names[spot] for spot in grid.centre_first if open_spots >> spot & 1)
        return (name + tile for name in names for tile in _SLASH_FIRST)

    def tap_choices(self, side: str, begun: str = "") -> list[Choice]:
        return choices(self._board, begun)

    def ranks(self) -> dict[str, int]:
        winner = self._outcome.winner if self._outcome else None
        return {side: 1 if winner in (None, n) else 2 for n, side in enumerate(self.sides)}

    def diagram(self, view: View) -> str:
        return diagram(self._board, self._outcome, view)

    def picture(self, view: View) -> str:
        return picture(self._board, self._outcome, view)

    def news(self, view: View) -> list[str]:
        return news(self._board, self._outcome, [view.name(side) for side in self.sides])

    def first_lesson(self) -> list[str]:
        return [
            "Get three bumps of your colour in a line, with a path of your colour between the "
            "line's two ends.",
            "Lay any of the four tiles in a free hole, or on top where four tiles meet.",
            "Write the spot, the bump's colour and its diagonal: `c3x/`. The tile's number "
            "works too: `c3-3`.",
        ]

    @classmethod
    def lessons(cls) -> Sequence[Lesson]:
        from pbm.boards.octex._lessons import LESSONS

        return LESSONS

    def lesson_for(self, loser: str) -> str:
        side, tiles = self.sides.index(loser), self._board.tiles
        if not (self._outcome and (line := self._outcome.lines[1 - side])):
            return ""
        if len(tiles) % 2 != side:  # the loser laid the last tile
            return "both-colours"
        return "stop-a-threat" if tiles[-1].spot in line else "mend-the-path"

    def usual_length(self) -> str:
        if self.chosen["size"] == _SIZE.low:
            return "A game of this size takes 14 turns at most."
        return "Most games take 15 to 30 turns. -size=3 makes a short one."

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        return move[:-2], move[-2:]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.octex._engine import engine_for

        return engine_for(self, side, rng)
