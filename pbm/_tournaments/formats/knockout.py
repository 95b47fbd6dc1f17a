"""A bracket. Each tie starts as soon as those before it are decided.

A tie is one game. If that separates nobody, it is played once more, and then the seeds decide.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from pbm._frozen import frozen
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.formats import seats
from pbm._tournaments.formats.pairing import Pairing, Plan
from pbm._tournaments.standings import Standing, ranked, tally


@frozen
class Tie:
    round: int
    section: int
    #: Those who are known to have reached it.
    entries: Sequence[str]
    fixtures: Sequence[Fixture]
    #: Those who go on, once it is decided.
    through: Sequence[str] | None


class Knockout(Pairing):
    @property
    def places_on(self) -> int:
        """How many go on from a table: half of an even one, and else its winner."""
        seats = self.terms.sizes[-1]
        return 1 if seats % 2 else seats // 2

    @property
    def _feeders(self) -> int:
        return self.terms.sizes[-1] // self.places_on

    @property
    def rounds(self) -> int:
        rounds = 1
        while self.terms.sizes[-1] * self._feeders ** (rounds - 1) < len(self.entries):
            rounds += 1
        return rounds

    def plan(self) -> Plan:
        return self._walked[0]

    def bracket(self) -> list[list[Tie]]:
        """By round, and each from the top down."""
        return [[tie for tie in self._walked[1] if tie.round == n + 1] for n in range(self.rounds)]

    @cached_property
    def _walked(self) -> tuple[Plan, list[Tie]]:
        plan, ties = Plan(), list[Tie]()
        self._walk(self.rounds, 0, self.entries, plan, ties)
        return plan, ties

    @cached_property
    def _by_tie(self) -> dict[tuple[int, int], list[Fixture]]:
        found = defaultdict(list)
        for fixture in self.fixtures:
            found[fixture.round, fixture.section].append(fixture)
        return found

    def _walk(
        self, number: int, section: int, seeds: Sequence[str], plan: Plan, ties: list[Tie]
    ) -> Tie:
        """Work out a tie, after the ties that feed it.

        `seeds` are those in its part of the bracket.
        """
        own = self._by_tie[number, section]
        # Once a game has a result, no ruling on an earlier round changes who played it.
        stands = any(fixture.places for fixture in own)
        before = [
            self._walk(
                number - 1, section * self._feeders + n, part, Plan() if stands else plan, ties
            )
            for n, part in enumerate(_dealt(seeds, self._feeders) if number > 1 else ())
        ]
        reached = [entry for tie in before for entry in tie.through or ()] if before else seeds
        entries = own[0].entries if stands else sorted(reached, key=self.entries.index)
        tie, through = Tie(number, section, entries, own, None), None
        if not stands and any(earlier.through is None for earlier in before):
            plan.hold += own
        elif own and not stands and not self._is_between(own[0], reached):
            plan.drop += own
        else:
            through = self._decide(tie, plan)
        ties.append(Tie(number, section, tie.entries, own, through))
        return ties[-1]

    def _is_between(self, fixture: Fixture, reached: Sequence[str]) -> bool:
        return set(reached).difference(self.withdrawn) <= set(fixture.entries) <= set(reached)

    def _decide(self, tie: Tie, plan: Plan) -> Sequence[str] | None:
        places = 1 if tie.round == self.rounds else self.places_on
        first, replay = [*tie.fixtures, None, None][:2]
        if not first:
            plan.start.append(self._fixture(tie, tie.entries, places))
            return None
        if first.in_play:
            plan.hold += tie.fixtures[1:]
            return None
        if first.kind is Kind.BYE or len(set(first.places)) > 1:
            plan.drop += tie.fixtures[1:]
            return self._in_order(first)[:places]
        if not replay:
            plan.start.append(self._fixture(tie, [*first.entries[1:], first.entries[0]], places))
        return self._in_order(replay)[:places] if replay and not replay.in_play else None

    def _fixture(self, tie: Tie, entries: Sequence[str], places: int) -> Fixture:
        present = tuple(entry for entry in entries if entry not in self.withdrawn)
        if not tie.fixtures:  # the seeds decide a second draw, so the lower one moves first
            present = seats.varied(present[::-1], self.seatings)
        kind = Kind.GAME if len(present) > places else Kind.BYE
        return Fixture(present, tie.round, kind, tie.section)

    def _in_order(self, fixture: Fixture) -> list[str]:
        by_seed = sorted(fixture.entries, key=self.entries.index)
        return sorted(by_seed, key=fixture.place_of) if fixture.places else by_seed

    def winners(self) -> list[str]:
        return list(self._walked[1][-1].through or ())

    def standings(self) -> list[Standing]:
        """By how far each has come."""
        reached = {
            entry: tie.round for ties in self.bracket() for tie in ties for entry in tie.entries
        }
        final, winners = [*self._by_tie[self.rounds, 0]][-1:], self.winners()
        places = {e: game.place_of(e) for game in final if game.places for e in game.entries}
        return ranked(
            tally(self.entries, self.games),
            lambda row: (row.name in winners, reached[row.name], -places.get(row.name, 99)),
        )

    def why_closed(self, entry: str) -> str:
        if entry not in self.entries:
            return "Its bracket has been drawn."
        passed = (f for tie in self._walked[1] if entry in tie.entries for f in tie.fixtures)
        return "It has gone on without you." * any(entry not in each.entries for each in passed)

    def last_tie(self, entry: str) -> Tie:
        """The furthest that the entry has come."""
        return [tie for ties in self.bracket() for tie in ties if entry in tie.entries][-1]

    def round_name(self, number: int) -> str:
        last = ("final", "semi-final", "quarter-final")[: 3 if self._feeders == 2 else 2]
        return last[self.rounds - number] if self.rounds - number < len(last) else f"round {number}"

    def occasion(self, fixture: Fixture) -> str:
        earlier = self._by_tie[fixture.round, fixture.section][:1]
        return self.round_name(fixture.round) + ", replay" * (earlier not in ([], [fixture]))


def _dealt(seeds: Sequence[str], parts: int) -> list[list[str]]:
    """Deal the seeds to the parts, to and fro. That keeps the best apart, and gives them byes."""
    to_and_fro = [*range(parts), *reversed(range(parts))]
    return [
        [seed for n, seed in enumerate(seeds) if to_and_fro[n % len(to_and_fro)] == part]
        for part in range(parts)
    ]
