"""Season after season of round robins in divisions, between which the best and worst change."""

from collections.abc import Sized
from dataclasses import replace
from itertools import islice, pairwise

from pbm._text import DAY
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.formats.round_robin import RoundRobin
from pbm._tournaments.formats.tables import even_split
from pbm._tournaments.standings import Standing, ranked, tally

#: Between two divisions of this size or more, two go up and two down. Otherwise one does.
LARGE_DIVISION = 6


def changing_places(upper: Sized, lower: Sized) -> int:
    """How many go down from a division, and up from the one below it."""
    return 2 if min(len(upper), len(lower)) >= LARGE_DIVISION else 1


class League(Pairing):
    @property
    def season(self) -> int:
        return max((fixture.season for fixture in self.fixtures), default=0)

    @property
    def is_last_season(self) -> bool:
        return self.terms.closing or 0 < self.terms.seasons <= self.season

    def divisions(self, season: int) -> list[RoundRobin]:
        """From the top. They are as they were drawn, whatever has been ruled since."""
        own = [fixture for fixture in self.fixtures if fixture.season == season]
        return [
            RoundRobin(
                self.terms,
                roster.entries,
                self.withdrawn,
                [f for f in own if f.section == roster.section and f is not roster],
            )
            for roster in own
            if roster.kind is Kind.ROSTER
        ]

    def division_of(self, entry: str, season: int) -> int:
        """From 1 at the top, or 0 if it was in none."""
        found = (n for n, each in enumerate(self.divisions(season), 1) if entry in each.entries)
        return next(found, 0)

    def plan(self) -> Plan:
        season = self.season
        start = [
            replace(fixture, season=season, section=section)
            for section, division in enumerate(self.divisions(season))
            for fixture in division.plan().start
        ]
        ended = self._ended()
        if start or ended is None or self.is_last_season:
            return Plan(start)
        if season and self.terms.rest and self.now < ended + self.terms.rest * DAY:
            return Plan(alarm=ended + self.terms.rest * DAY)
        return Plan(self._next_divisions())

    def _ended(self) -> float | None:
        """When this season's last game ended, or None while one is in play."""
        own = [fixture for fixture in self.fixtures if fixture.season == self.season]
        if any(fixture.in_play for fixture in own):
            return None
        return max((fixture.ended[0] for fixture in own if fixture.ended), default=0)

    def _next_divisions(self) -> list[Fixture]:
        tables = [
            [row.name for row in division.standings()] for division in self.divisions(self.season)
        ]
        for upper, lower in pairwise(tables):
            moving = changing_places(upper, lower)
            upper[-moving:], lower[:moving] = lower[:moving], upper[-moving:]
        # Newcomers start at the foot, and gaps are filled from below.
        everyone = dict.fromkeys([*(entry for table in tables for entry in table), *self.entries])
        order = [entry for entry in everyone if entry not in self.withdrawn]
        count = min(-(-len(order) // self.terms.division), len(order) // self.terms.sizes[0])
        rest = iter(order)
        return [
            Fixture(tuple(islice(rest, size)), 0, Kind.ROSTER, section, self.season + 1)
            for section, size in enumerate(even_split(len(order), count))
        ]

    def standings(self) -> list[Standing]:
        """This season's, one division after another. Those who wait for the next come last."""
        rows: list[Standing] = []
        for division in self.divisions(self.season):
            rows += [replace(row, place=len(rows) + row.place) for row in division.standings()]
        placed = {row.name for row in rows}
        waiting = ranked(tally([e for e in self.active if e not in placed], ()), lambda _: ())
        return rows + [replace(row, place=len(rows) + 1) for row in waiting]

    def why_closed(self, entry: str) -> str:
        playing = self.division_of(entry, self.season)
        return "This is its last season." * (self.is_last_season and not playing)

    def is_over(self) -> bool:
        return self.is_last_season

    def news(self) -> str:
        if self._ended() is None or self.is_last_season:
            return f"Season {self.season}{', the last,' * self.is_last_season} is under way."
        if len(self.active) < self.terms.sizes[0]:
            return f"Season {self.season} is over. The next starts when enough have entered."
        return f"Season {self.season} is over."

    def occasion(self, fixture: Fixture) -> str:
        return f"season {fixture.season}, division {fixture.section + 1}"

    def boards_each(self) -> int:
        return RoundRobin(self.terms, self.active[: self.terms.division], (), ()).boards_each()
