"""Watchers, who get the public view of each turn. Board 0 stands for every board of a game."""

from pbm._accounts.users import User
from pbm._home import Home


def of_board(home: Home, game: str, board: int) -> set[int]:
    sql = "SELECT user_id FROM watchers WHERE game = ? AND board IN (0, ?)"
    return set(home.db.column(sql, game, board))


def subscribe(home: Home, user: User, game: str, board: int) -> None:
    row = {"game": game, "board": board, "user_id": user.id}
    home.db.table("watchers").insert(row, replace=True)


def unsubscribe(home: Home, user: User, game: str, board: int) -> None:
    where = "game = ? AND user_id = ? AND ? IN (0, board)"
    home.db.table("watchers").delete_where(where, (game, user.id, board))


def forget(home: Home, user: User) -> None:
    home.db.table("watchers").delete_where("user_id = ?", [user.id])
