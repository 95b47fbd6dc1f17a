"""What the courier asks of a way out, and the ways in which a letter can fail to leave."""

from typing import Protocol

from pbm._mail.format.model import Letter
from pbm._mail.outbound.deliveries import Fate


class Trouble(Exception):
    """No mail can leave. It is the fault of no address and no letter."""


class DoubtfulTrouble(Trouble):
    """It looks as if no mail can leave, but this address alone may be the cause."""


class Failure(Exception):
    """Mail can leave, but this letter has not."""

    fate: Fate


class Deferred(Failure):
    """This address cannot be written to just now."""

    fate = Fate.DEFERRED


class Rejected(Failure):
    """This letter will never be taken."""

    fate = Fate.REFUSED


class BadAddress(Failure):
    """No letter to this address will ever be taken."""

    fate = Fate.BOUNCED


class Exit(Protocol):
    #: How many letters may be on their way at once.
    lanes: int

    async def send(self, letter: Letter, raw: bytes) -> None:
        """Return once the mail is safe on the other side, or raise one of the above."""

    async def close(self) -> None: ...
