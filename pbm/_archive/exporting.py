"""Stored games as records."""

from collections.abc import Iterator

from pbm._errors import Refusal
from pbm._play.match import Match, on_board
from pbm._records.model import Record
from pbm._server import Server
from pbm.boards import Game

#: The games that have a record. The others are waiting for players, or never got them.
BEGUN = "+state IN ('playing', 'over', 'shelved')"


def count(server: Server, game: str | None = None) -> int:
    sql = f"SELECT count(*) FROM matches WHERE {BEGUN} AND coalesce(?, game) = game"
    return int(server.db.value(sql, game))


def begun(server: Server, game: str | None = None) -> Iterator[Match]:
    """By game and board, one at a time."""
    sql = f"SELECT * FROM matches WHERE {BEGUN} AND coalesce(?, game) = game ORDER BY game, board"
    return (Match(server, row) for row in server.db.run(sql, game))


def record_of(server: Server, game: type[Game], board: int) -> Record:
    with server.db.snapshot():
        match = on_board(server, game, board, "pbm game list --state all")
        if not match.has_started:
            raise Refusal(f"{match.title} has not started, so it has no record.")
        return match.record()
