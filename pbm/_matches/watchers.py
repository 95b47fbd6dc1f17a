"""Watchers, who get the public view of each turn. Board 0 stands for every board of a game."""

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home


def subscribe(home: Home, user: User, game: str, board: int) -> None:
    home.db.run("INSERT OR IGNORE INTO watchers VALUES (?, ?, ?)", game, board, user.id)


def unsubscribe(home: Home, user: User, game: str, board: int) -> None:
    sql = "DELETE FROM watchers WHERE game = ?1 AND user_id = ?2 AND ?3 IN (0, board)"
    home.db.run(sql, game, user.id, board)
    sql = "SELECT 1 FROM watchers WHERE game = ? AND board = 0 AND user_id = ?"
    if home.db.value(sql, game, user.id):
        raise Refusal(f'You watch every board. Stop that with "{game} unsubscribe all".')
