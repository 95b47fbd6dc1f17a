"""The three games, as the server sees them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from random import Random
from typing import ClassVar, Self

from pbm.boards import Choice, Game, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.engine import Engine
from pbm.boards.lessons import Lesson
from pbm.boards.octi._board import BASIC, CLASSIC, FAST, Form, board_for
from pbm.boards.octi._diagram import diagram
from pbm.boards.octi._lesson_for import lesson_for
from pbm.boards.octi._moves import is_stuck, legal_moves
from pbm.boards.octi._news import draw_news, news
from pbm.boards.octi._notation import Move, is_quiet, parse
from pbm.boards.octi._picture import picture
from pbm.boards.octi._position import Position
from pbm.boards.octi._referee import canonical
from pbm.boards.octi._taps import Taps
from pbm.boards.octi._words import goal

_WRAP = Option("wrap", "join opposite edges of the board")
_MOVE_PRONGS = Option("moveprongs", "a turn may move a prong to another hole of its pod")
_DRAW_AFTER = Option(
    "drawafter", "turns with no capture, new pod or prong that draw; 0 for never", 0, 0, 1000
)

#: A search plays the same few moves over and over.
_parse_canonical = lru_cache(maxsize=4096)(parse)


class _OctiGame(Game):
    help = files("pbm.boards.octi").joinpath("help.md").read_text(encoding="ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("O", "X")
    _form: ClassVar[Form]
    illustrations: ClassVar[tuple[Illustration, ...]] = (
        Illustration("The board", "The start on 9 by 9, with each side's three bases."),
        Illustration(
            "Reserves and stacks (9 by 9)",
            "X has a stack on 37, which is spread out below the board.",
            ("33+b", "37+d", "33-44", "37+f", "33", "37", "33+b", "37+e"),
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        wrap, move_prongs = (bool(self.chosen.get(o.name)) for o in (_WRAP, _MOVE_PRONGS))
        self._position = Position.start(board_for(self._form, wrap, move_prongs))
        #: The last move, after the position that it was played in.
        self._last: tuple[Position, Move] | None = None
        self._won = False
        #: How many turns in a row have been quiet.
        self._quiet = 0

    @property
    def _drawn(self) -> bool:
        return not self._won and 0 < self.chosen[_DRAW_AFTER.name] <= self._quiet

    def to_move(self) -> tuple[str, ...]:
        return () if self._won or self._drawn else (self._position.mover.side,)

    def check(self, side: str, text: str) -> str:
        return str(canonical(self._position, parse(text)))

    def play(self, moves: Mapping[str, str]) -> None:
        before = self._position
        move = _parse_canonical(moves[before.mover.side])
        self._position = after = before.after(move)
        self._last = before, move
        self._quiet = self._quiet + 1 if is_quiet(move) else 0
        self._won = len(after.turned().bases_taken()) >= self._form.bases_to_win or is_stuck(after)

    def legal_moves(self, side: str) -> Iterator[str]:
        return legal_moves(self._position) if side in self.to_move() else iter(())

    def tap_choices(self, side: str, begun: str = "") -> list[Choice]:
        return list(Taps(self._position).after(begun))

    def ranks(self) -> dict[str, int]:
        if self._drawn:
            return dict.fromkeys(self.sides, 1)
        # Both ways of winning favour the side that has just moved.
        return {side: 2 if side == self._position.mover.side else 1 for side in self.sides}

    def diagram(self, view: View) -> str:
        return diagram(self._position, view)

    def picture(self, view: View) -> str:
        return picture(self._position, self._last, self.title, view)

    def news(self, view: View) -> list[str]:
        if not self._last:
            return []
        told = list(news(*self._last, self._position, self._won, view))
        if (draw_after := self.chosen[_DRAW_AFTER.name]) and not self._won:
            told += draw_news(self._quiet, draw_after)
        return told

    def first_lesson(self) -> list[str]:
        base = self._form.bases["O"][1]
        return [
            f"{goal(self._position.board)} A pod can go only where one of its prongs points.",
            "Each turn, add a prong to a pod, or step or jump along one. Prongs are lettered "
            "clockwise from a, which is north.",
            f"A square is its column, then its row: `{base}+a` adds a prong, "
            f"`{base}-{base + 1}` steps, and `{base}-{base + 2}x` jumps and captures.",
        ]

    @classmethod
    def lessons(cls) -> Sequence[Lesson]:
        from pbm.boards.octi._lessons import LESSONS

        return LESSONS[cls._form]

    def lesson_for(self, loser: str) -> str:
        return lesson_for(self._position, self._last, self._won, loser)

    def usual_length(self) -> str:
        if self._form.bases_to_win == 1:
            return "Most games take 15 to 40 turns."
        return "Most games take 50 to 80 turns. A game of octi, to one base, is shorter."

    def copy(self) -> Self:
        # Positions are replaced, never changed, so they can be shared.
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, chosen=self.chosen.copy())
        return twin

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.octi._engine import OctiEngine

        return OctiEngine(self, side, rng)


class OctiLite(_OctiGame):
    name = "octilite"
    title = "OctiLite"
    aliases = ("octi-basic",)
    summary = "Arm four pods with prongs and reach an enemy base"
    options = (_WRAP, _DRAW_AFTER)
    _form = BASIC
    illustrations = (
        Illustration("The board", "The start on 6 by 7, with a pod on each base."),
        Illustration(
            "An example",
            "After 33-55x-57x, which has captured two pods.",
            (*("32+a", "46+e", "32-33", "46-45", "33+b", "45-44", "22+a", "56+f"), "33-55x-57x"),
        ),
    )


class Octi(_OctiGame):
    name = "octi"
    title = "Octi"
    aliases = ("octi-fast",)
    summary = "Octi on 9 by 9 with stacks: reach one enemy base"
    options = (_WRAP, _MOVE_PRONGS, _DRAW_AFTER)
    _form = FAST


class Octi3Base(_OctiGame):
    name = "octi3base"
    title = "Octi3Base"
    aliases = ("octi-classic",)
    summary = "The long Octi: hold all three enemy bases at once"
    options = (_WRAP, _MOVE_PRONGS, _DRAW_AFTER)
    _form = CLASSIC
