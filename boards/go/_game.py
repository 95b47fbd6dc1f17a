"""Go as the server sees it."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from itertools import combinations
from random import Random
from typing import Any, Self

from pbm.boards import Choice, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards.engine import Engine
from pbm.boards.files import FileFormat
from pbm.boards.go import _notation, _showing
from pbm.boards.go._board import board_of, each
from pbm.boards.go._position import AGREE, DEAD, PASS, RESUME, Phase, Position
from pbm.boards.grid import GridGame, Scene

_HANDICAP_KOMI = 0.5
_WALLS = "c1 d1 c2 d2 c3 d3 d4 e3 d5 e4 d6 e5 d7 e6 pass e7 pass b5 pass pass"
_LABELS = {PASS: "Pass", AGREE: "Agree", RESUME: "Resume play", DEAD: "No stone is dead"}


class Go(GridGame):
    name = "go"
    title = "Go"
    summary = "Surround more of the board with your stones"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = _showing.SIDES
    options = (
        Option("size", "lines each way; 9 is best for a first game", 19, 5, 19),
        Option("komi", "points added to White's score; 0.5 with a handicap", 7.5, -99, 99),
        Option("handicap", "stones that Black starts with: none, or 2 to 9", 0, 0, 9),
    )
    illustrations = (
        Illustration(
            "Capturing",
            "The white stone on d4 has one liberty left. Black captures it by playing d3.",
            ("c4", "d4", "d5", "f3", "e4", "f5"),
            options={"size": 7},
        ),
        Illustration(
            "The end",
            "After dead b5, the crossed stone comes off. A small square is a point for its colour.",
            (*_WALLS.split(), "dead b5"),
            options={"size": 7},
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        if self.chosen["handicap"] and "komi" not in (options or {}):
            self.chosen["komi"] = _HANDICAP_KOMI
        board = board_of(self.chosen["size"])
        self.grid = board.grid
        self.position = Position.start(board, self.chosen["komi"], self.chosen["handicap"])

    def to_move(self) -> tuple[str, ...]:
        return () if self.position.phase is Phase.OVER else (self.sides[self.position.mover],)

    def check(self, side: str, text: str) -> str:
        return _notation.read(self.position, text)

    def play(self, moves: Mapping[str, str]) -> None:
        (move,) = moves.values()
        self.position = self.position.after(move)

    def legal_moves(self, side: str) -> Iterator[str]:
        position = self.position
        if position.phase is Phase.ANSWERING:
            yield from (AGREE, RESUME)
        elif position.phase is Phase.MARKING:
            for count in range(len(position.groups) + 1):
                yield from (
                    " ".join([DEAD, *some]) for some in combinations(position.groups, count)
                )
        else:
            yield from (position.board.names[p] for p in each(position.empty) if position.allows(p))
            yield PASS

    def ranks(self) -> dict[str, int]:
        scores = self._scores()
        return {side: 1 if n == max(scores.values()) else 2 for side, n in scores.items()}

    def result_scores(self, ranks: Mapping[str, int]) -> Mapping[str, float]:
        """A game that was given up was never counted, and a ruling may overturn a count."""
        return {} if self.to_move() or ranks != self.ranks() else self._scores()

    def _scores(self) -> dict[str, float]:
        return dict(zip(self.sides, self.position.scores(self.position.dead), strict=True))

    def scene(self) -> Scene:
        return _showing.scene(self.position)

    def news(self, view: View) -> list[str]:
        return _showing.news(self.position, [view.name(side) for side in self.sides])

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        return "", _LABELS.get(move, move)

    def choice_for(self, move: str) -> Choice:
        return Choice(move, _LABELS.get(move, move), whole=True)

    def taps_seen_by(self, viewer: str | None, side: str, begun: str = "") -> Sequence[Choice]:
        if self.position.phase is not Phase.MARKING:
            return [] if begun else super().taps_seen_by(viewer, side)
        position, dead = self.position, self.position.marked_by(begun)
        choices = [] if begun else [self.choice_for(DEAD)]
        for first, group in position.groups.items():
            text = position.marking(dead ^ group)
            label = f"{'Unmark' if group & dead else 'Mark'} {first}"
            area, *more = filter(None, map(self.grid.area, position.board.named(group)))
            choices.append(Choice(text, label, area, True, toggles=True, more_areas=tuple(more)))
        return choices

    def first_lesson(self) -> list[str]:
        return [
            "Take turns to place a stone where two lines cross, and wall off more of the board "
            "than the other player does.",
            "Stones with no empty point next to their group are captured.",
            f"Write a point's column and row: `{self.example_move('')}`. "
            "Write `pass` when no move gains anything.",
        ]

    def usual_length(self) -> str:
        size = self.chosen["size"]
        shorter = " With -size=9 it takes about 60, which is best for a first game." * (size > 9)
        return f"A game takes about {round(0.7 * size * size, -1):.0f} turns.{shorter}"

    def can_be_rated(self) -> bool:
        return not self.chosen["handicap"]

    def yes_and_no(self, side: str) -> tuple[str, str] | None:
        return (AGREE, RESUME) if self.position.phase is Phase.ANSWERING else None

    def example_move(self, side: str) -> str:
        position = self.position
        if position.phase is Phase.PLAYING:
            for name in sorted(position.board.grid.stars, key=position.board.points.__getitem__):
                if position.allows(position.board.points[name]):
                    return name
        return super().example_move(side)

    def copy(self) -> Self:
        return copy.copy(self)

    @classmethod
    def file_format(cls) -> FileFormat:
        from pbm.boards.go._sgf import Sgf

        return Sgf()

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.go._engine import GoEngine

        return GoEngine(self, side, rng)
