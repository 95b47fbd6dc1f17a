"""Who sits where, so that nobody has the same seat three times running if that can be avoided."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import islice, pairwise, permutations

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
    """Who moves first in the games that a round robin still owes, each pair meeting once.

    Games start in no fixed order, so seats may have to change. Other games then change too, so
    that everyone still moves first in half their games, give or take one.
    """

    def __init__(self, played: Sequence[Seating], owed: Sequence[Seating]) -> None:
        #: For each entry, those against whom it is to move first.
        self._first: dict[str, list[str]] = defaultdict(list)
        for one, other in owed:
            self._first[one].append(other)
        #: How many more first moves than second each entry will have had in the end.
        self._lead = lead = Counter(game[0] for game in (*played, *owed))
        lead.subtract(game[1] for game in (*played, *owed))
        for most, least in ((1, 0), (0, -1)):  # this makes up for the changes in games so far
            while self._reverse_chain(
                [e for e in lead if lead[e] > most], {e for e in lead if lead[e] < least}
            ):
                pass

    def take(self, pair: Seating, games: Sequence[Seating]) -> Seating:
        """The seats for a game that starts now, after these `games`."""
        one, other = pair if pair[1] in self._first[pair[0]] else pair[::-1]
        self._first[one].remove(other)
        # Taking turns where they can keeps both from a run that the last games would force.
        last = {entry: seat for game in games for seat, entry in enumerate(game)}
        wanted = varied(sorted((one, other), key=lambda entry: -last.get(entry, 0.5)), games)
        if wanted == (one, other):
            return wanted
        lead = self._lead
        if not (lead[one] > 0 > lead[other] or self._reverse_chain([other], {one})):
            return one, other
        lead[one] -= 2
        lead[other] += 2
        return wanted

    def _reverse_chain(self, starts: Sequence[str], ends: Collection[str]) -> bool:
        """Change the seats along a chain of games, which changes only the share of its two ends.

        False if there is no such chain.
        """
        chains = [[entry] for entry in starts]
        reached = set(starts)
        for chain in chains:
            if chain[-1] in ends:
                for one, other in pairwise(chain):
                    self._first[one].remove(other)
                    self._first[other].append(one)
                self._lead[chain[0]] -= 2
                self._lead[chain[-1]] += 2
                return True
            further = [entry for entry in self._first[chain[-1]] if entry not in reached]
            reached.update(further)
            chains += [[*chain, entry] for entry in further]
        return False
