"""The chance of winning the match, from the chances in this game, the score and the cube.

This is Janowski's model. If the lead changed smoothly, a player would double exactly at the other's
take point, and the value would be a straight line between the two take points. If the cube were
never turned, it would be a straight line from losing to winning. The truth lies between the two.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from pbm.boards.backgammon._network import Chances

#: How much of the smooth model holds, in most positions.
EFFICIENCY = 0.68
_AT_THE_START = Chances(0.5, 0.135, 0.006, 0.135, 0.006)

#: Corners of a rising line: the chance of winning the game, and that of winning the match.
Line = list[tuple[float, float]]


class Stakes(NamedTuple):
    """As one player sees them."""

    needs: int
    other_needs: int
    cube: int = 1
    #: Who has access to the cube. In the Crawford game, neither has.
    holds: bool = True
    other_holds: bool = True

    def turned(self) -> "Stakes":
        return Stakes(self.other_needs, self.needs, self.cube, self.other_holds, self.holds)

    @property
    def may_double(self) -> bool:
        return self.holds and self.cube < self.needs

    def doubled(self) -> "Stakes":
        return Stakes(self.needs, self.other_needs, 2 * self.cube, False, True)

    def won(self, size: int = 1) -> float:
        needs = self.needs - size * self.cube
        is_crawford = needs == 1 and self.other_needs > 1
        return between_games(needs, self.other_needs, is_crawford)

    def lost(self, size: int = 1) -> float:
        return 1 - self.turned().won(size)


@cache
def between_games(needs: int, other_needs: int, is_crawford: bool) -> float:
    if needs <= 0:
        return 1
    stakes = Stakes(needs, other_needs, 1, not is_crawford, not is_crawford)
    if needs == 1 and stakes.turned().may_double:  # the trailer doubles at once
        return 1 - before_roll(_AT_THE_START, stakes.turned(), EFFICIENCY)
    if other_needs == 1:
        return before_roll(_AT_THE_START, stakes, EFFICIENCY)
    return if_rolled(_AT_THE_START, stakes, EFFICIENCY)


def before_roll(chances: Chances, stakes: Stakes, efficiency: float) -> float:
    """For the player on roll, who doubles if that is better."""
    value = if_rolled(chances, stakes, efficiency)
    if not stakes.may_double:
        return value
    return max(value, min(stakes.won(), if_rolled(chances, stakes.doubled(), efficiency)))


def if_rolled(chances: Chances, stakes: Stakes, efficiency: float) -> float:
    smooth = _along(_smooth_line(chances, stakes), chances.win)
    return efficiency * smooth + (1 - efficiency) * with_no_cube(chances, stakes)


def with_no_cube(chances: Chances, stakes: Stakes) -> float:
    loss = 1 - _average_win(chances.turned(), stakes.turned())
    return chances.win * _average_win(chances, stakes) + (1 - chances.win) * loss


def _average_win(chances: Chances, stakes: Stakes) -> float:
    single, gammon, backgammon = map(stakes.won, (1, 2, 3))
    more = chances.gammon * (gammon - single) + chances.backgammon * (backgammon - gammon)
    return single + more / chances.win if chances.win else single


def _smooth_line(chances: Chances, stakes: Stakes) -> Line:
    other = chances.turned(), stakes.turned()
    line = [(0.0, 1 - _average_win(*other))]
    if stakes.turned().may_double:
        line.append((1 - _cash_point(*other), stakes.lost()))
    if stakes.may_double:
        line.append((_cash_point(chances, stakes), stakes.won()))
    return [*line, (1.0, _average_win(chances, stakes))]


def _cash_point(chances: Chances, stakes: Stakes) -> float:
    """The chance of winning at which the other player should drop a double."""
    line = _smooth_line(chances, stakes.doubled())
    return _along([(value, chance) for chance, value in line], stakes.won())


def _along(line: Line, x: float) -> float:
    for (x0, y0), (x1, y1) in pairwise(line):
        if x <= x1 and x0 < x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return line[-1][1]
