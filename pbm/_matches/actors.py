"""Who can act on a match."""

from dataclasses import dataclass

from pbm._accounts.users import User


@dataclass(frozen=True)
class Player:
    user: User
    #: Whatever brought the action, such as a mail, for the reaction that answers it.
    via: object = None


@dataclass(frozen=True)
class House:
    seat: int


@dataclass(frozen=True)
class Moderator:
    #: For a ruling. The players are told it, and it goes into the record.
    reason: str = ""


@dataclass(frozen=True)
class Server:
    """The clocks, a tournament, or upkeep."""


Actor = Player | House | Moderator | Server
