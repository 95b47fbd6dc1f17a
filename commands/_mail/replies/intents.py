"""What a reader makes of a mail. `carrying_out.py` does it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec

from pbm._mail.inbound.request import Request
from pbm._mail.outbound.drafts import Draft
from pbm._matches.match import Match
from pbm._prompts.kinds import Conversation
from pbm._views.blocks import Block
from pbm.boards import Game
from pbm.commands._mail.table import Call

_P = ParamSpec("_P")


@dataclass
class Play:
    """A move or a word in its place, on a position that its player has been found to have seen."""

    match: Match
    move: str
    comment: str = ""
    #: An offer of a draw goes with the move.
    offers_draw: bool = False


@dataclass
class Run:
    call: Call
    body: str = ""


@dataclass
class Say:
    words: str
    to: Match | Conversation
    #: Its writer marked it as chat, so it does not wait for face-down moves.
    marked: bool = True


@dataclass
class Ask:
    """Nothing is done yet. It counts as a refusal, so that an auto-responder falls silent."""

    draft: Draft
    reason: str = "asked what was meant"


@dataclass
class Answer:
    draft: Draft


@dataclass
class Refuse:
    """Unlike a refusal that is raised, it undoes no intent before it."""

    reason: list[Block]
    game: type[Game] | None = None


@dataclass
class Ignore:
    reason: str


@dataclass
class Drop:
    """The letter's question has been answered, so that a second "yes" finds none."""


class Do:
    """Any other request. Its function is given the mail's `Request` first."""

    def __init__(
        self,
        function: Callable[Concatenate[Request, _P], object],
        *arguments: _P.args,
        **options: _P.kwargs,
    ) -> None:
        self.function: Callable[..., object] = function
        self.arguments, self.options = arguments, options


@dataclass
class Attempt:
    """If the intent is refused, it is undone, and the refusal is read instead."""

    intent: "Intent"
    otherwise: Callable[[Exception], "Intents"] = field(repr=False)


@dataclass
class Line:
    """One of several things in a reply, each of which stands or falls alone."""

    number: int
    match: Match | None
    #: Or why the line was refused as it was read.
    intents: "Intents | Exception"
    #: For the receipt. A text that a `Do` returns takes its place.
    done: str = "done"
    has_comment: bool = False
    #: It is a move, or a word in its place, with any comment. Alone, it needs no receipt.
    is_plain: bool = False
    is_move: bool = False
    #: It runs only if its board's move was played.
    follows: bool = False
    #: It is the offer of a draw that the move makes.
    is_offer: bool = False


@dataclass
class Lines:
    """They are answered by one receipt."""

    lines: Sequence[Line]
    #: No receipt is due unless a line fails.
    quiet: bool = False
    #: The receipt shows this board. With none, it shows all that still wait.
    board: Match | None = None


Intent = Play | Run | Say | Ask | Answer | Refuse | Ignore | Drop | Do | Attempt | Lines
#: From a reader, none means that the mail is not for it.
Intents = list[Intent]
