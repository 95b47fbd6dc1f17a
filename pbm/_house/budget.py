"""How much a search may do: an amount of work, a time, or both."""

from collections.abc import Callable
from math import inf
from time import monotonic

#: Each search counts its steps so that this much work takes a small server about a second.
WORK_PER_SECOND = 100_000
#: The work of trying one move through the plugin contract.
STEP = 8


class Spent(Exception):
    """Unwinds a search whose budget is used up."""


class Budget:
    def __init__(
        self, work: float = inf, seconds: float = inf, clock: Callable[[], float] | None = None
    ) -> None:
        self.work_left = work
        self._clock = clock or monotonic
        self._ends = self._clock() + seconds
        self._whole: Budget | None = None
        self._untimed = 0.0

    def spend(self, work: float = STEP) -> None:
        self.charge(work)
        if self.work_left < 0:
            raise Spent
        # Reading a clock can cost as much as a fast engine's step.
        if self._untimed >= STEP:
            if self._clock() >= self._ends:
                raise Spent
            self._untimed = 0

    def charge(self, work: float) -> None:
        """Count work that is not to be interrupted."""
        self.work_left -= work
        self._untimed += work
        if self._whole:
            self._whole.charge(work)

    def is_spent(self) -> bool:
        return self.work_left <= 0 or self._clock() >= self._ends

    def part(self, share: float) -> "Budget":
        """A share of what is left. What it spends is spent here too."""
        part = Budget(self.work_left * share, (self._ends - self._clock()) * share, self._clock)
        part._whole = self
        return part
