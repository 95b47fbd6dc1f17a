"""The bans of erased accounts. Their addresses are gone, so a keyed mark stands for each mailbox.

Any other ban is read from its account. `addresses.is_banned` asks about both.
"""

from collections.abc import Iterable

from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home


def keep(home: Home, user: User, addresses: Iterable[str]) -> None:
    rows = ({"mailbox": mark(home, address), "user_id": user.id} for address in addresses)
    home.db.table("banned_mailboxes").insert_all(rows, ignore=True)


def is_kept(home: Home, address: str) -> bool:
    sql = "SELECT 1 FROM banned_mailboxes WHERE mailbox = ?"
    return bool(home.db.value(sql, mark(home, address)))


def lift(home: Home, user: User) -> bool:
    """False if there was none."""
    return home.db.run("DELETE FROM banned_mailboxes WHERE user_id = ?", user.id).rowcount > 0


def mark(home: Home, address: str) -> bytes:
    return home.sign("banned", mailbox_of(address))
