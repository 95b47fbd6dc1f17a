"""Finding matches and ratings for lists. Each query reads one page, however much is stored."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass

from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches.match import Match, select

FILTERS = {
    "all": "state <> 'withdrawn'",
    "active": "state IN ('open', 'playing')",
    "inactive": "state IN ('over', 'shelved')",
    "next": "state = 'playing'",
}


@dataclass(frozen=True)
class Page:
    """One row more than `size` is fetched, to learn whether another page follows."""

    size: int
    number: int = 1

    @property
    def sql(self) -> str:
        return f"LIMIT {self.size + 1:d} OFFSET {(self.number - 1) * self.size:d}"


def of_players(
    home: Home, game: str | None, users: Sequence[User], which: str, page: Page
) -> list[Match]:
    """Matches of any of these players, the newest first."""
    marks = ", ".join("?" * len(users))
    return select(
        home,
        f"WHERE id IN (SELECT match_id FROM seats WHERE user_id IN ({marks})"
        f"{' AND due' if which == 'next' else ''}) AND +{FILTERS[which]} "
        f"AND coalesce(?, game) = game ORDER BY id DESC {page.sql}",
        *(user.id for user in users),
        game,
    )


def of_game(home: Home, game: str, which: str, page: Page) -> list[Match]:
    """Open boards first, then games in play, then finished ones; the newest first in each."""
    states = {
        "all": ("open", "playing", "over", "shelved"),
        "active": ("open", "playing"),
        "inactive": ("over", "shelved"),
        "next": ("playing",),
        "open": ("open",),
    }[which]
    skip, wanted = (page.number - 1) * page.size, page.number * page.size + 1
    ids: list[int] = []
    for state in states:
        sql = "SELECT id FROM matches WHERE game = ? AND state = ? ORDER BY board DESC LIMIT ?"
        ids += home.db.column(sql, game, state, wanted - len(ids))
    return [select(home, "WHERE id = ?", match_id)[0] for match_id in ids[skip:]]


def finished(home: Home, game: str, user: User | None, page: Page) -> list[Match]:
    """The latest to end first."""
    order = f"AND finish_number NOT NULL ORDER BY finish_number DESC {page.sql}"
    if user:
        theirs = "id IN (SELECT match_id FROM seats WHERE user_id = ?)"
        return select(home, f"WHERE {theirs} AND +game = ? {order}", user.id, game)
    return select(home, f"WHERE game = ? {order}", game)


def standings(home: Home, game: str, page: Page, *, rated: bool = True) -> list[sqlite3.Row]:
    """Settled ratings, then provisional ones, then (unless `rated`) players with none."""
    return home.db.all(
        "SELECT name, rating, settled, won, drawn, lost FROM ratings "
        "CROSS JOIN users ON id = user_id WHERE game = ? AND status = 'active' "
        f"{'AND rating NOT NULL' if rated else ''} "
        f"ORDER BY settled DESC, rating DESC, user_id {page.sql}",
        game,
    )
