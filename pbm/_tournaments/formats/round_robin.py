"""Everyone meets everyone. A game starts once both sides have room, and its seats suit them."""

from collections import Counter
from itertools import combinations

from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats import seats, tables
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.standings import Standing, ranked


class RoundRobin(Pairing):
    seeded = False

    def plan(self) -> Plan:
        return Plan(self._next_tables() if self.terms.at_tables else self._next_games())

    def _next_games(self) -> list[Fixture]:
        owed = self._owed()
        playable = [game for game in owed if set(game.entries).isdisjoint(self.withdrawn)]
        if self.terms.all_at_once:
            return playable
        playable.sort(key=self._stage)
        schedule = seats.Schedule(self.seatings, (game.entries for game in playable))
        load, start = self.load(), []
        meeting = {frozenset(fixture.entries) for fixture in self.in_play}
        for game in playable:
            room = all(load[e] < self.terms.boards for e in game.entries)
            free = room and frozenset(game.entries) not in meeting
            if free and (not self._avoids_runs or schedule.take(game.entries)):
                start.append(game)
                load.update(game.entries)
            meeting.add(frozenset(game.entries))  # a second meeting never overtakes the first
        # Walkovers wait for the end, since whoever has withdrawn may come back until then.
        return start if start or self.in_play else self._walkovers(owed)

    @property
    def _avoids_runs(self) -> bool:
        """That can make a game wait for others, which is fair only if their delays are limited."""
        return self.terms.limits_waiting

    def _owed(self) -> list[Fixture]:
        met = Counter(frozenset(fixture.entries) for fixture in self.fixtures)
        return [
            # By parity, so that everyone moves first in half their games, give or take one.
            Fixture((one, other) if (i + j + leg) % 2 else (other, one), leg + 1)
            for leg in range(self.terms.rounds)
            for (i, one), (j, other) in combinations(enumerate(self.entries), 2)
            if met[frozenset((one, other))] <= leg
        ]

    def owes_a_game(self, entry: str) -> bool:
        if self.terms.at_tables:
            return entry in self.active and self.last_round < self.rounds
        owed = (set(game.entries) for game in self._owed())
        return any(entry in pair and pair.isdisjoint(self.withdrawn) for pair in owed)

    def _stage(self, game: Fixture) -> tuple[int, int]:
        """By the circle method, in which nobody has two games in one stage.

        In this order nobody has one seat three times running, if second meetings go backwards.
        """
        i, j = sorted(map(self.entries.index, game.entries))
        odd = (len(self.entries) - 1) | 1
        stage = (2 * i if j == odd else i + j) % odd
        return game.round, -stage if game.round == 2 and self._avoids_runs else stage

    def _walkovers(self, owed: list[Fixture]) -> list[Fixture]:
        gone = self.withdrawn.__contains__
        return [
            Fixture(tuple(sorted(game.entries, key=gone)), game.round, Kind.WALKOVER)
            for game in owed
            if not all(map(gone, game.entries))
        ]

    def _next_tables(self) -> list[Fixture]:
        load = self.load()
        if self.last_round >= self.rounds or any(load[e] >= self.terms.boards for e in self.active):
            return []
        sizes = self.terms.sizes
        return tables.seat_round(self.last_round + 1, self.active, sizes, self.fixtures, {})

    @property
    def rounds(self) -> int:
        """At tables. Unless it is given, as many as it takes to have a seat for every opponent."""
        count = self.starters
        smallest = min(tables.table_sizes(count, self.terms.sizes), default=2)
        return self.terms.rounds or -(-(count - 1) // (smallest - 1))

    def standings(self) -> list[Standing]:
        rows = self.tallied()
        return ranked(rows, lambda row: (row.points, row.sonneborn_berger, row.direct, row.wins))

    def why_closed(self, entry: str) -> str:
        if self.terms.all_at_once and entry not in self.entries:
            return "All of its games have been paired."
        if self.terms.at_tables and self.last_round >= self.rounds:
            return "Its last round has been seated."
        return ""

    def news(self) -> str:
        return "" if self.terms.all_at_once else super().news()

    def occasion(self, fixture: Fixture) -> str:
        return f"round {fixture.round} of {self.rounds}" if self.terms.at_tables else ""

    def boards_each(self) -> int:
        games = self.rounds if self.terms.at_tables else (len(self.active) - 1) * self.terms.rounds
        return min(games, self.terms.boards or games)
