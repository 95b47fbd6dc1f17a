"""Watchers, who get the public view of each turn. Board 0 stands for every board of a game."""

from pbm._accounts.users import User
from pbm._home import Home


def of_board(home: Home, game: str, board: int) -> set[int]:
    sql = "SELECT user_id FROM watchers WHERE game = ? AND board IN (0, ?)"
    return set(home.db.column(sql, game, board))


def watched_by(home: Home, user: User) -> list[tuple[str, int]]:
    sql = "SELECT game, board FROM watchers WHERE user_id = ? ORDER BY game, board"
    return list(map(tuple, home.db.run(sql, user.id)))


def only_watches(home: Home, user: User, match_id: int) -> bool:
    """Whether they watch this match, and have no seat at it."""
    sql = (
        "SELECT 1 FROM matches CROSS JOIN watchers ON watchers.game = matches.game "
        "AND watchers.board IN (0, matches.board) AND user_id = ?1 WHERE id = ?2 "
        "AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = ?2 AND seats.user_id = ?1)"
    )
    return bool(home.db.value(sql, user.id, match_id))


def subscribe(home: Home, user: User, game: str, board: int) -> None:
    row = {"game": game, "board": board, "user_id": user.id}
    home.db.table("watchers").insert(row, replace=True)


def unsubscribe(home: Home, user: User, game: str, board: int) -> None:
    where = "game = ? AND user_id = ? AND ? IN (0, board)"
    home.db.table("watchers").delete_where(where, (game, user.id, board))


def forget(home: Home, user: User) -> None:
    home.db.table("watchers").delete_where("user_id = ?", [user.id])
