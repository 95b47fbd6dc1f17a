"""A mail that answers a letter of ours, and the table of those who read one."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from pbm._accounts import out_of_order, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import held_news, tokens
from pbm._mail.outbound.tokens import Token
from pbm._matches import offers
from pbm._matches.match import Match, Seat, State
from pbm._matches.words import unmarked
from pbm._prompts.kinds import AboutBoard, Conversation, Prompt
from pbm._requests.caller import Caller, Proof
from pbm._text import plain
from pbm._vocabulary import (
    below_opening,
    has,
    is_doubtful,
    is_only,
    is_ordinary,
    opening_line,
    words_in,
)
from pbm.commands._mail.comments import comment_from
from pbm.commands._mail.newcomers.names import is_senders_own
from pbm.commands._mail.replies.finding_moves import is_notation
from pbm.commands._mail.replies.intents import Intents

UNSURE_YES = 'The server is not sure that you mean "yes", and has done nothing.'
_LATE_YES = (
    'Your "yes" was held up on its way, and a later mail of yours came first. So the server has '
    "done nothing."
)
#: The topic on which all of a member's mails are put in order.
ANY_MAIL = "any mail"
#: In place of the mark of a board that "PBM Waiting" named and did not show.
NOT_SHOWN = "-"
_OUR_SUBJECT = re.compile(
    r"(?:\bNew )?\b\w* ?\bboard [0-9]+\b|^PBM |^\w+ (?:Error$|(?:Lesson|Puzzle) [0-9])",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"^p\.?s\b[.:]*(.{0,200})", re.IGNORECASE | re.MULTILINE)
_Reader = TypeVar("_Reader", bound=Callable[[Any, "Reply"], Intents])
#: A kind of prompt that has no reader of its own has that of its base class.
READERS: dict[type, Callable[[Any, "Reply"], Intents]] = {}


def reads(kind: type[Prompt]) -> Callable[[_Reader], _Reader]:
    """Marks a reader: it turns a prompt and its reply into intents, and changes nothing."""

    def enter(reader: _Reader) -> _Reader:
        READERS[kind] = reader
        return reader

    return enter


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
    prompt: Prompt
    #: The board that the letter was about, if it gave a right to act on one.
    match: Match | None
    #: What is read in place of the mail's whole text.
    part: str | None = None

    def saying(self, text: str) -> "Reply":
        return replace(self, part=text)

    @property
    def home(self) -> Home:
        return self.request.home

    @cached_property
    def user(self) -> User:
        """Whom the letter was for."""
        return users.by_id(self.home, self.token.user_id)

    @property
    def text(self) -> str:
        return (self.request.mail.text if self.part is None else self.part).strip()

    @cached_property
    def line(self) -> str:
        """The first line. It loses one full stop and no more: "Ah..." is no card."""
        return plain(self.text.partition("\n")[0]).removesuffix(".").rstrip()

    @property
    def rest(self) -> str:
        return self.text.partition("\n")[2]

    @property
    def below_answer(self) -> str:
        """What follows a yes or a no, which may stand below a greeting."""
        return below_opening(self.text)

    def doubt_about_yes(self, *, final: bool) -> str:
        """Why its yes does not stand, or "".

        One to what is `final` must be the last mail, with only manners and a name below it.
        """
        dated = self.request.mail.dated
        if final and out_of_order.is_overtaken(self.home, self.user, ANY_MAIL, dated):
            return _LATE_YES
        jests = has(opening_line(self.text), "jest")
        # A postscript stands below the signature, and so is no part of the new text.
        afterthought = has(
            "\n".join(_POSTSCRIPT.findall(self.request.mail.whole)[:3]), "second thoughts"
        )
        unsure = (
            is_doubtful(self.text)
            or afterthought
            or (final and (jests or not self.is_manners(self.below_answer)))
        )
        return UNSURE_YES * unsure

    def is_manners(self, text: str) -> bool:
        """Whether it holds no more than a greeting, a farewell and the writer's name."""
        top, _, below = text.partition("\n")
        if is_only(top, "salutation") and top.endswith((",", "!")) and self.text.startswith(top):
            text = below
        words = words_in(text)
        rest = " ".join(word for word in words if not self._is_own_name(word))
        signed = text.rpartition(",\n")[2].strip()  # as in "Cheers,\nRob"
        if words[1:] and signed == words[-1] and signed.istitle() and not is_ordinary(signed):
            rest = rest.removesuffix(signed)
        return not rest or is_only(rest, "only farewells")

    def is_signed(self, line: str) -> bool:
        """Whether the line is the writer's name, with which a signature starts."""
        words = words_in(line)
        return (
            0 < len(words) <= 4
            and any(map(self._is_own_name, words[:1] + words[-1:]))
            and (self.is_manners(line) or line.istitle())
        )

    def _is_own_name(self, word: str) -> bool:
        mail = self.request.mail
        return is_senders_own(word, f"{mail.sender_name} {self.user.name}", mail.sender)

    def screened(self, text: str) -> str:
        """Fit to be passed on: without passwords, tokens and commands."""
        return comment_from(self.request, text)

    @property
    def talks_to(self) -> Match | Conversation | None:
        """Whom its words could reach."""
        return self.prompt if isinstance(self.prompt, Conversation) else self.match

    @property
    def board(self) -> Match:
        assert self.match, "only for a reply about a board"
        return self.match

    @property
    def seat(self) -> Seat:
        return self.board.seat_of(self.user)

    @property
    def seen(self) -> str:
        """The mark of the board as the letter showed it."""
        counts = not self.token.revoked
        return self.prompt.seen if counts and isinstance(self.prompt, AboutBoard) else ""

    @property
    def shows_submitted(self) -> bool:
        submitted = self.seat.submitted
        return bool(submitted) and self.seen == tokens.board_mark(self.board, submitted)

    @cached_property
    def shows_position(self) -> bool:
        return self.seen == tokens.board_mark(self.board)

    @property
    def is_current(self) -> bool:
        return self.shows_submitted or self.shows_position

    @property
    def precedes_own_move(self) -> bool:
        """Whether the letter is the player's newest but for the move that they have since made."""
        match, seat = self.board, self.seat
        if match.state is not State.PLAYING or not self.token.for_account:
            return False
        if seat.due and match.id not in held_news.matches_of(self.home, self.user):
            return False  # they have been sent their next turn
        return self.seen in (NOT_SHOWN, tokens.mark_before_move(match, match.side_of(seat)))

    def require_fit_for(self, deed: str) -> None:
        """Refuse a move or a word such as "undo", unless the letter is new enough for it."""
        word = unmarked(deed)
        if word in ("undo", "queue") and self.precedes_own_move:
            return
        self._refuse_repeat(deed)
        # The challenger's first move does not make the challenge's own mail too old.
        answers = word in ("accept", "decline") and offers.is_challenged(self.board, self.seat)
        if self.token.revoked or not answers:
            self.require_current()

    def _refuse_repeat(self, deed: str) -> None:
        """Whoever sends a move again has heard nothing of it, and wants to know that it came."""
        match, side = self.board, self.board.side_of(self.seat)
        move = match.position.last_move_of(side) or ""
        is_same = "".join(deed.lower().split()) == "".join(move.lower().split())
        is_waiting = self.is_current and side not in match.position.to_move
        # A game may have a move such as "draw", and then the player may mean the server's word.
        if is_same and is_waiting and is_notation(deed):
            raise Refusal(f"Your move {move} has been played already, and stands.")
        if self.is_current or self.seen != tokens.mark_before_move(match, side):
            return
        if is_same:
            raise Refusal(
                f"Your move {move} has been played already, and stands. You replied to an old "
                "mail, so nothing more was done."
            )
        if move and self.precedes_own_move and is_notation(deed):
            raise Refusal(
                f"You replied to an old mail, and your move {move} stands. To ask to take it "
                'back, reply "undo".'
            )

    def require_current(self) -> None:
        if self.board.state is State.OVER:
            raise Refusal('The game is over. Reply with words to talk, or with "rematch".')
        if self.token.revoked:
            raise Refusal(
                "You replied to a mail from before a change of address, which can play nothing. "
                "To play, reply to this mail."
            )
        if not (self.is_current or self.token.match_id):  # a line of a reply to "PBM Waiting"
            raise Refusal("That board is not as the mail that you answered showed it.")
        if not self.is_current:
            since = (
                "the server has been restored from a backup"
                if self.token.restored
                else "there has been a move, an offer or a ruling"
            )
            raise Refusal(
                f"You replied to an old mail: since then {since}. The board as it is now is "
                "below. To play, reply to this mail."
            )

    def require_account(self) -> None:
        Caller.by_mail(self.request, self.user).require(Proof.FRESH_TOKEN)
