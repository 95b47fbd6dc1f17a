"""Counts that expire, for rations and streaks. A period starts with its first count."""

from pbm._home import Home


def count(home: Home, key: str) -> int:
    sql = "SELECT count FROM counters WHERE key = ? AND until > ?"
    return home.db.value(sql, _stored(home, key), home.now()) or 0


def add(home: Home, key: str, period: float, more: int = 1) -> int:
    """Count more, and return the new total."""
    total, now = count(home, key) + more, home.now()
    key = _stored(home, key)
    if total == more:
        home.db.run("INSERT OR REPLACE INTO counters VALUES (?, ?, ?)", key, more, now + period)
    else:
        home.db.run("UPDATE counters SET count = ? WHERE key = ?", total, key)
    return total


def clear(home: Home, key: str) -> None:
    home.db.run("DELETE FROM counters WHERE key = ?", _stored(home, key))


def allow(home: Home, key: str, most: int, period: float, more: int = 1) -> bool:
    """Take from a ration, if any is left or the settings lift every rate cap."""
    if not home.settings.limits.mails_per_hour:
        return True
    return count(home, key) < most and bool(add(home, key, period, more))


def _stored(home: Home, key: str) -> str:
    """A counter may outlive an account, so it must not spell out an address."""
    return home.sign(key).hex() if "@" in key else key
