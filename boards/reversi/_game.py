"""Reversi as the server sees it."""

import copy
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any, Self

from pbm.boards import IllegalMove, Illustration, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.bitboards import bits
from pbm.boards.drawing import Shapes
from pbm.boards.grid import BLACK, DOT, WHITE, GridGame, Piece, Scene, Squares
from pbm.boards.reversi._evaluation import BEST_FIRST, lead
from pbm.boards.reversi._rules import ALL, openings, trapped

GRID = Squares(8, 8, first_row_on_top=True, colours=("#2f8f5b",))
NAMES = list(GRID.places)


def _spot(shapes: Shapes, size: float) -> None:
    shapes.add("circle", r=size * 0.13, fill="#1d6640")


_OPEN = Piece("*", "open", _spot)


class Reversi(GridGame):
    name = "reversi"
    aliases = ("othello",)
    title = "Reversi"
    summary = "Trap and turn discs, to end with the most"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("Black", "White")
    grid = GRID
    most_buttons = 40
    gentle_aim = -1.0  # a beginner gives any smaller lead back in the last few moves
    illustrations = (
        Illustration("The start", "Black can play on any of the four dark spots."),
        Illustration(
            "A move",
            "Black has played e3, and turned the discs with a red dot.",
            ("f5", "f6", "e6", "f4", "e3"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        black, white = (
            sum(1 << NAMES.index(n) for n in two) for two in (("e4", "d5"), ("d4", "e5"))
        )
        #: The side whose turn it is, then its discs and the other side's.
        self._mover, self._own, self._other = 0, black, white
        self._open = openings(black, white)
        self._last, self._turned, self._skipped = "", 0, False

    def to_move(self) -> tuple[str, ...]:
        return (self.sides[self._mover],) if self._open else ()

    def check(self, side: str, text: str) -> str:
        if text.strip().lower() == "pass":
            raise IllegalMove("You have a move, so you cannot pass. A player with none is skipped.")
        square = 1 << NAMES.index(name := GRID.read(text))
        if square & (self._own | self._other):
            raise IllegalMove(f"There is a disc on {name} already.")
        if not square & self._open:
            raise IllegalMove(
                f"A disc on {name} would turn nothing. It must trap a straight line of the other "
                "side's discs against one of yours. "
                f"You can play {', '.join(self.legal_moves(side))}."
            )
        return name

    def play(self, moves: Mapping[str, str]) -> None:
        (self._last,) = moves.values()
        square = NAMES.index(self._last)
        self._turned = trapped(self._own, self._other, square)
        self._own, self._other = self._own | self._turned | 1 << square, self._other ^ self._turned
        self._open = openings(self._other, self._own)
        self._skipped = not self._open and bool(again := openings(self._own, self._other))
        if self._skipped:
            self._open = again
        else:
            self._mover, self._own, self._other = 1 - self._mover, self._other, self._own

    def legal_moves(self, side: str) -> Iterator[str]:
        return (NAMES[square] for square in bits(self._open))

    def _discs(self) -> dict[str, int]:
        both = (self._other, self._own) if self._mover else (self._own, self._other)
        return dict(zip(self.sides, both, strict=True))

    def _counts(self) -> dict[str, int]:
        return {side: discs.bit_count() for side, discs in self._discs().items()}

    def ranks(self) -> dict[str, int]:
        counts = self._counts()
        return {side: 1 if n == max(counts.values()) else 2 for side, n in counts.items()}

    def result_scores(self, ranks: Mapping[str, int]) -> Mapping[str, float]:
        """The discs say nothing of a game that was given up, or whose result a ruling changed."""
        return {} if self._open or ranks != self.ranks() else self._counts()

    def scene(self) -> Scene:
        sets = zip(self._discs().values(), (BLACK, WHITE), strict=True)
        marks = {NAMES[square]: DOT for square in bits(self._turned)}
        return Scene(
            {NAMES[square]: piece for discs, piece in sets for square in bits(discs)},
            [self._last] if self._last else [],
            marks | {NAMES[square]: _OPEN for square in bits(self._open)},
            {side: _discs_in_words(count) for side, count in self._counts().items()},
            f"* is where {self.sides[self._mover]} can play." if self._open else "",
        )

    def diagram(self, view: View) -> str:
        return GridGame.diagram(self._as_shown(view), view)

    def picture(self, view: View) -> str:
        return GridGame.picture(self._as_shown(view), view)

    def _as_shown(self, view: View) -> Self:
        """No square is open in a game that was given up."""
        shown = self.copy()
        shown._open = 0 if view.verdict else self._open
        return shown

    def news(self, view: View) -> list[str]:
        if not self._last:
            return []
        news = [f"That turned {_discs_in_words(self._turned.bit_count())}."]
        if self._skipped:
            mover, other = (view.name(self.sides[n]) for n in (self._mover, 1 - self._mover))
            news.append(f"{other} has no move, so {mover} moves again.")
        elif not self._open:
            is_full = self._own | self._other == ALL
            news.append("The board is full." if is_full else "Neither player has a move.")
        return news

    def first_lesson(self) -> list[str]:
        return [
            "Have more discs than the other player when neither of you can move.",
            "Place a disc so that it traps a straight line of theirs against another of yours, "
            "and that line turns to your colour.",
            "Write the square's column and row: `d3`. The board marks where you can play.",
        ]

    def usual_length(self) -> str:
        return "A game takes 60 turns at most."

    def copy(self) -> Self:
        return copy.copy(self)

    def evaluate(self, side: str) -> float:
        value = lead(self._own, self._other)
        return value if side == self.sides[self._mover] else -value

    def promising_moves(self, side: str) -> Iterator[str]:
        return (NAMES[square] for square in BEST_FIRST if self._open >> square & 1)


def _discs_in_words(count: int) -> str:
    return f"{count} disc{'s' * (count != 1)}"
