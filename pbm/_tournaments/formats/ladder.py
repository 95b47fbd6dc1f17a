"""A standing order. Whoever beats an entry a few rungs up takes its rung."""

from collections.abc import Collection

from pbm._errors import Refusal
from pbm._text import DAY, counted, duration, listed
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.standings import Standing, ranked, tally

#: Between two games of the same two, so that others get their turn.
DAYS_BETWEEN = 7


class Ladder(Pairing):
    """In a game, the challenger has the first seat."""

    def plan(self) -> Plan:
        return Plan()

    def rungs(self) -> list[str]:
        """From the top. It is worked out afresh, so a ruling counts from its game's own date."""
        order = list(self.entries)
        for fixture in sorted(self.fixtures, key=lambda fixture: fixture.ended or ()):
            if fixture.kind is Kind.ROSTER:
                order.append(order.pop(order.index(fixture.entries[0])))
            elif len(set(fixture.places)) > 1:
                winner, loser = map(order.index, sorted(fixture.entries, key=fixture.place_of))
                # A defender who has fallen below the challenger meanwhile climbs in the same way.
                order.insert(min(winner, loser), order.pop(winner))
        return [entry for entry in order if entry not in self.withdrawn]

    def within_reach(self, entry: str, away: Collection[str]) -> list[str]:
        """The nearest first. Those who are away are stepped over, or they would block the way."""
        rungs = self.rungs()
        above = [other for other in rungs[: rungs.index(entry)] if other not in away]
        return above[::-1][: self.terms.rungs]

    def open_to(self, entry: str, away: Collection[str]) -> list[str]:
        return [r for r in self.within_reach(entry, away) if not self._obstacle(entry, r)]

    def challenge(self, entry: str, rival: str, away: Collection[str]) -> Fixture:
        if not (reach := self.within_reach(entry, away)):
            raise Refusal("There is nobody above you to challenge.")
        if rival not in reach:
            raise Refusal(
                f"A challenge goes up {counted(self.terms.rungs, 'rung')} at most, not counting "
                f"those who take none just now. Within your reach: {listed(reach)}."
            )
        if why := self._obstacle(entry, rival):
            raise Refusal(why)
        return Fixture((entry, rival))

    def _obstacle(self, entry: str, rival: str) -> str:
        if self.terms.closing:
            return "The ladder takes no more challenges."
        for game in self.in_play:
            if game.entries[0] == entry:
                return f"Your last challenge is still being played, on board {game.board}."
            if game.entries[1] == rival or game.entries == (rival, entry):
                return f"{rival} is busy on board {game.board}."
        for game in self.games:
            if game.ended and game.places and {entry, rival} == set(game.entries):
                ended = game.ended[0]
                if ended <= self.now < (again := ended + DAYS_BETWEEN * DAY):
                    wait = duration(again - self.now)
                    return f"You have just played {rival}, and can again in {wait}."
        return ""

    def standings(self) -> list[Standing]:
        rungs = self.rungs()
        rows = [row for row in tally(self.entries, self.games) if row.name in rungs]
        return ranked(rows, lambda row: (-rungs.index(row.name),))

    def why_closed(self, entry: str) -> str:
        return "It takes no more challenges." * self.terms.closing

    def on_joining(self, entry: str) -> list[Fixture]:
        return [Fixture((entry,), kind=Kind.ROSTER)]

    def is_over(self) -> bool:
        return self.terms.closing

    def news(self) -> str:
        if self.terms.closing:
            return "The ladder takes no more challenges, and ends with the games in play."
        return "The ladder is open."

    def occasion(self, fixture: Fixture) -> str:
        return " challenges ".join(fixture.entries)
