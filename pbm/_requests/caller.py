"""Who asks, how well that is proved, and when they wrote it."""

from enum import IntEnum, auto

from pbm._accounts import addresses, out_of_order
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail.outbound.asker import Asker
from pbm._mail.outbound.tokens import ACCOUNT_DAYS
from pbm._matches.actors import Player
from pbm._matches.change import Action, Change
from pbm._matches.match import Match, NewMatch
from pbm._matches.perform import perform


class Proof(IntEnum):
    """From the weakest to the strongest. Each allows all that the weaker ones do."""

    NONE = auto()
    #: The mail claims an address of the account, as anyone's could.
    FROM_LINE = auto()
    #: It answers a letter to the account, but from another address.
    LETTER = auto()
    #: It answers such a letter, of any age, from an address of the account.
    TOKEN = auto()
    #: That letter still stands for the password.
    FRESH_TOKEN = auto()
    SESSION = auto()
    #: Or the one-use code that stands for it.
    PASSWORD = auto()


class NotProved(Refusal):
    """The caller has not shown well enough who they are."""


@frozen
class Caller:
    home: Home
    user: User
    proof: Proof
    #: When they wrote it. None for a mail with no Date.
    written: float | None
    #: The mail that asks, which letters to the caller then answer. None on the web.
    via: Asker | None = None

    @classmethod
    def by_mail(cls, asker: Asker, user: User) -> "Caller":
        return cls(asker.home, user, _proof_in(asker, user), asker.mail.dated, asker)

    @classmethod
    def signed_in(cls, home: Home, user: User) -> "Caller":
        return cls(home, user, Proof.SESSION, int(home.now()))

    def require(self, proof: Proof, topic: str = "") -> None:
        """With a topic, the request must be in order too."""
        if self.proof < proof:
            raise NotProved(self._why_not(proof))
        if topic:
            self.require_in_order(topic)

    def _why_not(self, needed: Proof) -> str:
        if needed is Proof.PASSWORD:
            return "That takes your password, or a code in its place."
        if self.proof is Proof.TOKEN:
            return (
                f"The mail that you answered no longer stands for your password. That ends after "
                f"{ACCOUNT_DAYS} days, or with a change of password or address. Send the same "
                "again as a reply to this mail."
            )
        return f"Only {self.user.name} can ask for that, in a reply from that account's address."

    def require_in_order(self, topic: str, *, harmless: bool = False) -> None:
        """Refuse a mail that was written before the last request on this topic.

        One that is `harmless` runs all the same, and so does a tap, which cannot be late.
        """
        in_order = out_of_order.is_in_order(self.home, self.user, topic, self.written)
        if self.via and not (in_order or harmless):
            raise Refusal(
                "This mail was held up on its way: you wrote it before another command of the "
                "same kind that has already run. Send it again if you still mean it."
            )

    @property
    def player(self) -> Player:
        return Player(self.user, self.via)

    def perform(self, match: Match | NewMatch, action: Action) -> Change:
        return perform(match, self.player, action)


def _proof_in(asker: Asker, user: User) -> Proof:
    if user.id in asker.logged_in:
        return Proof.PASSWORD
    token, at_home = None if asker.mail.forwarded else asker.token, asker.is_from(user.id)
    if token and token.user_id == user.id:
        if not at_home:
            return Proof.LETTER
        return Proof.FRESH_TOKEN if token.for_account else Proof.TOKEN
    is_welcome = token and token.sealed and not token.user_id  # from before the account was made
    if is_welcome and at_home and addresses.owners(asker.home, asker.sender) == [user.id]:
        return Proof.TOKEN
    return Proof.FROM_LINE if at_home else Proof.NONE
