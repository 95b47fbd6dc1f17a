"""Checkers as the server sees it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from random import Random
from typing import Any, Self

from pbm.boards import IllegalMove, Illustration, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.checkers import _rules
from pbm.boards.checkers._notation import GRID, read, spell, squares_of
from pbm.boards.checkers._rules import BITS, MOST_QUIET, Move, State
from pbm.boards.drawing import Shapes
from pbm.boards.engine import Engine
from pbm.boards.grid import BLACK, CROSS, WHITE, GridGame, Piece, Scene

_CROWN = ((-22, 17), (-28, -14), (-12, -1), (0, -23), (12, -1), (28, -14), (22, 17))
#: From so many turns before the draw, the news counts down to it.
_WARNING = 20


def _king(shapes: Shapes, size: float, man: Piece, colour: str) -> None:
    man.draw(shapes, size, *man.arguments)
    shapes.polygon([(x * size / 100, y * size / 100) for x, y in _CROWN], fill=colour)


_MEN = replace(BLACK, letter="b", name="Man"), replace(WHITE, letter="w", name="Man")
_KINGS = (
    Piece("B", "King", _king, (BLACK, "#f2c94c")),
    Piece("W", "King", _king, (WHITE, "#9a6b00")),
)


class Checkers(GridGame):
    name = "checkers"
    aliases = ("draughts",)
    title = "Checkers"
    summary = "Jump and capture all the other side's pieces"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("Black", "White")
    grid = GRID
    side_pieces = _MEN
    turned_for = "Black"
    most_buttons = 48
    gentle_aim = -0.9  # with level pieces, a beginner would only ever draw
    illustrations = (
        Illustration("The start", "The start, as White sees it."),
        Illustration(
            "Captures",
            "Black has played 15x22, and captured the man on 18. White must capture in return.",
            ("11-15", "22-18", "15x22"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.state = State()
        self._last: Move = ((), 0)
        self._turns, self._crowned = 0, False

    def to_move(self) -> tuple[str, ...]:
        is_over = _rules.is_stuck(self.state) or _rules.is_drawn(self.state)
        return () if is_over else (self.sides[self.state.mover],)

    def check(self, side: str, text: str) -> str:
        if text.strip().lower() == "pass":
            raise IllegalMove("There is no passing in checkers. You must move while you can.")
        return read(self.state, text)

    def play(self, moves: Mapping[str, str]) -> None:
        (text,), before = moves.values(), self.state
        self._last = next(move for move in _rules.moves(before) if spell(move) == text)
        self.state, path = _rules.after(before, self._last), self._last[0]
        self._crowned = bool(path[-1] & self.state.kings and not path[0] & before.kings)
        self._turns += 1

    def legal_moves(self, side: str) -> Iterator[str]:
        return map(spell, _rules.moves(self.state))

    def ranks(self) -> dict[str, int]:
        loser = self.sides[self.state.mover] if _rules.is_stuck(self.state) else None
        return {side: 2 if side == loser else 1 for side in self.sides}

    def move_number(self) -> int:
        return self._turns // 2 + 1

    def example_move(self, side: str) -> str:
        moves = list(self.legal_moves(side))
        return "11-15" if "11-15" in moves else moves[0]

    def cells_of(self, move: str) -> Sequence[str]:
        return squares_of(move)

    def scene(self) -> Scene:
        own, other, kings, mover, _ = self.state
        (path, taken), sets = self._last, {mover: own, 1 - mover: other}
        return Scene(
            {
                square: (_KINGS if BITS[int(square)] & kings else _MEN)[side]
                for side, pieces in sets.items()
                for square in _squares(pieces)
            },
            _squares(sum(set(path))),
            dict.fromkeys(_squares(taken), replace(CROSS, letter="x")),
            {self.sides[side]: _pieces(pieces.bit_count()) for side, pieces in sets.items()},
            " ".join(["Capitals are kings."] * bool(kings) + ["x was captured."] * bool(taken)),
        )

    def news(self, view: View) -> list[str]:
        state, (path, taken) = self.state, self._last
        mover, news = view.name(self.sides[state.mover]), []
        if taken:
            news.append(f"That captured {_pieces(taken.bit_count())}.")
        if self._crowned:
            news.append(f"The man on {_squares(path[-1])[0]} is now a king.")
        left, seen = MOST_QUIET - len(state.earlier), _rules.times_seen(state)
        if _rules.is_stuck(state):
            return [*news, f"{mover} has no {'move' if state.own else 'pieces'} left."]
        if seen > 2:
            return ["The same position has come up three times, which is a draw."]
        if not left:
            return ["Forty moves each with no capture and no man moved make a draw."]
        if seen == 2:
            news.append("This position has come up twice. A third time is a draw.")
        if left <= _WARNING:
            turns = f"{left} turns" if left > 1 else "turn"
            news.append(f"It is a draw unless a man moves or a piece is taken in the next {turns}.")
        return news + [f"{mover} must capture."] * bool(_rules.jumpers(state))

    def first_lesson(self) -> list[str]:
        return [
            "Capture all the other player's pieces, or leave them with no move.",
            "A man steps diagonally forwards, and captures by jumping. If you can jump, you must.",
            "Write the numbers of the squares: `11-15` for a step, or `22x15` for a jump.",
        ]

    def usual_length(self) -> str:
        return "A game takes about 30 to 50 moves each."

    def copy(self) -> Self:
        return copy.copy(self)

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.checkers._engine import CheckersRules
        from pbm.boards.negamax import Negamax

        return Negamax(CheckersRules(), self, side, rng)


def _squares(mask: int) -> list[str]:
    return [str(number) for number, bit in BITS.items() if bit & mask]


def _pieces(count: int) -> str:
    return f"{count} piece{'s' * (count != 1)}"
