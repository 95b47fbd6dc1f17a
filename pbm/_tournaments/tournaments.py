"""Tournaments and their entrants, as they are stored."""

import json
import re
from dataclasses import asdict, replace
from enum import StrEnum

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import on_offer
from pbm._records.options import Options, split_options
from pbm._records.setup import Setup, game_of, read_options
from pbm._store.rows import Page, Stored
from pbm._text import suggestion
from pbm._tournaments.terms import Format, Terms
from pbm.boards import Game
from pbm.boards._registry import is_classic, key_for

#: As a tournament's alarm: it goes on at the next tick, whatever the time and after any outage.
AT_ONCE = 0


class Stage(StrEnum):
    ENTRIES = "taking entries"
    IN_PLAY = "in play"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(Stored):
    """The schema explains the columns."""

    table = "tournaments"
    name: str
    game: str
    classic: int
    options: str
    rounds: int
    choices: str
    starts: float | None
    started: float | None
    ended: float | None
    cancelled: int
    alarm: float | None
    told: str

    @property
    def terms(self) -> Terms:
        stored = Terms(**{"rounds": self.rounds} | json.loads(self.choices))
        return replace(stored, format=Format(stored.format), sizes=tuple(stored.sizes))

    @terms.setter
    def terms(self, terms: Terms) -> None:
        self.choices, self.rounds = json.dumps(asdict(terms)), terms.rounds

    @property
    def game_key(self) -> str:
        return key_for(self.game, bool(self.classic))

    @property
    def setup(self) -> Setup:
        """The set-up of a full board."""
        game, terms = game_of(self.game_key, self.name), self.terms
        players = ("player",) * terms.seats
        options = read_options(game, split_options(self.options))
        return Setup(game, players, options, game.rules_version)

    @property
    def stage(self) -> Stage:
        if self.cancelled:
            return Stage.CANCELLED
        return Stage.FINISHED if self.ended else Stage.IN_PLAY if self.started else Stage.ENTRIES

    @property
    def is_over(self) -> bool:
        return bool(self.cancelled or self.ended)

    def require_unstarted(self) -> None:
        if self.started:
            raise Refusal(f"{self.name} has started already.")

    def require_unfinished(self) -> None:
        if self.is_over:
            raise Refusal(f"{self.name} is {self.stage}.")


class Entrant(Stored):
    """One player in one tournament. The schema explains the columns."""

    table = "entrants"
    user_id: int
    entry: str | None
    asked_id: int | None
    seed: int | None
    withdrawn: int
    missed: int
    dead_address: int

    def save_to(self, home: Home) -> None:
        row = (self.entry, self.asked_id, self.seed, self.withdrawn, self.missed)
        sql = "UPDATE entrants SET entry = ?, asked_id = ?, seed = ?, withdrawn = ?, missed = ?"
        home.db.run(f"{sql}, dead_address = ? WHERE rowid = ?", *row, self.dead_address, self.id)


def create(home: Home, name: str, game: type[Game], options: Options, rounds: int) -> Tournament:
    """A round robin whose games start at once, until it is given other `terms`."""
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{1,29}", name):
        raise Refusal('A tournament\'s name is a letter, then 1 to 29 letters, digits, "-" or "_".')
    if (old := find(home, name)) and (old.started or not old.cancelled):
        raise Refusal("There is a tournament of that name already.")
    on_offer.require(home, game)
    words = Setup(game, (), options, game.rules_version).option_words
    row = {"name": name, "game": game.name, "options": " ".join(words), "rounds": rounds}
    row["classic"] = is_classic(game)
    if old:  # nothing was played, so a slip in setting it up need not cost the name
        home.db.run("DELETE FROM entrants WHERE tournament_id = ?", old.id)
        fresh = {"choices": "{}", "starts": None, "cancelled": 0}
        home.db.table("tournaments").update(old.id, row | fresh)
    else:
        home.db.table("tournaments").insert(row)
    return named(home, name)


