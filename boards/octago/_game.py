"""OctagO as the server sees it."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Self

from pbm.boards._contract import CHANCE, Game, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards._taps import Choice
from pbm.boards.engine import Engine
from pbm.boards.lessons import Lesson
from pbm.boards.octago import _notation
from pbm.boards.octago._diagram import diagram
from pbm.boards.octago._lesson_for import lesson_for
from pbm.boards.octago._news import news
from pbm.boards.octago._picture import picture
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import COLOURS
from pbm.boards.octago._taps import choices


class Octago(Game):
    name = "octago"
    title = "OctagO"
    summary = "Grow branches of octagons, and let the others' die"
    help = files(__package__).joinpath("help.md").read_text(encoding="ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = tuple(COLOURS)
    player_counts = (2, 3, 4)
    options = (
        Option("buds", "the buds that each player starts with", default=3, low=1, high=20),
        Option("branch", "the size at which a branch dies", default=7, low=3, high=48),
    )
    most_buttons = 40
    illustrations = (
        Illustration(
            "Laying a tile",
            "The first tile can go on any side of tile 1.",
            ("draw R",),
        ),
        Illustration(
            "An example",
            "The red branch has died at three tiles, and Red has laid a bud at 4w.",
            ("draw R", "1e", "draw R", "2e", "draw B", "1s", "draw R", "3se", "4w"),
            options={"branch": 3},
        ),
    )

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self._position = Position(self.sides, self.chosen["buds"], self.chosen["branch"])

    def to_move(self) -> tuple[str, ...]:
        return () if self._position.is_over else (self._position.layer or CHANCE,)

    def check(self, side: str, text: str) -> str:
        if side == CHANCE:
            return _notation.check_draw(self._position, text)
        return _notation.check_move(self._position, text)

    def play(self, moves: Mapping[str, str]) -> None:
        [(side, move)] = moves.items()
        if side == CHANCE:
            self._position.draw(_notation.colour_drawn(move))
        else:
            self._position.lay(_notation.point_named(self._position.table, move))

    def legal_moves(self, side: str) -> Iterator[str]:
        if side == self._position.layer:
            for _, place in self._position.legal_places():
                yield place.name

    def tap_choices(self, side: str, begun: str = "") -> list[Choice]:
        return choices(self._position, begun)

    def roll(self, rng: Random) -> str:
        bag = self._position.bag
        [colour] = rng.choices(list(bag), list(bag.values()))
        return _notation.draw_event(colour)

    def leave(self, side: str) -> None:
        self._position.leave(side)

    def still_in(self) -> tuple[str, ...]:
        return self._position.still_in

    def ranks(self) -> dict[str, int]:
        return self._position.ranks()

    def diagram(self, view: View) -> str:
        return diagram(self._position, view)

    def picture(self, view: View) -> str:
        return picture(self._position, view)

    def news(self, view: View) -> list[str]:
        return news(self._position, view)

    def first_lesson(self) -> list[str]:
        return [
            f"Keep your buds the longest. You lose one when a branch of your colour reaches "
            f"{self.chosen['branch']} tiles or is shut in.",
            "You lay whatever tile is drawn for you, so feed the others' branches and spare yours.",
            "Write the number of a tile on the table, and the side to lay on: `1n`, `12sw`.",
        ]

    @classmethod
    def lessons(cls) -> Sequence[Lesson]:
        from pbm.boards.octago._lessons import LESSONS

        return LESSONS

    def lesson_for(self, loser: str) -> str:
        return lesson_for(self._position, loser)

    def usual_length(self) -> str:
        # Fitted to games between simple computer players, which the bag cuts short.
        each = (8 + 4 * self.chosen["buds"]) * (self.chosen["branch"] / 7) ** 0.7
        turns = min(len(self.sides) * each, sum(self._position.bag.values()))
        shorter = " -buds=1 makes a short one." if self.chosen["buds"] > 1 else ""
        return f"Such a game takes about {5 * round(turns / 5)} turns in all.{shorter}"

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        tile = move.rstrip("nsew")
        return tile, move.removeprefix(tile)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.chosen = self.chosen.copy()
        twin._position = self._position.copy()
        return twin

    def engine(self, side: str, rng: Random) -> Engine:
        from pbm.boards.octago._engine import OctagoEngine

        return OctagoEngine(self, side, rng)
