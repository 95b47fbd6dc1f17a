"""Who sits where, so that nobody has the same seat three times running if that can be avoided."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice, permutations

#: A table's players in the order of their seats.
Seating = tuple[str, ...]
#: Every order of a table of six. At a larger one, only the last six seats change.
_MOST_TRIED = 720


def had_twice(games: Iterable[Seating]) -> dict[str, int]:
    """The seat of each entry that had the same one in its last two games."""
    seats = defaultdict(list)
    for game in games:
        for seat, entry in enumerate(game):
            seats[entry].append(seat)
    return {entry: own[-1] for entry, own in seats.items() if own[-2:-1] == own[-1:]}


def varied(table: Sequence[str], games: Iterable[Seating]) -> Seating:
    """The order nearest to this one in which the fewest have a seat for the third time."""
    twice = had_twice(games)
    orders = islice(permutations(table), _MOST_TRIED)
    return min(orders, key=lambda order: sum(twice.get(e) == n for n, e in enumerate(order)))


class Schedule:
    """The seats that each entry of a round robin has had, and those that it has yet to have.

    A game may start ahead of its turn only if that brings nobody a further run of one seat, now or
    later. The next in turn always may, so the games never stall.
    """

    def __init__(self, played: Iterable[Seating], owed: Iterable[Seating]) -> None:
        self._had: dict[str, str] = defaultdict(str)
        self._owed: dict[str, list[Seating]] = defaultdict(list)
        for game in played:
            for seat, entry in enumerate(game):
                self._had[entry] += str(seat)
        for game in owed:
            for entry in game:
                self._owed[entry].append(game)

    def take(self, game: Seating) -> bool:
        """Note that the game starts now, unless it must wait."""
        rest = {entry: [each for each in self._owed[entry] if each != game] for entry in game}
        if any(self._runs(e, [game, *rest[e]]) > self._runs(e, self._owed[e]) for e in game):
            return False
        self._owed.update(rest)
        for seat, entry in enumerate(game):
            self._had[entry] += str(seat)
        return True

    def _runs(self, entry: str, coming: Iterable[Seating]) -> int:
        seats = self._had[entry] + "".join(str(game.index(entry)) for game in coming)
        return len(re.findall("(?=000|111)", seats))
