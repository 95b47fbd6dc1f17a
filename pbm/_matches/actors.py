"""Who can act on a match."""

from pbm._accounts.users import User
from pbm._frozen import frozen


@frozen
class Player:
    user: User
    #: Whatever brought the action, such as a mail, for the reaction that answers it.
    via: object = None


@frozen
class House:
    seat: int


@frozen
class Moderator:
    #: For a ruling. The players are told it, and it goes into the record.
    reason: str = ""


@frozen
class Server:
    """The clocks, a tournament, or upkeep."""


Actor = Player | House | Moderator | Server
