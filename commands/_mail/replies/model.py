"""A mail that answers a letter of ours, with all that its token stands for."""

import re
from dataclasses import dataclass
from functools import cached_property

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import tokens
from pbm._mail.outbound.tokens import ACCOUNT_DAYS, Token
from pbm._matches.match import Match, Seat, State
from pbm._prompts.kinds import BoardInfo, ConfirmMove, Conversation, Preview, Prompt
from pbm._text import plain

_OUR_SUBJECT = re.compile(r"(?:\bNew )?\b\w* ?\bboard [0-9]+\b|^PBM |^\w+ Error$", re.IGNORECASE)
YES = re.compile(r"(?:yes|y|yep|yeah|confirm|play|play it)(?:,? (?:please|thanks))?!*")
NO = re.compile(r"(?:no|n|nope|cancel)(?:,? thanks)?!*")
#: Signs of prose, which no command has.
SENTENCE = re.compile(r"[!?]$|\b(?:a|the|i|me|my|you|your|it|is|was|this|that)\b", re.IGNORECASE)


def is_our_subject(subject: str) -> bool:
    """In "Away until Monday (was: Octex Board 101)", ours has been replaced."""
    return bool(_OUR_SUBJECT.search(subject.lower().partition("(was:")[0]))


def starts_as_our_subject(subject: str) -> bool:
    """False for "Away until Monday (was: Octex Board 101)"."""
    return bool(_OUR_SUBJECT.match(subject))


@dataclass
class Reply:
    request: Request
    token: Token
    user: User
    #: The board that the letter was about, if it gave a right to act on one.
    match: Match | None
    memo: Prompt | None

    @property
    def home(self) -> Home:
        return self.request.home

    @property
    def text(self) -> str:
        return self.request.mail.text.strip()

    @cached_property
    def line(self) -> str:
        """The first line. It loses one full stop and no more: "Ah..." is no card."""
        return plain(self.text.partition("\n")[0]).removesuffix(".").rstrip()

    @property
    def rest(self) -> str:
        return self.text.partition("\n")[2]

    @property
    def can_talk(self) -> bool:
        """There is somebody whom its words could reach."""
        return bool(self.match) or isinstance(self.memo, Conversation)

    @property
    def board(self) -> Match:
        assert self.match, "only for a reply about a board"
        return self.match

    @property
    def seat(self) -> Seat:
        return self.board.seat_of(self.user)

    @property
    def seen(self) -> str:
        """The state of the match as the letter had it."""
        memo = self.memo
        return (
            memo.seen if isinstance(memo, BoardInfo | ConfirmMove | Preview) else self.token.state
        )

    @property
    def shows_submitted(self) -> bool:
        submitted = self.seat.submitted
        return bool(submitted) and self.seen == tokens.state_of(self.board, submitted)

    @property
    def is_current(self) -> bool:
        return self.shows_submitted or self.seen == tokens.state_of(self.board)

    def require_current(self) -> None:
        if self.board.state is State.OVER:
            raise Refusal('The game is over. Reply with words to talk, or with "rematch".')
        if not self.is_current:
            raise Refusal(
                "You replied to an old mail: since then there has been a move, an offer or a "
                "ruling. The board as it is now is below. To play, reply to this mail."
            )

    def require_account(self) -> None:
        if not self.token.for_account:
            raise Refusal(
                f"The mail that you answered no longer stands for your password. That ends after "
                f"{ACCOUNT_DAYS} days, or with a change of password or address. Send the same "
                "again as a reply to this mail."
            )
