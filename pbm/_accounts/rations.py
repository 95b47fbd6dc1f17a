"""Counts that expire, for rations and streaks. A period starts with its first count."""

from typing import NamedTuple

from pbm._home import Home

# One that begins in the future was counted while the system's clock was ahead.
_CURRENT = "+until > ?2 AND began < ?2 + 60"


class Ration(NamedTuple):
    key: str
    most: float
    period: float
    #: What to say when it is spent.
    reason: str


def count(home: Home, key: str) -> int:
    sql = f"SELECT count FROM counters WHERE key = ?1 AND {_CURRENT}"
    return home.db.value(sql, _stored(home, key), home.now()) or 0


def total(home: Home, prefix: str) -> int:
    """The sum of the counts whose keys start with this."""
    sql = f"SELECT total(count) FROM counters WHERE key >= ?1 AND key < ?1 || '~' AND {_CURRENT}"
    return int(home.db.value(sql, prefix, home.now()))


def add(home: Home, key: str, period: float, more: int = 1) -> int:
    """Count more, and return the new total."""
    reached, now = count(home, key) + more, home.now()
    key = _stored(home, key)
    if reached == more:
        sql = "INSERT OR REPLACE INTO counters VALUES (?, ?, ?, ?)"
        home.db.run(sql, key, more, now + period, now)
    else:
        home.db.run("UPDATE counters SET count = ? WHERE key = ?", reached, key)
    return reached


def clear(home: Home, key: str) -> None:
    home.db.run("DELETE FROM counters WHERE key = ?", _stored(home, key))


def allow(home: Home, key: str, most: float, period: float, more: int = 1) -> bool:
    """Take from a ration, if any is left or the settings lift every rate cap."""
    if not home.settings.limits.mails_per_hour:
        return True
    return not is_spent(home, key, most) and bool(add(home, key, period, more))


def is_spent(home: Home, key: str, most: float) -> bool:
    """Whether `allow` would say no."""
    return bool(home.settings.limits.mails_per_hour) and count(home, key) >= most


def expire(home: Home, most: int) -> None:
    old = "key IN (SELECT key FROM counters WHERE until < ? LIMIT ?)"
    home.db.table("counters").delete_where(old, (home.now(), most))


def _stored(home: Home, key: str) -> str:
    """A counter may outlive an account, so it must not spell out an address."""
    return home.sign(key).hex() if "@" in key else key
