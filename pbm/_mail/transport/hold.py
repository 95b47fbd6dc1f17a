"""Holding the whole outbox while no mail can leave, with one letter let out now and then to try."""

import time

from pbm._mail.transport.exits import DoubtfulTrouble, Trouble

FIRST_WAIT = 0.5
LONGEST_WAIT = 300


class Hold:
    def __init__(self) -> None:
        self.reason: str | None = None
        #: Addresses that met doubtful trouble. Others are tried first, to learn whose it is.
        self.suspects: set[str] = set()
        self._culprits: set[str] = set()
        self._wait = FIRST_WAIT
        self._until = 0.0

    @property
    def is_shut(self) -> bool:
        return time.monotonic() < self._until

    def let_one_out(self) -> None:
        if self.reason:
            self._wait = min(2 * self._wait, LONGEST_WAIT)
            self._until = time.monotonic() + self._wait

    def impose(self, trouble: Trouble, address: str) -> bool:
        """False if this trouble is the address's own: it met it before, and others did not."""
        if isinstance(trouble, DoubtfulTrouble):
            if address in self._culprits:
                return False
            self.suspects.add(address)
        self.reason, self._until = str(trouble), time.monotonic() + self._wait
        return True

    def lift(self, taken_for: str = "") -> None:
        self.reason, self._wait, self._until = None, FIRST_WAIT, 0
        if taken_for:
            self._culprits |= self.suspects
            self._culprits.discard(taken_for)
        self.suspects.clear()
