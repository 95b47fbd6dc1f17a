"""What `Game.file_format` returns: a way to read and write the files of other programs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import Any, ClassVar, NamedTuple

__all__ = ["BadFile", "End", "FileFormat", "SavedGame", "SavedMove"]


class BadFile(Exception):
    """The message names the cause, such as a variant, in whole sentences."""

    def __init__(self, reason: str, line: int = 1) -> None:
        super().__init__(reason)
        self.line = line


class End(Enum):
    """How a game ended."""

    UNFINISHED = "unfinished"
    #: By the game's own rules. If a file's moves stop short of that, the loser is taken to have
    #: resigned, or the players to have agreed a draw.
    PLAYED = "played"
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    RULED = "ruled"
    #: With no result.
    VOID = "void"


class SavedMove(NamedTuple):
    #: Or `CHANCE`.
    side: str
    #: Any spelling that `check` reads. `write` is given the canonical one.
    text: str
    comment: str = ""


@dataclass(frozen=True)
class SavedGame:
    """The main line of one game."""

    #: By side, as the file has them. The server makes one word of each, and fills any gap.
    names: Mapping[str, str]
    moves: Sequence[SavedMove]
    #: The game's own options, as its constructor takes them.
    options: Mapping[str, Any] = field(default_factory=dict)
    end: End = End.UNFINISHED
    #: None of them, in a draw.
    winners: tuple[str, ...] = ()
    started: date | None = None
    #: A line of the server's own, for what the format has no place for. Keep it and give it back.
    extra: str = ""
    #: For `write` only: the board, as in "Chess 101", and any scores by side.
    title: str = ""
    scores: Mapping[str, float] = field(default_factory=dict)
    #: From `read` only: where the game begins in its file, for an error.
    line: int = 1


class FileFormat(ABC):
    """The server checks each move that is read, so a format need not."""

    #: In lower case: the ending of a file's name, and the word after `pbm export --format`.
    name: ClassVar[str]

    @abstractmethod
    def recognises(self, start: str) -> bool:
        """Whether a file that starts with this text is meant to be in this format."""

    @abstractmethod
    def read(self, data: bytes, decode: Callable[[bytes], str]) -> Iterator[SavedGame]:
        """Each game of a file, or `BadFile`. `decode` reads bytes that declare no charset."""

    @abstractmethod
    def write(self, game: SavedGame) -> str:
        """One game, to be saved as UTF-8. A file of several has a blank line between them."""
