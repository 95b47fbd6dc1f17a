"""What a game gives the server, and what it may expect back."""

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from inspect import getattr_static
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pbm.boards._taps import Choice
from pbm.boards.engine import Engine
from pbm.boards.files import FileFormat

if TYPE_CHECKING:
    from pbm.boards.lessons import Lesson

CHANCE = "*"


class IllegalMove(Exception):
    """A refused move. The message names the rule that it breaks, in whole sentences.

    It never quotes the text as typed, which may be a password in the wrong place.
    """


class UnreadableMove(IllegalMove):
    """Text that is not in the game's notation at all. The message shows the notation."""


@dataclass(frozen=True)
class Option:
    """Set at the start: a switch if `default` is False, a text if it is a string, else a number.

    With `choices`, the text must be one of them. A number is whole, unless `default` is a float.
    """

    name: str
    help: str
    default: float | str = False
    low: float = 0
    high: float = 1
    choices: tuple[str, ...] = ()

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def has_fractions(self) -> bool:
        return isinstance(self.default, float)

    @property
    def is_text(self) -> bool:
        return isinstance(self.default, str) and not self.choices


@dataclass(frozen=True)
class View:
    """What the server knows and a game does not, for diagrams, pictures and news."""

    names: Mapping[str, str] = field(default_factory=dict)
    #: The sides whose face-down move is in. The moves themselves never reach a game early.
    laid: frozenset[str] = frozenset()
    #: The side that is looking, or None for the public. Only a `SecretGame` is told, and a game
    #: that `faces_viewer`.
    viewer: str | None = None
    #: For a `SecretGame`: everything may be shown, as at its end.
    revealed: bool = False
    #: The result in words, if a resignation, a forfeit, an agreement or a ruling ended the game.
    verdict: str = ""
    #: The picture is for a mail, so it must be readable at a phone's width, with no zoom.
    small: bool = False

    def name(self, side: str) -> str:
        return self.names.get(side, side)

    def knows(self, side: str) -> bool:
        """Whether that side's secrets may be shown."""
        return self.revealed or side == self.viewer


@dataclass(frozen=True)
class Illustration:
    """A position whose picture goes into the help."""

    #: The words of the heading that it belongs under.
    heading: str
    caption: str
    #: From the start, with the chance events. Sides that move at once go in seat order.
    moves: tuple[str, ...] = ()
    players: int = 2
    options: Mapping[str, Any] = field(default_factory=dict)


