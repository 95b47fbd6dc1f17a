"""What can happen to a match. Facts are plain data; `_views/wording.py` has their words."""

from dataclasses import dataclass
from enum import Enum, auto

from pbm._records.steps import Step


@dataclass(frozen=True)
class Fact:
    """Anyone may know it, unless it is `Private` or `Said`."""


@dataclass(frozen=True)
class Private(Fact):
    """For the player in this seat alone."""

    seat: int


# Starting and ending.


@dataclass(frozen=True)
class Seated(Fact):
    user_id: int


@dataclass(frozen=True)
class BoardClosed(Fact):
    """An open board will never start."""


@dataclass(frozen=True)
class Started(Fact):
    """With nothing set, an open board has filled, or the only opponent is the house."""

    challenger: str = ""
    tournament: str = ""
    by_moderator: bool = False
    rematch: bool = False
    inviter: str = ""
    #: The part of the tournament, such as "round 2 of 5".
    occasion: str = ""


@dataclass(frozen=True)
class Welcomed(Private):
    """The player has only just joined, and this is their first board."""

    name: str


@dataclass(frozen=True)
class Imported(Fact):
    pass


@dataclass(frozen=True)
class Finished(Fact):
    pass


@dataclass(frozen=True)
class Unplayed(Fact):
    """A tournament's game has ended before these players moved, and so is not rated."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Overruled(Fact):
    """A finished game has a new result, or has reopened."""


# Play.


@dataclass(frozen=True)
class Played(Fact):
    """The position has changed, by a turn, by chance or by an act."""

    step: Step


@dataclass(frozen=True)
class LaidFaceDown(Fact):
    seat: int


@dataclass(frozen=True)
class WentOut(Fact):
    seat: int


@dataclass(frozen=True)
class Said(Fact):
    """For the players, and for everyone under -publiccomments."""

    name: str
    user_id: int | None
    words: str


@dataclass(frozen=True)
class WordsWait(Private):
    """They will be passed on when the face-down moves are turned."""


@dataclass(frozen=True)
class WordsReturned(Private):
    """They waited on a seat that their writer has lost. Its `seat` is -1, so no view shows them."""

    words: str


# Offers. `turns` is how many to take back, or 0 for a draw.


@dataclass(frozen=True)
class Offered(Fact):
    name: str
    turns: int
    #: As in `offers.Offer`.
    quiet: bool = False


@dataclass(frozen=True)
class HouseDeclinedDraw(Fact):
    offered_by: str


@dataclass(frozen=True)
class Accepted(Fact):
    name: str


@dataclass(frozen=True)
class Rejected(Fact):
    name: str
    turns: int
    own_offer: bool
    #: A quiet offer is withdrawn.
    quiet: bool = False


@dataclass(frozen=True)
class OfferLapsed(Fact):
    mover: str


# Moves that wait.


@dataclass(frozen=True)
class Line:
    #: Their move and mine, in turn. An empty first move stands for whatever they play.
    moves: list[str]
    comment: str = ""


class DropReason(Enum):
    ASKED = auto()
    OTHER_MOVE = auto()
    CHANCE = auto()
    REVEALED = auto()
    ACT = auto()
    GAME_OVER = auto()


@dataclass(frozen=True)
class QueueEdited(Private):
    pass


@dataclass(frozen=True)
class QueueDropped(Private):
    lines: tuple[Line, ...]
    reason: DropReason


@dataclass(frozen=True)
class QueuedMovePlayed(Private):
    pass


@dataclass(frozen=True)
class ForcedMovePlayed(Private):
    move: str


@dataclass(frozen=True)
class QueuedMoveRefused(Private):
    move: str
    why: str


@dataclass(frozen=True)
class Submitted(Private):
    move: str


@dataclass(frozen=True)
class HandedBack(Private):
    """A face-down move, unseen."""


# News that was held back, in the words that its reader would have had then.


@dataclass(frozen=True)
class Recalled(Fact):
    sentence: str


@dataclass(frozen=True)
class RecalledSecret(Private):
    sentence: str


# Time.


@dataclass(frozen=True)
class Reminded(Private):
    name: str
    waited: float
    #: Seconds to the forfeit, which may be infinite or already below zero.
    left: float
    #: No vacation can stop this clock, or not any longer.
    no_vacation: bool = False


@dataclass(frozen=True)
class StillUntold(Private):
    """No letter has told this player of their turn yet."""


@dataclass(frozen=True)
class OutOfReach(Fact):
    seat: int
    silence: float
    #: Seconds to the forfeit, which may be infinite.
    left: float
    #: The seats that wait for this one.
    others: tuple[int, ...]


@dataclass(frozen=True)
class Excused(Fact):
    """A day of vacation is spent in place of a forfeit."""

    name: str
    user_id: int
    #: How many there are to spend, with this one.
    days: int
    first: bool


@dataclass(frozen=True)
class VoidOnTime(Fact):
    """A game ends with no result, as this player (or, with no name, every side) was late."""

    name: str = ""


@dataclass(frozen=True)
class Restored(Fact):
    """The server has gone back to a backup."""


# Rulings.


@dataclass(frozen=True)
class Ruled(Fact):
    """None holds a move, which might be face down."""

    reason: str

    @property
    def recorded(self) -> bool:
        """Whether its reason is in the game's record, and so public."""
        return isinstance(self, TookBack | Decided | Cancelled | Replaced)


@dataclass(frozen=True)
class MovedFor(Ruled):
    name: str


@dataclass(frozen=True)
class TookBack(Ruled):
    #: 0 if only an ending was lifted.
    turns: int


@dataclass(frozen=True)
class Decided(Ruled):
    verdict: str


@dataclass(frozen=True)
class Cancelled(Ruled):
    pass


@dataclass(frozen=True)
class Replaced(Ruled):
    old_name: str
    old_user_id: int | None
    new_name: str


@dataclass(frozen=True)
class Paused(Ruled):
    pass


@dataclass(frozen=True)
class Resumed(Ruled):
    pass


@dataclass(frozen=True)
class Extended(Ruled):
    names: tuple[str, ...]
    days: float


@dataclass(frozen=True)
class NeedsReplacement(Fact):
    names: tuple[str, ...]
