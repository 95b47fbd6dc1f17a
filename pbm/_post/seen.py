"""Marks of what has been done already, so that nothing acts twice."""

from pbm._server import Server


def is_seen(server: Server, mark: bytes) -> bool:
    return bool(server.db.value("SELECT 1 FROM seen WHERE mark = ?", mark))


def mark_seen(server: Server, mark: bytes) -> None:
    server.db.run("INSERT OR REPLACE INTO seen VALUES (?, ?)", mark, server.now())
