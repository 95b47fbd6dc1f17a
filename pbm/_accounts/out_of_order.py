"""Mail can arrive out of order. The sender's own Date headers say which came first."""

from pbm._accounts.users import User
from pbm._home import Home


def is_in_order(home: Home, user: User, topic: str, dated: float | None) -> bool:
    """False if a newer request on this topic has run. From now on it stands in older ones' way."""
    if dated is None:
        return True
    newest = _newest(home, user, topic)
    sql = "INSERT OR REPLACE INTO newest VALUES (?, ?, ?)"
    home.db.run(sql, user.id, topic, min(max(dated, newest), home.now()))
    return dated >= newest


def is_overtaken(home: Home, user: User, topic: str, dated: float | None) -> bool:
    """Unlike `is_in_order`, it notes nothing."""
    return dated is not None and dated < _newest(home, user, topic)


def _newest(home: Home, user: User, topic: str) -> float:
    sql = "SELECT dated FROM newest WHERE user_id = ? AND topic = ?"
    return float(home.db.value(sql, user.id, topic) or 0)


def forget(home: Home, user: User) -> None:
    home.db.table("newest").delete_where("user_id = ?", [user.id])