class Game(ABC):
    """One position of one game. Resigning, offers, clocks and take-backs are the server's."""

    #: One lower-case word, as typed in a command.
    name: ClassVar[str]
    #: One word, as shown in a Subject.
    title: ClassVar[str]
    #: A line of at most 56 characters for the list of games.
    summary: ClassVar[str]
    #: How to play: ASCII Markdown within 72 columns that also reads well as plain text.
    help: ClassVar[str]
    #: Words from a paragraph of the help, and questions that it answers, as newcomers put them:
    #: `{"A knight jumps": "how does the horse move? can it jump?"}`.
    help_questions: ClassVar[Mapping[str, str]] = {}
    #: The sides in seat order; a game for fewer players uses the first few.
    all_sides: ClassVar[tuple[str, ...]]
    aliases: ClassVar[tuple[str, ...]] = ()
    player_counts: ClassVar[tuple[int, ...]] = (2,)
    options: ClassVar[tuple[Option, ...]] = ()
    #: Raise it when a rule changes. Old games are constructed with the version they began under.
    rules_version: ClassVar[int] = 1
    #: Capitals can make one move another, as in bxc3 and Bxc3.
    case_sensitive: ClassVar[bool] = False
    illustrations: ClassVar[tuple[Illustration, ...]] = ()
    #: A board mail has a button for each legal move, unless there are more than this.
    most_buttons: ClassVar[int] = 24
    #: Labels that `button_for` gives, in the order for their buttons. Else it is that of the moves.
    button_order: ClassVar[tuple[str, ...]] = ()
    #: Each side sees the board in its own way, so the diagram and the picture get `view.viewer`.
    faces_viewer: ClassVar[bool] = False
    #: The server's switches that a new game has, such as "swap". -noswap then turns that off.
    switched_on: ClassVar[tuple[str, ...]] = ()
    #: The value, from -1 to 1, that the house's level 1 steers for: a little behind.
    gentle_aim: ClassVar[float] = -0.2
    #: A sentence for a player who is asked whether to resign, such as how to give up less.
    resign_note: ClassVar[str] = ""

    def __init_subclass__(cls, **arguments: Any) -> None:
        """A variant inherits no engine, lessons or file format, since its rules differ."""
        super().__init_subclass__(**arguments)
        parents = [b for b in cls.__bases__ if issubclass(b, Game) and hasattr(b, "name")]
        for part in ("engine", "lessons", "lesson_for", "file_format"):
            inherited = [getattr_static(parent, part) for parent in parents]
            if part not in vars(cls) and getattr_static(cls, part) in inherited:
                setattr(cls, part, vars(Game)[part])

    def __init__(
        self, players: int = 2, options: Mapping[str, Any] | None = None, rules: int | None = None
    ) -> None:
        """Set up the start. Raise ValueError, with the reason, if the choices do not combine."""
        self.sides = self.all_sides[:players]
        self.chosen: dict[str, Any] = {option.name: option.default for option in self.options}
        self.chosen.update(options or {})
        self.rules = rules or self.rules_version

    @abstractmethod
    def to_move(self) -> tuple[str, ...]:
        """The sides that must act: one, several at once, `(CHANCE,)`, or none at the end."""

    @abstractmethod
    def check(self, side: str, text: str) -> str:
        """The canonical spelling of a move by a side to move, or IllegalMove. Changes nothing."""

    @abstractmethod
    def play(self, moves: Mapping[str, str]) -> None:
        """Apply one canonical move for each side to move."""

    @abstractmethod
    def legal_moves(self, side: str) -> Iterator[str]:
        """Canonical moves of a player to move, lazily. `check` may accept more than these."""

    @abstractmethod
    def ranks(self) -> dict[str, int]:
        """Each side's place once the game is over: 1 is best, and equal places are ties.

        A lone player has 1 for a win and 2 for a loss.
        """

    @abstractmethod
    def diagram(self, view: View) -> str:
        """The position in ASCII, with any legend that a player needs in order to move."""

    def picture(self, view: View) -> str | None:
        """The position as an SVG document, if the game draws one."""
        return None

    def news(self, view: View) -> list[str]:
        """Sentences on what the last `play` or `leave` brought about, beyond the move itself."""
        return []

    def result_scores(self, ranks: Mapping[str, int]) -> Mapping[str, float]:
        """Each side's score, if the game keeps any. A resignation or a ruling may give `ranks`."""
        return {}

    def first_lesson(self) -> list[str]:
        """The aim, and how to write a move, in about three sentences. Asked at the start."""
        return [f"{self.summary.rstrip('.')}."]

    @classmethod
    def lessons(cls) -> Sequence["Lesson"]:
        """What `learn` teaches, in order. Import them here."""
        return ()

    def lesson_for(self, loser: str) -> str:
        """The key of the lesson that this game turned on, or "". It may have ended unfinished."""
        return ""

    def usual_length(self) -> str:
        """How long a game with these options takes, and what shortens it. Asked at the start."""
        return ""

    def can_be_rated(self) -> bool:
        """False for a set-up that says nothing of skill, such as a handicap. Asked at the start."""
        return True

    def move_number(self) -> int | None:
        """The number that players give the next move, if they do not count each turn."""
        return None

    def yes_and_no(self, side: str) -> tuple[str, str] | None:
        """The canonical moves that say yes and no, if a side to move is asked such a question."""
        return None

    def example_move(self, side: str) -> str:
        """The canonical move that shows a side to move how to write one."""
        return next(iter(self.legal_moves(side)))

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        """The name of the group that a canonical move's button is in, or "", and its label."""
        return "", move

    @classmethod
    def file_format(cls) -> FileFormat | None:
        """How other programs save this game, if it can read and write that. Import it here."""
        return None

    def tap_choices(self, side: str, begun: str = "") -> Sequence[Choice]:
        """What a side to move can tap next. `begun` is "", or the text of a choice from here."""
        return ()

    def taps_seen_by(self, viewer: str | None, side: str, begun: str = "") -> Sequence[Choice]:
        """For a game that `faces_viewer`: `tap_choices`, with the areas on that viewer's picture.

        Somebody who tries a line taps the moves of both sides.
        """
        return self.tap_choices(side, begun)

    def partly_played(self, side: str, begun: str) -> Self | None:
        """A position that shows the taps so far of a move that is not whole. It is only drawn."""
        return None

    def roll(self, rng: Random) -> str:
        """The next chance event, which is then checked and played. Changes nothing."""
        raise NotImplementedError(f"{self.title} has no chance events")

    def leave(self, side: str) -> None:
        """Drop a player, at any moment. Called only in games that began with three or more."""
        raise NotImplementedError(f"{self.title} cannot go on without a player")

    def still_in(self) -> tuple[str, ...]:
        """The sides that have neither left nor been knocked out."""
        return self.sides

    def teams(self) -> tuple[tuple[str, ...], ...]:
        """The sides that win or lose together."""
        return tuple((side,) for side in self.sides)

    def copy(self) -> Self:
        """A position that shares nothing changeable with this one. Override it for speed."""
        return copy.deepcopy(self)

    def engine(self, side: str, rng: Random) -> Engine | None:
        """For the house player: the game's own search of an unfinished position, if it has one.

        Import it here, so that only a process that thinks has to load it.
        """
        return None

    def evaluate(self, side: str) -> float | None:
        """For the house player: how an unfinished position stands, from -1 (lost) to 1 (won)."""
        engine = _engine_of(self, side)
        return engine.evaluate() if engine else None

    def opening_lead(self, move: str) -> float | None:
        """For the house player under the swap rule: how a first move leaves its side, from -1 to 1.

        Asked at the start.
        """
        return None

    def promising_moves(self, side: str) -> Iterator[str]:
        """For the house player: the moves worth searching, best first; at least one."""
        engine = _engine_of(self, side)
        return iter(engine.moves()) if engine else self.legal_moves(side)


def _engine_of(game: Game, side: str) -> Engine | None:
    # Playouts come here at every step, and seeding a Random can cost as much as the step.
    return None if type(game).engine is Game.engine else game.engine(side, Random(0))
