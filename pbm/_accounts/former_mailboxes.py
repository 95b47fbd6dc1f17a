"""Keyed marks of the mailboxes that accounts have had, so that an old list brings nobody back.

A mark does not say whose it was, and nothing but `pbm user import` asks about it.
"""

from collections.abc import Iterable

from pbm._accounts.invitations import mark
from pbm._home import Home


def keep(home: Home, addresses: Iterable[str]) -> None:
    for address in addresses:
        home.db.run("INSERT OR IGNORE INTO former_mailboxes VALUES (?)", mark(home, address))


def includes(home: Home, address: str) -> bool:
    sql = "SELECT 1 FROM former_mailboxes WHERE mailbox = ?"
    return bool(home.db.value(sql, mark(home, address)))
