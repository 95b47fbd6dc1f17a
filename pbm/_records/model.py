"""A game as it is kept: a set-up and a list of events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from pbm._errors import Refusal
from pbm._records.setup import Setup

#: The side of events that are the server's business and not the game's, such as `! resign X`.
SERVER = "!"


class Act(StrEnum):
    """The first word of an event of the server's."""

    RESIGN = "resign"
    FORFEIT = "forfeit"
    #: Leaving before everyone has moved, which voids the game.
    DECLINE = "decline"
    DRAW = "draw"
    RULE = "rule"
    CANCEL = "cancel"
    SWAP = "swap"
    UNDO = "undo"
    REPLACE = "replace"
    CHAT = "chat"


class Outcome(Enum):
    """How a game stands. The values are how a result is stored, but a win names its sides."""

    UNFINISHED = ""
    WON = "won"
    DRAWN = "draw"
    #: By a lone player.
    LOST = "lost"
    VOID = "void"

    @classmethod
    def of(cls, result: str) -> "Outcome":
        return next((outcome for outcome in cls if outcome.value == result), cls.WON)


@dataclass(frozen=True, slots=True)
class Event:
    side: str
    text: str
    at: int | None = None
    #: Public words only: a comment under -publiccomments, or the reason for a ruling.
    comment: str = ""
    #: Where it stood in a file.
    line: int = field(default=0, compare=False)

    @property
    def act(self) -> Act | None:
        """Of an event in canonical spelling; None for a move or chance."""
        return Act(self.text.partition(" ")[0]) if self.side == SERVER else None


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
    #: As `Position.score_text` spells them; "" if the record does not say.
    scores: str = ""
    #: The game is not over and has secrets, so its events are as the public sees them.
    masked: bool = False
    #: The true text of each masked event, if the record comes from the store. It is never written
    #: out.
    true_texts: Sequence[str] | None = field(default=None, compare=False, repr=False)
    #: For people, below the events. It is not read back.
    remark: str = field(default="", compare=False)


class RecordError(Refusal):
    def __init__(self, line: int, reason: object) -> None:
        super().__init__(f"line {line}: {reason}")
