"""The latest talk at each board, for its players to read on the web. Without that, none is kept."""

from typing import NamedTuple

from pbm._accounts import blocking, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._matches.change import Change
from pbm._matches.facts import Said
from pbm._matches.match import Match
from pbm._text import DAY

KEPT_DAYS = 30
MOST_KEPT = 20

_WEB_BOARD = "served the web board"
_AT_BOARD = "FROM remarks WHERE user_id = ? AND match_id = ?"


class Remark(NamedTuple):
    name: str
    words: str
    at: float


def note_web_board(home: Home) -> None:
    """For the daemon to call as it starts: other processes cannot see `pbm serve --web`."""
    home.db.remember(_WEB_BOARD, bool(home.settings.web.listen))


def react(change: Change) -> None:
    """Each reader has a copy, so that whoever takes over a seat sees nothing from before."""
    home, match = change.home, change.match
    for said in change.all(Said):
        if not (home.settings.web.listen or home.db.recall(_WEB_BOARD)):
            return
        for seat in match.seats:
            listens = seat.user_id == said.user_id or match.is_in(seat) or match.position.over
            if seat.is_person and listens and not blocking.blocks(home, seat.user_id, said.user_id):
                row = (seat.user_id, match.id, said.user_id, said.words, home.now())
                home.db.run("INSERT INTO remarks VALUES (NULL, ?, ?, ?, ?, ?)", *row)
                old = f"SELECT id {_AT_BOARD} ORDER BY id DESC LIMIT -1 OFFSET {MOST_KEPT}"
                home.db.run(f"DELETE FROM remarks WHERE id IN ({old})", *row[:2])


def at_board(match: Match, user: User) -> list[Remark]:
    """The oldest first."""
    home = match.home
    rows = home.db.all(f"SELECT author_id, words, at {_AT_BOARD} ORDER BY id", user.id, match.id)
    return [
        Remark(users.by_id(home, author_id).name, words, at)
        for author_id, words, at in rows
        if not blocking.blocks(home, user.id, author_id)
    ]


def latest_id(match: Match, user: User) -> int | None:
    number: int | None = match.home.db.value(f"SELECT max(id) {_AT_BOARD}", user.id, match.id)
    return number


def forget(home: Home, user: User) -> None:
    """What they could read, and what they said."""
    home.db.run("DELETE FROM remarks WHERE ?1 IN (user_id, author_id)", user.id)


def expire(home: Home) -> None:
    home.db.run("DELETE FROM remarks WHERE at < ?", home.now() - KEPT_DAYS * DAY)
