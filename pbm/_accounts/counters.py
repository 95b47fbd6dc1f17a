"""Counts that expire, and limits on them. A period starts with its first count.

`whose` says which count is meant: ids, addresses or words, or nothing for the whole server's.
A `User` stands for the account and each of its mailboxes, so that more accounts gain nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from pbm._accounts import addresses
from pbm._accounts.addresses import Trust
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._settings import Settings

# A count that begins in the future is ignored: it was made while the system's clock was ahead.
_CURRENT = "+until > ?2 AND began < ?2 + 60"


@dataclass
class Counter:
    #: The start of its stored keys, so a new name starts every count again.
    name: str
    period: float = field(kw_only=True)

    def count(self, home: Home, *whose: object) -> int:
        return max(_count(home, key) for key in self._keys(home, whose))

    def total(self, home: Home) -> int:
        """The sum of everyone's counts, except those that are kept by address."""
        sql = "SELECT total(count) FROM counters WHERE key BETWEEN ?1 AND ?1 || '~' AND "
        return int(home.db.value(sql + _CURRENT, f"{self.name} ", home.now()))

    def add(self, home: Home, *whose: object, amount: int = 1) -> int:
        """Count more, even past a limit, and return the new count."""
        counts, now = {key: _count(home, key) for key in self._keys(home, whose)}, home.now()
        for key, before in counts.items():
            if before:
                home.db.run("UPDATE counters SET count = ? WHERE key = ?", before + amount, key)
            else:
                sql = "INSERT OR REPLACE INTO counters VALUES (?, ?, ?, ?)"
                home.db.run(sql, key, amount, now + self.period, now)
        return max(counts.values()) + amount

    def clear(self, home: Home, *whose: object) -> None:
        for key in self._keys(home, whose):
            home.db.run("DELETE FROM counters WHERE key = ?", key)

    def _keys(self, home: Home, whose: tuple[object, ...]) -> list[str]:
        match whose:
            case [User() as user]:
                keys = [f"{self.name} {payer}" for payer in payers(home, user)]
            case _:
                keys = [" ".join(map(str, (self.name, *whose)))]
        # A count may outlive an account, so it must not spell out an address.
        return [home.sign(key).hex() if "@" in key else key for key in keys]


@dataclass
class Limit(Counter):
    size: int | Callable[[Settings], int]
    #: Whether the setting `limits.mails_per_hour = 0` lifts it.
    liftable: bool = True

    def most(self, home: Home) -> int:
        return self.size(home.settings) if callable(self.size) else self.size

    def is_spent(self, home: Home, *whose: object, extra: int = 0) -> bool:
        return not self._is_lifted(home) and self.count(home, *whose) >= self.most(home) + extra

    def take(self, home: Home, *whose: object, amount: int = 1) -> bool:
        """Count it if any room is left, and return whether there was."""
        if self.is_spent(home, *whose):
            return False
        if not self._is_lifted(home):
            self.add(home, *whose, amount=amount)
        return True

    def _is_lifted(self, home: Home) -> bool:
        return self.liftable and not home.settings.limits.mails_per_hour


def payers(home: Home, user: User) -> set[str]:
    """The names under which this player's doings are counted."""
    # Anyone can claim an address, so only those who have confirmed it share its true count.
    return {f"user {user.id}"} | {
        f"{trust} {mailbox_of(address)}"
        for address, trust in addresses.with_trust(home, user.id).items()
        if trust is not Trust.ASKED
    }


def expire(home: Home, most: int) -> None:
    old = "key IN (SELECT key FROM counters WHERE until < ? LIMIT ?)"
    home.db.table("counters").delete_where(old, (home.now(), most))


def _count(home: Home, key: str) -> int:
    sql = f"SELECT count FROM counters WHERE key = ?1 AND {_CURRENT}"
    return home.db.value(sql, key, home.now()) or 0
