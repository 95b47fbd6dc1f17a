"""What `reading.py` makes of a mail, and `doing.py` carries out."""

from collections.abc import Sequence
from dataclasses import dataclass

from pbm._accounts.users import User
from pbm._mail.format.wishes import Wish
from pbm._mail.outbound.unsubscribing import MailKind, Unsubscription


@dataclass(frozen=True)
class Do:
    user: User
    wish: Wish
    kind: MailKind = MailKind.ALL


@dataclass(frozen=True)
class Ask:
    """Offer it to each of these accounts, at an address of their own."""

    accounts: Sequence[User]
    wish: Wish
    kind: MailKind = MailKind.ALL
    #: The wish was read from prose, which may have meant something else.
    guessed: bool = False
    #: The mail also holds a move or a command, which runs first, with this for its text.
    rest: str | None = None


@dataclass(frozen=True)
class Decline:
    """A "no" to such an offer."""

    user: User


@dataclass(frozen=True)
class Unsubscribe:
    """A mail client has sent the code from List-Unsubscribe."""

    #: None if the code is worth nothing.
    wanted: Unsubscription | None


@dataclass(frozen=True)
class NoAccount:
    """The wish comes from an address at which there is no account to stop or to delete."""

    wish: Wish


Intent = Do | Ask | Decline | Unsubscribe | NoAccount
