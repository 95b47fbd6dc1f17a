"""A game as it is kept: a set-up and a list of events."""

from dataclasses import dataclass, field

from pbm._errors import Refusal
from pbm._records.setup import Setup

#: The side of events that are the server's business and not the game's, such as `! resign X`.
SERVER = "!"


@dataclass(frozen=True, slots=True)
class Event:
    side: str
    text: str
    at: int | None = None
    #: Public words only: a comment under -publiccomments, or the reason for a ruling.
    comment: str = ""
    #: Where it stood in a file.
    line: int = field(default=0, compare=False)


@dataclass
class Record:
    setup: Setup
    events: list[Event]
    board: int | None = None
    started: int | None = None
    ended: int | None = None
    #: As `Position.result` spells it; "" if the game is unfinished or the record does not say.
    result: str = ""
    #: Where it began in a file.
    line: int = field(default=0, compare=False)


class RecordError(Refusal):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")
