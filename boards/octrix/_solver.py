"""The rest of a round of Octrix for two, as a tree of simultaneous games."""

from collections.abc import Callable
from functools import lru_cache
from operator import mul

from pbm.boards.engine import Budget
from pbm.boards.octrix._matrix import value_of
from pbm.boards.octrix._weights import WEIGHTS

#: The cards of both hands from low to high: b and r are our black and red, B and R theirs.
#: Nothing else about a card matters, so many deals share one layout.
Layout = str
#: The tricks taken in a row so far: ours if positive, else theirs.
Run = int
#: Our points and theirs.
Points = tuple[int, int]
#: The layout that is left, whether ours was the higher card, and whether their colours matched.
Trick = tuple[Layout, bool, bool]

_REMEMBERED = 1 << 14
_GUESS_WORK, _GAME_WORK, _TRICK_WORK = 2.5, 1.0, 0.4


class Solver:
    """Values are for us: the lead that is still to come, or what `stakes` pays for the totals.

    With `guess_at` cards in each hand the rest is estimated. At 0 all is exact.
    """

    def __init__(
        self, budget: Budget, guess_at: int = 0, stakes: Callable[[Points], float] | None = None
    ) -> None:
        assert not (guess_at and stakes)
        self.budget, self._guess_at, self._stakes = budget, guess_at, stakes
        self.known: dict[tuple[Layout, bool, Run, Points], float] = {}

    def gains(
        self, tricks: list[list[Trick]], high: bool, run: Run, points: Points
    ) -> list[list[float]]:
        """The value of each trick, given as a row for each of our cards."""
        ours, theirs = max(run, 0), max(-run, 0)
        # A run scores its square, so each trick adds the next odd number.
        won, lost = 2 * ours + 1, 2 * theirs + 1
        if_won = if_lost = points
        if self._stakes:
            if_won, if_lost = (points[0] + won, points[1]), (points[0], points[1] + lost)
            won = lost = 0
        return [
            [
                self.value(left, match, ours + 1, if_won) + won
                if higher == high
                else self.value(left, match, -theirs - 1, if_lost) - lost
                for left, higher, match in row
            ]
            for row in tricks
        ]

    def value(self, layout: Layout, high: bool, run: Run, points: Points) -> float:
        if not layout:
            return self._stakes(points) if self._stakes else 0.0
        key = layout, high, run, points
        if (value := self.known.get(key)) is None:
            if len(layout) == 2 * self._guess_at:
                self.budget.charge(_GUESS_WORK)
                value = sum(map(mul, WEIGHTS["octrix"], features(layout, high, run)))
            else:
                tricks = _distinct_tricks(layout)
                self.budget.spend(_GAME_WORK + _TRICK_WORK * len(tricks) * len(tricks[0]))
                value = value_of(self.gains(tricks, high, run, points))
            self.known[key] = value
        return value


def tricks_of(layout: Layout, ours: list[int], theirs: list[int]) -> list[list[Trick]]:
    """What comes of each pair of cards, which are given by their places in the layout."""
    return [[_trick(layout, our, their) for their in theirs] for our in ours]


def features(layout: Layout, high: bool, run: Run) -> list[float]:
    top, bottom, above, outside, choice, matching = _traits(layout)
    first, second, likely = (top, bottom, above) if high else (bottom, top, -above)
    signs = (1 if first > 0 else -1), (1 if second > 0 else -1)
    facts = [*signs, first, second, likely, outside, choice, matching * above]
    facts += [matching * (top - bottom), run, abs(run) * signs[0], abs(run) * first]
    facts += [abs(run) * likely, abs(run) * outside]
    facts += [fact * len(layout) / 16 for fact in facts]
    unused = [0.0] * len(facts)
    return facts + unused if high else unused + facts


def _trick(layout: Layout, our: int, their: int) -> Trick:
    low, high = sorted((our, their))
    left = layout[:low] + layout[low + 1 : high] + layout[high + 1 :]
    # The order of neighbours in one hand makes no difference.
    while "rb" in left or "RB" in left:
        left = left.replace("rb", "br").replace("RB", "BR")
    return left, our > their, layout[our] == layout[their].lower()


@lru_cache(_REMEMBERED)
def _distinct_tricks(layout: Layout) -> list[list[Trick]]:
    places = [n for n, card in enumerate(layout) if not n or card != layout[n - 1]]
    ours = [n for n in places if layout[n].islower()]
    return tricks_of(layout, ours, [n for n in places if n not in ours])


@lru_cache(_REMEMBERED)
def _traits(layout: Layout) -> tuple[float, ...]:
    """Our lead in sure winners at each end, in rank, in cards far from the middle, and in the
    choice of colours; then how likely the colours are to match."""
    size, hand = len(layout), len(layout) // 2
    top = len(layout.rstrip("BR")) - len(layout.rstrip("br"))
    bottom = len(layout.lstrip("BR")) - len(layout.lstrip("br"))
    ours = [2 * n - size + 1 for n, card in enumerate(layout) if card in "br"]
    reds = layout.count("r"), layout.count("R")
    return (
        *(top, bottom, sum(ours) / hand**2, sum(map(abs, ours)) / hand**2 - 1),
        (0 < reds[0] < hand) - (0 < reds[1] < hand),
        (2 * reds[0] / hand - 1) * (2 * reds[1] / hand - 1),
    )
