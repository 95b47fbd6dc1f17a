"""Rounds in which those with like points meet, and no two meet again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from pbm._runtime.time_slicing import Steps, computed
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats import seats, tables
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.standings import Standing, ranked, tally

#: With an odd number, whoever is paired with this has the bye.
_NOBODY = ""
#: The same seat for a third time running is worse than any difference in points.
_THIRD_TIME = 10**16
_Pair = tuple[str, str]


class Swiss(Pairing):
    @property
    def rounds(self) -> int:
        """Unless it is given, enough to leave one entry that has won every game."""
        return self.terms.rounds or max(1, (self.starters - 1).bit_length())

    @property
    def by_rounds(self) -> bool:
        return True

    @property
    def awaited(self) -> list[Fixture]:
        """The next round does not wait for a game against somebody who has withdrawn."""
        if not self.terms.limits_waiting:
            return self.in_play
        return [game for game in self.in_play if len({*game.entries} - {*self.withdrawn}) > 1]

    def plan(self) -> Plan:
        number = self.last_round + 1
        if self.awaited or number > self.rounds or len(self.active) < 2:
            return Plan()
        points = {row.name: row.points for row in tally(self.entries, self.fixtures)}
        for game in self.in_play:  # whoever is left in it is likely to win
            points |= {entry: points[entry] + 1 for entry in game.entries}
        order = sorted(self.active, key=points.__getitem__, reverse=True)
        if self.terms.at_tables:
            return Plan(tables.seat_round(number, order, self.terms.sizes, self.fixtures, points))
        field = order + [_NOBODY] * (len(order) % 2)
        costs, to_come = self._costs(field, points), self.rounds - number
        key = ("swiss", tuple(field), tuple(costs.items()), to_come)
        pairs = computed(key, _leaving_a_round(field, costs, to_come))
        return Plan([self._fixture(pair, number) for pair in pairs])

    def _costs(self, field: Sequence[str], points: Mapping[str, float]) -> dict[_Pair, int]:
        """For each two that may meet, the higher placed first."""
        met = {frozenset([*fixture.entries, _NOBODY][:2]) for fixture in self.fixtures}
        lead, level = self._first_moves(), Counter(points[entry] for entry in field if entry)
        lowest, twice, costs = min(level), seats.had_twice(self.seatings), {}
        for (i, one), (j, other) in combinations(enumerate(field), 2):
            if frozenset((one, other)) in met:
                continue
            if other == _NOBODY:
                gap, clash, offset = 8 * (points[one] - lowest), 0, 100 * (j - i)
            else:
                gap, clash = 2 * (points[one] - points[other]), max(0, lead[one] * lead[other])
                # Among those who are level, the upper half meets the lower half.
                offset = (j - i - (0 if gap else level[points[one]] // 2)) ** 2
            # Points count for most. But nobody should lead or trail by three first moves.
            costs[one, other] = round(gap**2) * 10**9 + clash**4 * 10**8 + offset
            if one in twice and twice[one] == twice.get(other):
                costs[one, other] += _THIRD_TIME
        return costs

    def _first_moves(self) -> Counter[str]:
        """How many more games each entry has moved first in than second."""
        lead = Counter(game.entries[0] for game in self.games)
        lead.subtract(game.entries[1] for game in self.games)
        return lead

    def _fixture(self, pair: _Pair, number: int) -> Fixture:
        if pair[1] == _NOBODY:
            return Fixture(pair[:1], number, Kind.BYE)
        lead = self._first_moves()
        last_seat = {entry: seat for game in self.games for seat, entry in enumerate(game.entries)}
        either = pair[::-1] if self.entries.index(pair[0]) % 2 else pair
        order = sorted(either, key=lambda e: (lead[e], -last_seat.get(e, 0)))
        return Fixture(seats.varied(order, self.seatings), number)

    def standings(self) -> list[Standing]:
        rows = self.tallied()
        return ranked(rows, lambda row: (row.points, row.buchholz, row.sonneborn_berger, row.wins))

    def why_closed(self, entry: str) -> str:
        return "Its last round has been paired." * (self.last_round >= self.rounds)

    def news(self) -> str:
        return f"Round {self.last_round} of {self.rounds} is under way."

    def occasion(self, fixture: Fixture) -> str:
        return f"round {fixture.round} of {self.rounds}"


def _leaving_a_round(
    field: Sequence[str], costs: dict[_Pair, int], to_come: int
) -> Steps[list[_Pair]]:
    """The best pairing that leaves one for the next round. In a small field, few may."""
    best = yield from _cheapest(field, costs)
    choices = Counter(entry for pair in costs for entry in pair)
    # By Dirac's theorem, there is a pairing while everyone can still meet half the field.
    if not to_come or min(choices.values(), default=0) > len(field) // 2:
        return best
    for barred in (None, *best):
        pairs = yield from _cheapest(field, {p: cost for p, cost in costs.items() if p != barred})
        left = {pair: 0 for pair in costs if pair not in pairs}
        if pairs and (yield from _cheapest(field, left)):
            return pairs
    return best


def _cheapest(field: Sequence[str], costs: Mapping[_Pair, int]) -> Steps[list[_Pair]]:
    """Pairs for the whole field, from the top down, or none at all."""
    import networkx  # slow to load, and few mails end a round

    yield
    graph: networkx.Graph[int] = networkx.Graph()
    most = max(costs.values(), default=0) + 1
    graph.add_weighted_edges_from(
        (field.index(one), field.index(other), most - cost) for (one, other), cost in costs.items()
    )
    matching = sorted(map(sorted, networkx.max_weight_matching(graph, maxcardinality=True)))
    yield
    return [(field[i], field[j]) for i, j in matching] if 2 * len(matching) == len(field) else []
