"""Counts that expire, for rations and streaks. A period starts with its first count."""

from pbm._server import Server


def count(server: Server, key: str) -> int:
    sql = "SELECT count FROM counters WHERE key = ? AND until > ?"
    return server.db.value(sql, _stored(server, key), server.now()) or 0


def add(server: Server, key: str, period: float, more: int = 1) -> int:
    """Count more, and return the new total."""
    total, now = count(server, key) + more, server.now()
    key = _stored(server, key)
    if total == more:
        server.db.run("INSERT OR REPLACE INTO counters VALUES (?, ?, ?)", key, more, now + period)
    else:
        server.db.run("UPDATE counters SET count = ? WHERE key = ?", total, key)
    return total


def clear(server: Server, key: str) -> None:
    server.db.run("DELETE FROM counters WHERE key = ?", _stored(server, key))


def allow(server: Server, key: str, most: int, period: float, more: int = 1) -> bool:
    """Take from a ration, if any is left or the settings lift every rate cap."""
    if not server.settings.limits.mails_per_hour:
        return True
    return count(server, key) < most and bool(add(server, key, period, more))


def _stored(server: Server, key: str) -> str:
    """A counter may outlive an account, so it must not spell out an address."""
    return server.sign(key).hex() if "@" in key else key
