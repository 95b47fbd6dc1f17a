"""What `Game.engine` returns: a game's own search, which the house uses in place of its own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from math import inf
from random import Random
from typing import TYPE_CHECKING, NamedTuple, Self

if TYPE_CHECKING:
    from pbm.boards._contract import Game

__all__ = ["BEST_FEW", "WORK_PER_SECOND", "Budget", "Engine", "Rated", "Spent"]

#: Each search counts its steps so that this much work takes a small server about a second.
WORK_PER_SECOND = 100_000
#: The work of trying one move through the plugin contract.
STEP = 8
#: How many of the best moves need a true value, so that one is left if another is refuted.
BEST_FEW = 3


class Spent(Exception):
    """Unwinds a search whose budget is used up."""


class Budget:
    """How much a search may do: an amount of work, a time, or both."""

    def __init__(self, work: float = inf) -> None:
        self.work_left = work
        self._clock: Callable[[], float] = lambda: 0.0
        self._ends = inf
        self._whole: Budget | None = None
        self._untimed = 0.0

    def within(self, seconds: float, clock: Callable[[], float]) -> Self:
        """Add a time limit, from now. The house gives the clock, since games have none."""
        self._clock, self._ends = clock, clock() + seconds
        return self

    def spend(self, work: float = STEP) -> None:
        """Count work, and raise `Spent` if none is left or the time is up."""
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

    def seconds_left(self) -> float:
        """For a search that cannot call `spend`, such as an outside program's. It may be `inf`."""
        return max(0.0, self._ends - self._clock())

    def part(self, share: float) -> "Budget":
        """A share of what is left. What it spends is spent here too."""
        part = Budget(self.work_left * share)
        part.within((self._ends - self._clock()) * share, self._clock)
        part._whole = self
        return part


class Rated(NamedTuple):
    move: str
    #: From -1 to 1, for the side that would play it.
    value: float
    #: The value is 1 or -1, and no play can change that result.
    proven: bool = False


class Engine(ABC):
    """A search of one position for one side. It must leave the position as it was.

    Its first, shallow pass is not held to the budget, so that it has an answer even with none.
    The same `rng` and amount of work must give the same answer.
    """

    def __init__(self, game: "Game", side: str, rng: Random) -> None:
        self.game, self.side, self.rng = game, side, rng

    def moves(self) -> list[str]:
        """The canonical moves that are worth a look, the most natural first; at least one."""
        return list(self.game.legal_moves(self.side))

    @abstractmethod
    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        """Any canonical moves, best first: near wins before far, and far losses before near."""

    def rate_best(self, moves: list[str], asked: Collection[str], budget: Budget) -> list[Rated]:
        """As `rate`, but a move that is not `asked` or among the `BEST_FEW` may be left out.

        Hints and reviews use this. The same work goes much deeper if it is spent on those few.
        If the first is a proven loss, so must be each that is left out.
        """
        return self.rate(moves, budget)

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        """The best of the moves, after each is misjudged by a random amount of about `blur`."""
        rated = self.rate(moves, budget)
        if rated[0].proven:
            return rated[0].move
        hopeful = (each for each in rated if not each.proven)
        return max(hopeful, key=lambda each: each.value + self.rng.gauss(0, blur)).move

    def evaluate(self) -> float | None:
        """How the side stands with no search, from -1 to 1. It need not be to move."""
        return None
