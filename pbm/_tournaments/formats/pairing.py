"""What every format answers, from a tournament's entries and its fixtures so far."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from pbm._frozen import frozen
from pbm._tournaments.fixtures import Fixture, Kind
from pbm._tournaments.standings import Standing, tally
from pbm._tournaments.terms import Terms

UNDER_WAY = "Play is under way."


@dataclass
class Plan:
    """What is to happen now. Once that is done the format is asked again, until nothing is."""

    start: list[Fixture] = field(default_factory=list)
    #: They rest on a result that a ruling has changed.
    drop: list[Fixture] = field(default_factory=list)
    #: They rest on a game that a ruling has reopened, and wait for it.
    hold: list[Fixture] = field(default_factory=list)
    #: When to ask again, although no game may have ended.
    alarm: float | None = None


@frozen
class Pairing(ABC):
    """A tournament at one moment. Results can change, so nothing is kept from one to the next."""

    #: The entries are put in order of rating at the start.
    seeded: ClassVar[bool] = True

    terms: Terms
    #: All that there have been, by seed.
    entries: Sequence[str]
    withdrawn: Collection[str]
    fixtures: Sequence[Fixture]
    now: float = 0

    @abstractmethod
    def plan(self) -> Plan: ...

    @abstractmethod
    def standings(self) -> list[Standing]:
        """The best first."""

    @abstractmethod
    def why_closed(self, entry: str) -> str:
        """Why this entry cannot join, or come back, after the start; "" if it can."""

    def on_joining(self, entry: str) -> list[Fixture]:
        """What is to be noted of an entry after the start."""
        return []

    def owes_a_game(self, entry: str) -> bool:
        """Whether a game that has not started is known to be due to this entry."""
        return False

    def is_over(self) -> bool:
        """Asked when no game is in play and none is to start."""
        return True

    def news(self) -> str:
        """How it stands, in a sentence. The players are mailed whenever this changes."""
        return UNDER_WAY

    def occasion(self, fixture: Fixture) -> str:
        """Which part of the tournament a game is, such as "round 2 of 5"."""
        return ""

    @property
    def rounds(self) -> int:
        return self.terms.rounds

    @property
    def by_rounds(self) -> bool:
        """Whether a plan must be started whole. If not, the next plan holds what is left of it."""
        return self.terms.at_tables

    def boards_each(self) -> int:
        """The most that an entry has at a time."""
        return 1

    def winners(self) -> list[str]:
        return [row.name for row in self.standings() if row.place == 1]

    @property
    def active(self) -> list[str]:
        return [entry for entry in self.entries if entry not in self.withdrawn]

    @property
    def games(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.kind is Kind.GAME]

    @property
    def in_play(self) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.in_play]

    @property
    def last_round(self) -> int:
        return max((fixture.round for fixture in self.fixtures), default=0)

    @property
    def starters(self) -> int:
        """How many entries the first round had, or will have. Latecomers add no rounds."""
        first = sum(len(fixture.entries) for fixture in self.fixtures if fixture.round == 1)
        return first or len(self.entries)

    @property
    def seatings(self) -> list[tuple[str, ...]]:
        return [game.entries for game in self.games]

    def load(self) -> Counter[str]:
        """How many games each entry has in play."""
        return Counter(entry for fixture in self.in_play for entry in fixture.entries)

    def tallied(self) -> list[Standing]:
        """With the tie-breaks, by seed."""
        unplayed_rounds = self.by_rounds and not self.terms.plain_tie_breaks
        return tally(self.entries, self.fixtures, unplayed_rounds=unplayed_rounds)
