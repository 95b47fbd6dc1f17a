"""The matches that have a record, for the archive. Rows are read one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from pbm._home import Home
from pbm._matches.match import STARTED, Match, State
from pbm._records.model import SERVER, Act, Outcome

_STARTED = "+state IN ({})".format(", ".join(f"'{state}'" for state in STARTED))
_OF_GAME = f"{_STARTED} AND coalesce(?, game) = game"


class BoardRange(NamedTuple):
    start: int
    first: int
    last: int


class Career(NamedTuple):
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
    order = "ORDER BY coalesce(ended, started) DESC, id DESC LIMIT ?"
    return _each(home, f"{_OF_GAME} {order}", game, most)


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
    """By the names in the seats, which need no account."""
    rows = home.db.run(
        "SELECT min(name), count(*), count(CASE WHEN place = 1 AND result <> ?1 THEN 1 END), "
        "count(CASE WHEN place = 1 AND result = ?1 THEN 1 END), "
        "count(CASE WHEN place > 1 THEN 1 END) "
        f"FROM seats JOIN matches ON matches.id = match_id WHERE {_STARTED} "
        "GROUP BY lower(name) ORDER BY lower(name)",
        Outcome.DRAWN.value,
    )
    return (Career(*row) for row in rows)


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
