"""The sender of a mail, as somebody to be answered."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from pbm._accounts import addresses, users
from pbm._accounts.stray_passwords import Tried
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft
from pbm._mail.outbound.tokens import Token


class Echo(Enum):
    """Whether a player who acts on a board is sent that board."""

    #: For a command in a Subject.
    ALWAYS = auto()
    #: For a reply: as their `mail` preference says.
    IF_WANTED = auto()
    #: Not now: one letter will answer for many boards.
    GATHERED = auto()


@dataclass
class Asker:
    home: Home
    mail: Mail
    #: The account that a password or a token has vouched for.
    user: User | None = None
    #: The ids of the accounts whose passwords the mail has given.
    logged_in: set[int] = field(default_factory=set)
    #: How many letters the sender is getting.
    answers: int = 0
    #: The sender has asked to be forgotten, so no log may keep the address.
    anonymous: bool = False
    echo: Echo = Echo.ALWAYS
    token: Token | None = None
    #: This very mail confirmed its address.
    confirmed: bool = False
    #: The board that it is about, for the log and for a refusal.
    match_id: int | None = None
    #: The account in whose name the command is given, rightly or not.
    named: User | None = None
    stray_guesses: Tried = field(default_factory=dict)
    #: The sender's words have lost one that may be a password.
    left_out: bool = False

    @property
    def sender(self) -> str:
        """The From address, or "" if it is known to be forged."""
        return "" if self.mail.distrusted else self.mail.sender

    def is_from(self, user_id: int) -> bool:
        """Whether the sender's address is one of that account's own."""
        return self.sender in addresses.own(self.home, user_id)

    def accounts(self) -> list[User]:
        """Those at the sender's address. One that is not active counts only if none is.

        Nor does one that has yet to confirm it count beside one that has: anyone can sign up there.
        """
        there = [users.by_id(self.home, each) for each in addresses.owners(self.home, self.sender)]
        there = [user for user in there if user.is_active] or there
        return [u for u in there if self.sender in addresses.confirmed(self.home, u.id)] or there

    def owner(self) -> User | None:
        """The account that an answer is for, and so that a reply to the answer acts for.

        It is the one that the mail names or proves, if that is at the sender's address. For a mail
        that does neither it is the address's only account, and never a guess among several.
        """
        if meant := self.named or self.user:
            return meant if self.is_from(meant.id) else None
        if (token := self.token) and (token.user_id or token.lost):
            return users.by_id(self.home, token.user_id) if self.is_from(token.user_id) else None
        return there[0] if len(there := self.accounts()) == 1 else None

    def answer(self, draft: Draft, user: User | None = None) -> None:
        # With the right password, they must hear of a refusal even if their From is distrusted.
        if self.sender or (
            self.user and self.mail.sender in addresses.own(self.home, self.user.id)
        ):
            self.answers += 1
            draft = replace(draft, asked=True, anonymous=draft.anonymous or self.anonymous)
            reader = user or self.owner()
            letters.send(self.home, self.mail.sender, draft, reader, self.mail.message_id)

    def tell(self, user: User, draft: Draft) -> bool:
        """Write to a player's own addresses, and say whether the sender's was among them."""
        asking = self.named or self.user
        threads = {} if asking and asking.id != user.id else {self.sender: self.mail.message_id}
        if self.user and self.user.id == user.id:
            draft = replace(draft, asked=True)
        reached = self.sender in letters.tell(self.home, user, draft, threads)
        self.answers += reached
        return reached