def newest_first(home: Home, page: Page | None = None) -> list[Tournament]:
    sql = "SELECT * FROM tournaments ORDER BY id DESC LIMIT ? OFFSET ?"
    rows = home.db.all(sql, *((page.limit, page.offset) if page else (-1, 0)))
    return [Tournament(row) for row in rows]


def with_alarm(home: Home) -> Tournament | None:
    """One that needs a look now."""
    row = home.db.one("SELECT * FROM tournaments WHERE alarm <= ? ORDER BY alarm", home.now())
    return Tournament(row) if row else None


def by_id(home: Home, tournament_id: int) -> Tournament:
    return Tournament(home.db.all("SELECT * FROM tournaments WHERE id = ?", tournament_id)[0])


def find(home: Home, name: str) -> Tournament | None:
    row = home.db.one("SELECT * FROM tournaments WHERE name = ?", name)
    return Tournament(row) if row else None


def named(home: Home, name: str) -> Tournament:
    if tournament := find(home, name):
        return tournament
    hint = suggestion(name, (tournament.name.lower() for tournament in newest_first(home)))
    raise Refusal(f"There is no tournament of that name.{hint}")


def entered_by(home: Home, user: User) -> list[Tournament]:
    """The newest first, with those that the player has withdrawn from after the start."""
    rows = home.db.all(
        "SELECT * FROM tournaments WHERE id IN "
        "(SELECT tournament_id FROM entrants WHERE user_id = ?) ORDER BY id DESC",
        user.id,
    )
    return [Tournament(row) for row in rows]


def yet_to_start_without(home: Home, user: User) -> list[Tournament]:
    rows = home.db.all(
        "SELECT * FROM tournaments WHERE started IS NULL AND NOT cancelled AND id NOT IN "
        "(SELECT tournament_id FROM entrants WHERE user_id = ?) ORDER BY id",
        user.id,
    )
    return [Tournament(row) for row in rows]


def with_requests_to(home: Home, user: User) -> list[Tournament]:
    """Those in which somebody without a partner has named this player."""
    rows = home.db.all(
        "SELECT * FROM tournaments WHERE id IN "
        "(SELECT tournament_id FROM entrants WHERE asked_id = ? AND entry IS NULL) ORDER BY id",
        user.id,
    )
    return [Tournament(row) for row in rows]


def entrants(home: Home, tournament: Tournament) -> list[Entrant]:
    """By seed, or else in the order of their entries."""
    sql = "SELECT rowid AS id, * FROM entrants WHERE tournament_id = ? ORDER BY seed NULLS LAST, id"
    return [Entrant(row) for row in home.db.all(sql, tournament.id)]


def entrant(home: Home, tournament: Tournament, user: User) -> Entrant | None:
    sql = "SELECT rowid AS id, * FROM entrants WHERE tournament_id = ? AND user_id = ?"
    row = home.db.one(sql, tournament.id, user.id)
    return Entrant(row) if row else None


def players(home: Home, tournament: Tournament) -> list[User]:
    """Those who have entered, and not withdrawn."""
    return [users.by_id(home, e.user_id) for e in entrants(home, tournament) if not e.withdrawn]


def unreachable(home: Home) -> list[int]:
    """The users who were withdrawn from a tournament because their address is dead."""
    return home.db.column("SELECT DISTINCT user_id FROM entrants WHERE dead_address")


def enter(home: Home, tournament: Tournament, user: User) -> Entrant:
    """Store the entrant. `entries.enter` checks first that they may enter."""
    entry = user.name if tournament.terms.partners == 1 else None
    sql = "INSERT INTO entrants (tournament_id, user_id, entry) VALUES (?, ?, ?)"
    return Entrant(home.db.all(f"{sql} RETURNING rowid AS id, *", tournament.id, user.id, entry)[0])


def remove(home: Home, leaver: Entrant) -> None:
    home.db.run("DELETE FROM entrants WHERE rowid = ?", leaver.id)
