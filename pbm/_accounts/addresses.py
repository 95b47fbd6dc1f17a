"""Whose address is whose, and how far we trust that.

An address is *asked* when somebody else named it, *unconfirmed* when a mail claimed to come from
it, and *confirmed* once it has answered a mail of ours. An asked address is not yet the player's.
"""

import re
from collections.abc import Sequence

from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.format.address import is_address

MAX_ADDRESSES = 5


def states(home: Home, user_id: int) -> dict[str, str]:
    return dict(home.db.run("SELECT address, state FROM addresses WHERE user_id = ?", user_id))


def own(home: Home, user_id: int) -> list[str]:
    return [address for address, state in states(home, user_id).items() if state != "asked"]


def owners(home: Home, address: str) -> list[int]:
    sql = "SELECT user_id FROM addresses WHERE address = ? AND state <> 'asked'"
    return home.db.column(sql, address)


def is_confirmed(home: Home, address: str) -> bool:
    sql = "SELECT 1 FROM addresses WHERE address = ? AND state = 'confirmed'"
    return bool(home.db.value(sql, address))


def tidy(home: Home, words: Sequence[str]) -> list[str]:
    """Addresses as people type them: in any case, with commas, brackets or a client's link."""
    text = re.sub(r"[<\[(]mailto:[^>\])]*[>\])]|mailto:|[<>,;]", " ", " ".join(words).lower())
    found = list(dict.fromkeys(word.rstrip(".") for word in text.split()))
    if not found or not all(map(is_address, found)):
        raise Refusal("An address looks like name@example.org. (A password has no space in it.)")
    if any(map(home.settings.is_own, found)):
        raise Refusal("The server's own address cannot be a player's.")
    if len(found) > MAX_ADDRESSES:
        raise Refusal(f"An account may have {MAX_ADDRESSES} addresses at most.")
    return found


def assign(home: Home, user: User, wanted: dict[str, str]) -> None:
    """Give the account exactly these addresses, each in its given state."""
    home.db.run("DELETE FROM addresses WHERE user_id = ?", user.id)
    for address, state in wanted.items():
        home.db.insert("addresses", user_id=user.id, address=address, state=state)


def confirm(home: Home, address: str, user_id: int) -> bool:
    """Note a reply from `address` to a mail that we sent there, for that account or for none.

    It never confirms another account's claim: anyone can name a stranger's address.
    """
    changed = home.db.run(
        "UPDATE addresses SET state = 'confirmed' WHERE address = ?1 AND state <> 'confirmed' "
        "AND (user_id = ?2 OR ?2 = 0 AND state = 'unconfirmed')",
        address,
        user_id,
    )
    sql = "SELECT 1 FROM addresses WHERE user_id = ? AND state <> 'asked' AND NOT stopgap"
    if changed.rowcount and home.db.value(sql, user_id):
        home.db.run("DELETE FROM addresses WHERE user_id = ? AND stopgap", user_id)
    return changed.rowcount > 0
