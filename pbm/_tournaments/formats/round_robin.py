"""Everyone meets everyone. A game starts as soon as both of its sides have room for one."""

from collections import Counter
from dataclasses import replace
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
        if self.terms.all_at_once:
            return [game for game in owed if set(game.entries).isdisjoint(self.withdrawn)]
        load, start = self.load(), []
        meeting = {frozenset(fixture.entries) for fixture in self.in_play}
        for game in sorted(owed, key=self._stage):
            room = all(
                load[e] < self.terms.boards and e not in self.withdrawn for e in game.entries
            )
            if room and frozenset(game.entries) not in meeting:
                start.append(game)
                load.update(game.entries)
                meeting.add(frozenset(game.entries))
        # Walkovers wait for the end, since whoever has withdrawn may come back until then.
        return self._seated(start, owed) if meeting else self._walkovers(owed)

    def _seated(self, start: list[Fixture], owed: list[Fixture]) -> list[Fixture]:
        """A second meeting has the seats of the first, changed."""
        first = [game.entries for game in self.games if game.round == 1]
        schedule = seats.Schedule(first, [game.entries for game in owed if game.round == 1])
        games, seated = self.seatings, []
        for game in start:
            if game.round == 1:
                games.append(schedule.take(game.entries, games))
            else:
                games.append(game.entries[::-1] if game.entries in first else game.entries)
            seated.append(replace(game, entries=games[-1]))
        return seated

    def _owed(self) -> list[Fixture]:
        met = Counter(frozenset(fixture.entries) for fixture in self.fixtures)
        return [
            # By parity, so that everyone moves first in half their games, give or take one.
            Fixture((one, other) if (i + j + leg) % 2 else (other, one), leg + 1)
            for leg in range(self.terms.rounds)
            for (i, one), (j, other) in combinations(enumerate(self.entries), 2)
            if met[frozenset((one, other))] <= leg
        ]

    def _stage(self, game: Fixture) -> tuple[int, int]:
        """By the circle method, in which nobody has two games in one stage."""
        i, j = sorted(map(self.entries.index, game.entries))
        odd = (len(self.entries) - 1) | 1
        return game.round, (2 * i if j == odd else i + j) % odd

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
