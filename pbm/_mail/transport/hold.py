"""Holding the whole outbox while no mail can leave, with one letter let out now and then to try."""

import time

FIRST_WAIT = 0.5
LONGEST_WAIT = 300


class Hold:
    def __init__(self, reason: str | None, doubt: str | None) -> None:
        #: Why no mail can leave at all, such as a refused login.
        self.trouble = None if reason == doubt else reason
        #: The relay refuses one address after another, so it may be at fault itself.
        self.doubt = doubt
        self._wait = FIRST_WAIT
        self._until = 0.0

    @property
    def reason(self) -> str | None:
        return self.trouble or self.doubt

    @property
    def is_shut(self) -> bool:
        return bool(self.reason) and time.monotonic() < self._until

    def let_one_out(self) -> None:
        if self.reason:
            self._wait = min(2 * self._wait, LONGEST_WAIT)
        self._until = time.monotonic() + self._wait

    def impose(self, trouble: str) -> None:
        self.trouble, self._until = trouble, time.monotonic() + self._wait

    def lift(self) -> None:
        self.trouble = self.doubt = None
        self._wait = FIRST_WAIT
