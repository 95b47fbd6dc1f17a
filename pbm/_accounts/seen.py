"""Marks of what has been done already, so that nothing acts twice."""

from pbm._home import Home


def is_seen(home: Home, mark: bytes) -> bool:
    return bool(home.db.value("SELECT 1 FROM seen WHERE mark = ?", mark))


def mark_seen(home: Home, mark: bytes) -> None:
    home.db.run("INSERT OR REPLACE INTO seen VALUES (?, ?)", mark, home.now())


def expire(home: Home, before: float, most: int) -> None:
    old = "mark IN (SELECT mark FROM seen WHERE at < ? LIMIT ?)"
    home.db.table("seen").delete_where(old, (before, most))
