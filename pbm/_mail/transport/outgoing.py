"""What the courier asks of a way out, and the ways in which a letter can fail to leave."""

from typing import Protocol

from pbm._mail.format.model import Letter
from pbm._mail.outbound.deliveries import Fate


class Trouble(Exception):
    """No mail can leave. It is the fault of no address and no letter."""


class Failure(Exception):
    """This letter has not left. The address may be at fault, or the letter, or the relay."""

    def __init__(self, fate: Fate, reason: str) -> None:
        super().__init__(reason)
        self.fate = fate


class Transport(Protocol):
    #: How many letters may be on their way at once.
    lanes: int

    async def send(self, letter: Letter, raw: bytes) -> None:
        """Return once the mail is safe on the other side, or raise one of the above."""

    async def close(self) -> None: ...
