"""What the site's lists show. Rows are read as they are written out, and none is kept."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from pbm._archive.exporting import BEGUN
from pbm._home import Home
from pbm._text import day

BOARDS_A_PAGE = 200

_UNFINISHED = {"playing": "in play", "shelved": "unfinished"}
_NEWEST_FIRST = "ORDER BY coalesce(ended, started) DESC, id DESC"


class Entry(NamedTuple):
    """A game in a list. games.js reads these as arrays."""

    game: str
    board: int
    players: list[str]
    state: str
    outcome: str
    turns: int
    date: str


def newest(home: Home, game: str | None = None, most: int = -1) -> Iterator[Entry]:
    return _entries(home, f"coalesce(?, game) = game {_NEWEST_FIRST} LIMIT ?", game, most)


def from_board(home: Home, game: str, first: int) -> Iterator[Entry]:
    clauses = "game = ? AND board BETWEEN ? AND ? ORDER BY board"
    return _entries(home, clauses, game, first, first + BOARDS_A_PAGE - 1)


def _entries(home: Home, clauses: str, *values: object) -> Iterator[Entry]:
    columns = "id, game, board, state, verdict, turn, coalesce(ended, started)"
    rows = home.db.run(f"SELECT {columns} FROM matches WHERE {BEGUN} AND {clauses}", *values)
    for match_id, game, board, state, verdict, turn, at in rows:
        names = home.db.column(
            "SELECT name FROM seats WHERE match_id = ? ORDER BY number", match_id
        )
        outcome = _UNFINISHED.get(state, verdict)
        yield Entry(game, board, names, state, outcome, turn - 1, day(at) if at else "")


def board_ranges(home: Home, game: str) -> list[sqlite3.Row]:
    """The pages of boards. A game stays on its page, so old pages are seldom written again."""
    return home.db.all(
        "SELECT (board - 1) / ?1 * ?1 + 1 AS start, min(board) AS first, max(board) AS last "
        f"FROM matches WHERE game = ?2 AND {BEGUN} GROUP BY 1 ORDER BY 1",
        BOARDS_A_PAGE,
        game,
    )


def players(home: Home) -> sqlite3.Cursor:
    return home.db.run(
        "SELECT min(name) AS name, count(*) AS games, "
        "count(CASE WHEN place = 1 AND result <> 'draw' THEN 1 END) AS won, "
        "count(CASE WHEN place = 1 AND result = 'draw' THEN 1 END) AS drawn, "
        "count(CASE WHEN place > 1 THEN 1 END) AS lost "
        f"FROM seats JOIN matches ON matches.id = match_id WHERE {BEGUN} "
        "GROUP BY lower(name) ORDER BY lower(name)"
    )


def showpiece(home: Home, game: str) -> int | None:
    """The board to put on a game's cover: of the last few to end, the longest."""
    board: int | None = home.db.value(
        "SELECT board FROM (SELECT board, turn FROM matches WHERE game = ? "
        "AND finish_number NOT NULL ORDER BY finish_number DESC LIMIT 5) ORDER BY turn DESC",
        game,
    )
    return board
