"""The checkers, and the ways in which a roll can move them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

OFF, HOME, BAR = 0, 6, 25
CHECKERS = 15

#: How many of a side's checkers are on each place, by its own numbers: OFF, the points, BAR.
Side = tuple[int, ...]
Dice = tuple[int, ...]


class Step(NamedTuple):
    """One checker's move by one die."""

    start: int
    end: int
    hits: bool


class Board(NamedTuple):
    """As one side sees it. Its point 1 is the other's point 24."""

    own: Side
    other: Side

    def turned(self) -> "Board":
        return Board(self.other, self.own)

    def facing(self, point: int) -> int:
        """How many of the other side's checkers are on a point of ours."""
        return self.other[BAR - point] if OFF < point < BAR else 0

    def steps(self, die: int) -> Iterator[Step]:
        rear = rearmost(self.own)
        for start in (BAR,) if rear == BAR else range(rear, OFF, -1):
            if not self.own[start]:
                continue
            if start > die:
                if (there := self.facing(start - die)) < 2:
                    yield Step(start, start - die, there == 1)
            elif rear <= HOME and start in (die, rear):
                yield Step(start, OFF, False)

    def after(self, step: Step) -> "Board":
        other = moved(self.other, BAR - step.end, BAR) if step.hits else self.other
        return Board(moved(self.own, step.start, step.end), other)

    def win(self) -> int:
        """1, 2 or 3 once we have won a single game, a gammon or a backgammon. Until then, 0."""
        if self.own[OFF] < CHECKERS:
            return 0
        return 1 if self.other[OFF] else 3 if rearmost(self.other) >= BAR - HOME else 2

    def is_race(self) -> bool:
        return rearmost(self.own) + rearmost(self.other) < BAR


def side_of(checkers: dict[int, int]) -> Side:
    """Those that are not listed are off."""
    return (CHECKERS - sum(checkers.values()), *(checkers.get(n, 0) for n in range(1, BAR + 1)))


START = Board(*[side_of({24: 2, 13: 5, 8: 3, 6: 5})] * 2)
#: Each roll, with how many of the 36 ways give it.
ROLLS = {(high, low): 1 + (high != low) for high in range(1, 7) for low in range(1, high + 1)}


def written(dice: Dice) -> str:
    return "-".join(map(str, sorted(dice, reverse=True)))


def moved(side: Side, start: int, end: int) -> Side:
    counts = list(side)
    counts[start] -= 1
    counts[end] += 1
    return tuple(counts)


def rearmost(side: Side) -> int:
    place = BAR
    while place and not side[place]:
        place -= 1
    return place


def pips(side: Side) -> int:
    return sum(place * count for place, count in enumerate(side))


class Stage(NamedTuple):
    """A play that is under way."""

    board: Board
    dice_left: Dice

    @classmethod
    def first(cls, board: Board, roll: Dice) -> "Stage":
        return cls(board, roll * 2 if roll[0] == roll[1] else tuple(sorted(roll, reverse=True)))

    def onward(self) -> Iterator[tuple[Step, "Stage"]]:
        dice = self.dice_left
        for at, die in enumerate(dice):
            if die not in dice[:at]:
                for step in self.board.steps(die):
                    yield step, Stage(self.board.after(step), dice[:at] + dice[at + 1 :])


@lru_cache(maxsize=64)
def plays(board: Board, roll: Dice) -> dict[Board, tuple[Step, ...]]:
    """Each position that the roll can lead to, with one way there. Empty if there is no play."""
    ways: dict[Stage, tuple[Step, ...]] = {Stage.first(board, roll): ()}
    while further := {
        later: (*steps, step)
        for stage, steps in reversed(ways.items())  # so that the first way found is kept
        for step, later in reversed(list(stage.onward()))
    }:
        ways = dict(reversed(further.items()))
    least = min(stage.dice_left for stage in ways)  # if only one die can be played, the higher
    return {
        stage.board: steps for stage, steps in ways.items() if steps and stage.dice_left == least
    }
