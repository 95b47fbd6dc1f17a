"""Tournaments as they are stored, and who has entered them."""

import re
from enum import StrEnum

from pbm._accounts import users
from pbm._accounts.users import HOUSE, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import queries
from pbm._records.options import Options
from pbm._records.setup import Setup
from pbm._store.rows import Page, Stored
from pbm._text import suggestion
from pbm.boards import Game

MAX_ENTRANTS = 16


class Stage(StrEnum):
    ENTRIES = "taking entries"
    IN_PLAY = "in play"
    FINISHED = "finished"


class Tournament(Stored):
    table = "tournaments"
    name: str
    game: str
    options: str
    rounds: int
    started: float | None

    def require_unstarted(self) -> None:
        if self.started:
            raise Refusal(f"{self.name} has started already.")


def create(home: Home, name: str, game: type[Game], options: Options, rounds: int) -> Tournament:
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_-]{1,29}", name):
        raise Refusal('A tournament\'s name is a letter, then 1 to 29 letters, digits, "-" or "_".')
    if home.db.table("tournaments").count_where("name = ?", [name]):
        raise Refusal("There is a tournament of that name already.")
    setup = Setup(game, ("one", "other"), options, game.rules_version)
    setup.start()
    home.db.table("tournaments").insert(
        {"name": name, "game": game.name, "options": " ".join(setup.option_words), "rounds": rounds}
    )
    return named(home, name)


def newest_first(home: Home, page: Page | None = None) -> list[Tournament]:
    sql = "SELECT * FROM tournaments ORDER BY id DESC LIMIT ? OFFSET ?"
    rows = home.db.all(sql, *((page.limit, page.offset) if page else (-1, 0)))
    return [Tournament(row) for row in rows]


def by_id(home: Home, tournament_id: int) -> Tournament:
    return Tournament(home.db.all("SELECT * FROM tournaments WHERE id = ?", tournament_id)[0])


def named(home: Home, name: str) -> Tournament:
    if row := home.db.one("SELECT * FROM tournaments WHERE name = ?", name):
        return Tournament(row)
    hint = suggestion(name, (tournament.name.lower() for tournament in newest_first(home)))
    raise Refusal(f"There is no tournament of that name.{hint}")


def stage(home: Home, tournament: Tournament) -> Stage:
    if not tournament.started:
        return Stage.ENTRIES
    return Stage.IN_PLAY if queries.tournament_is_in_play(home, tournament.id) else Stage.FINISHED


def entrants(home: Home, tournament: Tournament) -> list[User]:
    """In the order of their entries."""
    sql = "SELECT user_id FROM entrants WHERE tournament_id = ? ORDER BY rowid"
    return [users.by_id(home, user_id) for user_id in home.db.column(sql, tournament.id)]


def has_entered(home: Home, tournament: Tournament, user: User) -> bool:
    where = "tournament_id = ? AND user_id = ?"
    return bool(home.db.table("entrants").count_where(where, (tournament.id, user.id)))


def enter(home: Home, tournament: Tournament, user: User) -> None:
    tournament.require_unstarted()
    if user.id == HOUSE:
        raise Refusal("The house does not play in tournaments.")
    if has_entered(home, tournament, user):
        return
    if len(entrants(home, tournament)) >= MAX_ENTRANTS:
        raise Refusal(f"{tournament.name} is full, with {MAX_ENTRANTS} players.")
    home.db.table("entrants").insert({"tournament_id": tournament.id, "user_id": user.id})


def withdraw(home: Home, tournament: Tournament, user: User) -> None:
    tournament.require_unstarted()
    where = "tournament_id = ? AND user_id = ?"
    home.db.table("entrants").delete_where(where, (tournament.id, user.id))


def withdraw_from_unstarted(home: Home, user: User) -> None:
    where = "user_id = ? AND tournament_id IN (SELECT id FROM tournaments WHERE started IS NULL)"
    home.db.table("entrants").delete_where(where, [user.id])
