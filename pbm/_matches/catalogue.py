"""The matches that have a record, for the archive. Rows are read one at a time."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pbm._accounts import users
from pbm._home import Home
from pbm._matches.match import STARTED, Match, State
from pbm._records.model import SERVER, Act, Outcome

_STARTED = "+state IN ({})".format(", ".join(f"'{state}'" for state in STARTED))
_OF_GAME = f"{_STARTED} AND coalesce(?, game) = game"
#: The columns of a `Career`, from rows that have a seat's place and its match's result.
_TALLY = (
    f"count(*), count(CASE WHEN place = 1 AND result <> '{Outcome.DRAWN.value}' THEN 1 END), "
    f"count(CASE WHEN place = 1 AND result = '{Outcome.DRAWN.value}' THEN 1 END), "
    "count(CASE WHEN place > 1 THEN 1 END)"
)
_NAMED = "name COLLATE NOCASE IN (SELECT value FROM json_each(?)) OR user_id = ?"
_NEWEST = "ORDER BY coalesce(ended, started) DESC, id DESC LIMIT ?"
_MOST_SEATS = 16


class BoardRange(NamedTuple):
    start: int
    first: int
    last: int


class Career(NamedTuple):
    #: Of a player, or of a kind of game.
    name: str
    games: int
    won: int
    drawn: int
    lost: int


def _each(home: Home, clauses: str, *values: object) -> Iterator[Match]:
    rows = home.db.run(f"SELECT * FROM matches WHERE {clauses}", *values)
    return (Match(home, row) for row in rows)


def count(home: Home, game: str | None = None) -> int:
    return home.db.table("matches").count_where(_OF_GAME, [game])


def by_board(home: Home, game: str | None = None) -> Iterator[Match]:
    return _each(home, f"{_OF_GAME} ORDER BY game, board", game)


def newest(home: Home, game: str | None = None, most: int = -1) -> Iterator[Match]:
    return _each(home, f"{_OF_GAME} {_NEWEST}", game, most)


def between(home: Home, game: str, first: int, last: int) -> Iterator[Match]:
    clauses = f"{_STARTED} AND game = ? AND board BETWEEN ? AND ? ORDER BY board"
    return _each(home, clauses, game, first, last)


def board_ranges(home: Home, game: str, size: int) -> list[BoardRange]:
    """The runs of `size` board numbers that are in use."""
    rows = home.db.run(
        "SELECT (board - 1) / ?1 * ?1 + 1, min(board), max(board) "
        f"FROM matches WHERE game = ?2 AND {_STARTED} GROUP BY 1 ORDER BY 1",
        *(size, game),
    )
    return [BoardRange(*row) for row in rows]


def careers(home: Home) -> Iterator[Career]:
    """By the names in the seats, which need no account. The house is left out."""
    rows = home.db.run(
        f"SELECT min(name), {_TALLY} FROM seats JOIN matches ON matches.id = match_id "
        f"WHERE {_STARTED} GROUP BY lower(name) ORDER BY lower(name)"
    )
    return (Career(*row) for row in rows if not users.is_house_name(row[0]))


def career_by_game(home: Home, name: str) -> list[Career]:
    """Where the house has several seats at a board, its best one counts."""
    rows = home.db.run(
        f"SELECT game, {_TALLY} FROM (SELECT match_id, min(place) AS place FROM seats "
        f"WHERE {_NAMED} GROUP BY match_id) CROSS JOIN matches ON matches.id = match_id "
        f"WHERE {_STARTED} GROUP BY game ORDER BY count(*) DESC, game",
        *_named(home, name),
    )
    return [Career(*row) for row in rows]


def newest_of(home: Home, name: str, most: int) -> Iterator[Match]:
    own = f"id IN (SELECT match_id FROM seats WHERE {_NAMED})"
    return _each(home, f"{_STARTED} AND {own} {_NEWEST}", *_named(home, name), most)


def _named(home: Home, name: str) -> tuple[str, int | None]:
    """The values for `_NAMED`."""
    names = islice(users.house_names(), _MOST_SEATS) if users.is_house_name(name) else [name]
    user = users.find(home, name)
    return json.dumps(list(names)), user.id if user else None


def replacements(match: Match) -> list[str]:
    """The names of those who took over a seat."""
    sql = "SELECT text FROM events WHERE match_id = ? AND side = ? AND text LIKE ?"
    texts = match.home.db.column(sql, match.id, SERVER, f"{Act.REPLACE} %")
    return [text.split()[-1] for text in texts]


def count_at_rest(home: Home, digest: bytes, started: int | None) -> int:
    """How many matches that are not in play have this history and this start."""
    sql = f"digest = ? AND started IS ? AND state <> '{State.PLAYING}'"
    return home.db.table("matches").count_where(sql, (digest, started))


def in_play(home: Home) -> Iterator[Match]:
    return _each(home, "state = ?", State.PLAYING)


def last_id(home: Home) -> int:
    return int(home.db.value("SELECT max(id) FROM matches") or 0)


def added_after(home: Home, match_id: int) -> Iterator[Match]:
    return _each(home, "id > ?", match_id)
