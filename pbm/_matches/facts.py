"""What can happen to a match. Facts are plain data; `_views/wording.py` has their words."""

from enum import Enum, auto

from pbm._frozen import frozen
from pbm._records.steps import Step


@frozen
class Fact:
    """Anyone may know it, unless it is `Private` or `Said`."""


@frozen
class Private(Fact):
    """For the player in this seat alone."""

    seat: int


# Starting and ending.


@frozen
class Seated(Fact):
    user_id: int


@frozen
class BoardClosed(Fact):
    """An open board will never start."""


@frozen
class Started(Fact):
    """With nothing set, an open board has filled, or the only opponent is the house."""

    challenger: str = ""
    tournament: str = ""
    by_moderator: bool = False
    rematch: bool = False
    inviter: str = ""
    #: The part of the tournament, such as "round 2 of 5".
    occasion: str = ""


@frozen
class Welcomed(Private):
    """The player has only just joined, and this is their first board."""

    name: str


@frozen
class Imported(Fact):
    pass


@frozen
class Finished(Fact):
    pass


@frozen
class Unplayed(Fact):
    """A tournament's game has ended before these players moved, and so is not rated."""

    names: tuple[str, ...]


@frozen
class Overruled(Fact):
    """A finished game has a new result, or has reopened."""


# Play.


@frozen
class Played(Fact):
    """The position has changed, by a turn, by chance or by an act."""

    step: Step


@frozen
class LaidFaceDown(Fact):
    seat: int


@frozen
class WentOut(Fact):
    seat: int


@frozen
class Said(Fact):
    """For the players, and for everyone under -publiccomments."""

    name: str
    user_id: int | None
    words: str


@frozen
class WordsWait(Private):
    """They will be passed on when the face-down moves are turned."""


@frozen
class WordsReturned(Private):
    """They waited on a seat that their writer has lost. Its `seat` is -1, so no view shows them."""

    words: str


# Offers. `turns` is how many to take back, or 0 for a draw.


@frozen
class Offered(Fact):
    name: str
    turns: int
    #: As in `offers.Offer`.
    quiet: bool = False


@frozen
class HouseDeclinedDraw(Fact):
    offered_by: str


@frozen
class Accepted(Fact):
    name: str


@frozen
class Rejected(Fact):
    name: str
    turns: int
    own_offer: bool
    #: A quiet offer is withdrawn.
    quiet: bool = False


@frozen
class OfferLapsed(Fact):
    mover: str


# Moves that wait.


@frozen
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


@frozen
class QueueEdited(Private):
    pass


@frozen
class QueueDropped(Private):
    lines: tuple[Line, ...]
    reason: DropReason


@frozen
class QueuedMovePlayed(Private):
    pass


@frozen
class ForcedMovePlayed(Private):
    move: str


@frozen
class QueuedMoveRefused(Private):
    move: str
    why: str


@frozen
class Submitted(Private):
    move: str


@frozen
class HandedBack(Private):
    """A face-down move, unseen."""


# News that was held back, in the words that its reader would have had then.


@frozen
class Recalled(Fact):
    sentence: str


@frozen
class RecalledSecret(Private):
    sentence: str


# Time.


@frozen
class Reminded(Private):
    name: str
    waited: float
    #: Seconds to the forfeit, which may be infinite or already below zero.
    left: float
    #: No vacation can stop this clock, or not any longer.
    no_vacation: bool = False


@frozen
class StillUntold(Private):
    """No letter has told this player of their turn yet."""


@frozen
class OutOfReach(Fact):
    seat: int
    silence: float
    #: Seconds to the forfeit, which may be infinite.
    left: float
    #: The seats that wait for this one.
    others: tuple[int, ...]


@frozen
class Excused(Fact):
    """A day of vacation is spent in place of a forfeit."""

    name: str
    user_id: int
    #: How many there are to spend, with this one.
    days: int
    first: bool


@frozen
class VoidOnTime(Fact):
    """A game ends with no result, as this player (or, with no name, every side) was late."""

    name: str = ""


@frozen
class Restored(Fact):
    """The server has gone back to a backup."""


# Rulings.


@frozen
class Ruled(Fact):
    """None holds a move, which might be face down."""

    reason: str

    @property
    def recorded(self) -> bool:
        """Whether its reason is in the game's record, and so public."""
        return isinstance(self, TookBack | Decided | Cancelled | Replaced)


@frozen
class MovedFor(Ruled):
    name: str


@frozen
class TookBack(Ruled):
    #: 0 if only an ending was lifted.
    turns: int


@frozen
class Decided(Ruled):
    verdict: str


@frozen
class Cancelled(Ruled):
    pass


@frozen
class Replaced(Ruled):
    old_name: str
    old_user_id: int | None
    new_name: str


@frozen
class Paused(Ruled):
    pass


@frozen
class Resumed(Ruled):
    pass


@frozen
class Extended(Ruled):
    names: tuple[str, ...]
    days: float


@frozen
class NeedsReplacement(Fact):
    names: tuple[str, ...]
