"""One mail while it is being answered: who sent it, and what has come of it so far."""

from dataclasses import dataclass
from typing import Literal

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.outbound import outbox
from pbm._mail.outbound.tokens import Ticket


@dataclass
class Request:
    home: Home
    mail: Mail
    ticket: Ticket | None = None
    #: This very mail confirmed its address.
    confirmed: bool = False
    #: The account that a password or a token has vouched for.
    user: User | None = None
    #: The counter to charge for a wrong password, even though the command is rolled back.
    wrong_guess: str = ""
    #: For the log, in our own words.
    what: str = "no command"
    match_id: int | None = None
    outcome: Literal["answered", "done", "refused", "ignored"] = "answered"
    reason: str = ""
    #: How many letters the sender is getting.
    answers: int = 0
    #: The sender has asked to be forgotten, so the log must not keep the address.
    anonymous: bool = False

    @property
    def sender(self) -> str:
        """The From address, or "" if it is known to be forged."""
        return "" if self.mail.distrusted else self.mail.sender

    def act_as(self, user: User) -> None:
        if user.status != "active":
            raise Refusal(f"The account {user.name} is closed. The moderator can tell you more.")
        self.user = user

    def owner(self) -> User | None:
        """An account at the sender's address, whose preferences an answer should follow."""
        owners = addresses.owners(self.home, self.sender)
        if self.user and self.user.id in owners:
            return self.user
        return users.by_id(self.home, owners[0]) if owners else None

    def answer(self, draft: outbox.Draft, user: User | None = None) -> None:
        if self.sender:
            user = user or self.owner()
            self.answers += 1
            outbox.send(self.home, self.sender, draft, user, self.mail.message_id)

    def tell(self, user: User, draft: outbox.Draft) -> bool:
        """Write to a player's own addresses, and say whether the sender's was among them."""
        threads = {self.sender: self.mail.message_id}
        reached = self.sender in outbox.tell(self.home, user, draft, threads)
        self.answers += reached
        return reached

    def refuse_if_overtaken(self, user: User, topic: str, *, harmless: bool = False) -> None:
        """Mail can arrive out of order. The sender's own Date headers say which came first."""
        if self.mail.dated is None:
            return
        db = self.home.db
        newest = db.value(
            "SELECT dated FROM newest WHERE user_id = ? AND topic = ?", user.id, topic
        )
        if newest and self.mail.dated < newest and not harmless:
            raise Refusal(
                "This mail was held up on its way: you wrote it before another command of the "
                "same kind that has already run. Send it again if you still mean it."
            )
        dated = min(self.mail.dated, self.home.now())
        db.run("INSERT OR REPLACE INTO newest VALUES (?, ?, ?)", user.id, topic, dated)
