"""The sender of a mail, as somebody to be answered."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import Draft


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
    #: How many letters the sender is getting.
    answers: int = 0
    #: The sender has asked to be forgotten, so no log may keep the address.
    anonymous: bool = False
    echo: Echo = Echo.ALWAYS

    @property
    def sender(self) -> str:
        """The From address, or "" if it is known to be forged."""
        return "" if self.mail.distrusted else self.mail.sender

    def is_from(self, user_id: int) -> bool:
        """Whether the sender's address is one of that account's own."""
        return self.sender in addresses.own(self.home, user_id)

    def owner(self) -> User | None:
        """An account at the sender's address, whose preferences an answer should follow."""
        owners = addresses.owners(self.home, self.sender)
        if self.user and self.user.id in owners:
            return self.user
        return users.by_id(self.home, owners[0]) if owners else None

    def answer(self, draft: Draft, user: User | None = None) -> None:
        if self.sender:
            self.answers += 1
            draft = replace(draft, asked=True, anonymous=draft.anonymous or self.anonymous)
            letters.send(self.home, self.sender, draft, user or self.owner(), self.mail.message_id)

    def tell(self, user: User, draft: Draft) -> bool:
        """Write to a player's own addresses, and say whether the sender's was among them."""
        threads = {self.sender: self.mail.message_id}
        reached = self.sender in letters.tell(self.home, user, draft, threads)
        self.answers += reached
        return reached
