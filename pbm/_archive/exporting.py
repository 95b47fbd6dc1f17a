"""Stored games as records."""

from collections.abc import Iterator

from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches.match import Match, on_board
from pbm._records.model import Record
from pbm.boards import Game

#: The games that have a record. The others are waiting for players, or never got them.
BEGUN = "+state IN ('playing', 'over', 'shelved')"


def count(home: Home, game: str | None = None) -> int:
    sql = f"SELECT count(*) FROM matches WHERE {BEGUN} AND coalesce(?, game) = game"
    return int(home.db.value(sql, game))


def begun(home: Home, game: str | None = None) -> Iterator[Match]:
    """By game and board, one at a time."""
    sql = f"SELECT * FROM matches WHERE {BEGUN} AND coalesce(?, game) = game ORDER BY game, board"
    return (Match(home, row) for row in home.db.run(sql, game))


def record_of(home: Home, game: type[Game], board: int) -> Record:
    with home.db.snapshot():
        match = on_board(home, game, board, "pbm game list --state all")
        if not match.has_started:
            raise Refusal(f"{match.title} has not started, so it has no record.")
        return match.record()
