"""Who has been paired with whom, and what came of it."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from math import inf

from pbm._home import Home
from pbm._matches import queries


class Kind(StrEnum):
    GAME = "game"
    #: Its entries have nobody to play.
    BYE = "bye"
    #: The first entry wins, as the second has withdrawn.
    WALKOVER = "walkover"
    #: Its entries make up a division, or have joined the foot of a ladder.
    ROSTER = "roster"


@dataclass(frozen=True, slots=True)
class Fixture:
    """A format fills in the first five fields. The others are known once it is stored."""

    #: In seat order.
    entries: tuple[str, ...]
    round: int = 1
    kind: Kind = Kind.GAME
    #: A league's division, or the place in a bracket's round, from 0.
    section: int = 0
    season: int = 1
    id: int = 0
    match_id: int | None = None
    board: int | None = None
    #: Each entry's place in the game. Empty while it is in play, and if it has no result.
    places: tuple[int, ...] = ()
    #: When it ended, and its turn among the games that ended in that second.
    ended: tuple[int, float] | None = None
    held: bool = False
    #: The one of two entries that lost on time without a move, so that no game was played.
    no_show: str = ""

    @property
    def in_play(self) -> bool:
        return self.kind is Kind.GAME and not self.ended

    def place_of(self, entry: str) -> int:
        return self.places[self.entries.index(entry)]


def of_tournament(home: Home, tournament_id: int) -> list[Fixture]:
    """The oldest first. A replacement plays for whoever began in that seat."""
    results = queries.results_in(home, tournament_id)
    rows = home.db.run("SELECT * FROM fixtures WHERE tournament_id = ? ORDER BY id", tournament_id)
    return [_fixture(row, results.get(row["match_id"])) for row in rows]


def _fixture(row: sqlite3.Row, result: queries.Result | None) -> Fixture:
    entries, kind = tuple(row["entries"].split()), Kind(row["kind"])
    places: tuple[int, ...] = (1, 2) if kind is Kind.WALKOVER else ()
    if result and result.places:
        places = tuple(result.places[entry.partition("+")[0]] for entry in entries)
    decided = len(set(places)) == len(entries) == 2
    loser = entries[places.index(max(places))] if decided else ""
    return Fixture(
        entries,
        row["round"],
        kind,
        row["section"],
        row["season"],
        row["id"],
        row["match_id"],
        result.board if result else None,
        places,
        result.ended if result else (row["made"], inf),
        bool(row["held"]),
        loser if result and not result.unmoved.isdisjoint(loser.split("+")) else "",
    )


def add(home: Home, tournament_id: int, fixture: Fixture, match_id: int | None = None) -> None:
    home.db.run(
        "INSERT INTO fixtures (tournament_id, kind, entries, season, round, section, match_id, "
        "made) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        *(tournament_id, fixture.kind, " ".join(fixture.entries)),
        *(fixture.season, fixture.round, fixture.section, match_id, int(home.now())),
    )


def counts(home: Home, match_id: int) -> bool:
    """False for a game that its tournament has set aside."""
    return bool(home.db.value("SELECT 1 FROM fixtures WHERE match_id = ?", match_id))


def is_awaited(home: Home, match_id: int) -> bool:
    """False too for a game that itself waits for an earlier one."""
    return bool(home.db.value("SELECT NOT held FROM fixtures WHERE match_id = ?", match_id))


def drop(home: Home, fixture: Fixture) -> None:
    home.db.run("DELETE FROM fixtures WHERE id = ?", fixture.id)


def set_held(home: Home, fixture: Fixture, held: bool) -> None:
    home.db.run("UPDATE fixtures SET held = ? WHERE id = ?", held, fixture.id)


def set_entries(home: Home, fixture: Fixture, entries: Iterable[str]) -> None:
    home.db.run("UPDATE fixtures SET entries = ? WHERE id = ?", " ".join(entries), fixture.id)
