"""Whose address is whose, and how far we trust that."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum

from pbm._accounts import bans, former_mailboxes, users
from pbm._accounts.users import Status, User
from pbm._address_syntax import is_address, mailbox_of, with_ascii_domain
from pbm._errors import Refusal
from pbm._home import Home

MAX_ADDRESSES = 5
#: The same for all spellings of a mailbox. It must read as the index `addresses_by_stem` does.
_STEM = (
    "replace(replace(replace(substr({0}, 1, instr(replace({0}, '+', '@'), '@') - 1), '.', ''), "
    "'_', ''), '-', '')"
)


class Trust(StrEnum):
    #: Somebody else named it. It is not yet the player's.
    ASKED = "asked"
    #: A mail claimed to come from it.
    UNCONFIRMED = "unconfirmed"
    #: It has answered a mail of ours.
    CONFIRMED = "confirmed"


def with_trust(home: Home, user_id: int) -> dict[str, Trust]:
    rows = home.db.run("SELECT address, state FROM addresses WHERE user_id = ?", user_id)
    return {address: Trust(state) for address, state in rows}


def own(home: Home, user_id: int) -> list[str]:
    sql = f"SELECT address FROM addresses WHERE user_id = ? AND state <> '{Trust.ASKED}'"
    return home.db.column(sql, user_id)


def is_web_only(home: Home, user_id: int | None) -> bool:
    """Whether the member has no address, or the server no mail. Their clocks wait for no letter."""
    sql = "SELECT 1 FROM addresses WHERE user_id = ?"
    return not (home.settings.has_mail and home.db.value(sql, user_id))


def anyone_has_none(home: Home) -> bool:
    return bool(members_with_none(home, most=1))


def members_with_none(home: Home, most: int = -1) -> list[int]:
    sql = (
        "SELECT id FROM users WHERE status = ? AND id <> ? "
        "AND NOT EXISTS (SELECT 1 FROM addresses WHERE user_id = users.id) LIMIT ?"
    )
    return home.db.column(sql, Status.ACTIVE, users.HOUSE, most)


def confirmed(home: Home, user_id: int) -> list[str]:
    return [
        address for address, trust in with_trust(home, user_id).items() if trust is Trust.CONFIRMED
    ]


def credentials(home: Home, user_id: int) -> tuple[object, ...]:
    """What tokens, sessions and codes sign, so that a new password or address voids them.

    A password's hash never repeats, as its salt is new each time. An address can be changed back,
    so the changes are counted. A restore may undo either, so the restore id is included.
    """
    picked, changes = _chosen_and_changes(home, user_id)
    parts = (users.password_hash_of(home, user_id), picked, home.restore_id)
    return (*parts, changes) if changes else parts  # as release 1.1 signed it


def _chosen_and_changes(home: Home, user_id: int) -> tuple[list[str], int]:
    sql = "SELECT address, stopgap, changes FROM addresses WHERE user_id = ? ORDER BY address"
    rows = home.db.all(sql, user_id)
    picked = [address for address, stopgap, _ in rows if not stopgap]
    return picked, max((row["changes"] for row in rows), default=0)


def chosen(home: Home, user_id: int) -> list[str]:
    """The addresses that the account was last given, whether confirmed or not."""
    return _chosen_and_changes(home, user_id)[0]


def given_up(home: Home, user_id: int) -> list[str]:
    """The confirmed addresses that a change has taken from the account, even if they are back."""
    return home.db.column("SELECT address FROM former_addresses WHERE user_id = ?", user_id)


def owners(home: Home, address: str) -> list[int]:
    sql = "SELECT user_id FROM addresses WHERE address = ? AND state <> ?"
    return home.db.column(sql, address, Trust.ASKED)


def anyone_confirmed(home: Home, joined_by: float) -> bool:
    """Whether any player who had joined by then has a confirmed address."""
    sql = "SELECT 1 FROM users JOIN addresses ON user_id = id WHERE joined <= ? AND state = ?"
    return bool(home.db.value(sql, joined_by, Trust.CONFIRMED))


def mailbox_owners(home: Home, address: str) -> set[int]:
    """The accounts at this address, and at any other spelling of its mailbox."""
    mailbox = mailbox_of(address)
    rows = home.db.run(
        "SELECT address, user_id FROM addresses "
        f"WHERE {_STEM.format('address')} = {_STEM.format('?1')} AND state <> ?2",
        *(mailbox, Trust.ASKED),
    )
    return {owner for spelling, owner in rows if mailbox_of(spelling) == mailbox}


def owners_by_mailbox(home: Home) -> dict[str, set[int]]:
    """`mailbox_owners` for every mailbox at once."""
    found: dict[str, set[int]] = {}
    sql = "SELECT address, user_id FROM addresses WHERE state <> ?"
    for address, owner in home.db.run(sql, Trust.ASKED):
        found.setdefault(mailbox_of(address), set()).add(owner)
    return found


def is_banned(home: Home, address: str, user_id: int = 0) -> bool:
    """Whether a ban stops this account, or a new one, from moving to the mailbox."""
    there = mailbox_owners(home, address)
    return user_id not in there and (
        any(users.by_id(home, owner).status is Status.BANNED for owner in there)
        or bans.is_kept(home, address)
    )


def has_room_for(home: Home, address: str, user_id: int = 0, spare: int = 0) -> bool:
    """Whether that mailbox may have this account, or a new one, beside those that it has."""
    there = mailbox_owners(home, address)
    most = home.settings.limits.accounts_per_address
    return not most or user_id in there or len(there) < most + spare


def owners_like(home: Home, text: str) -> list[int]:
    """The accounts that list an address with this text in it."""
    return home.db.column("SELECT user_id FROM addresses WHERE instr(address, ?)", text.lower())


def is_confirmed(home: Home, address: str) -> bool:
    sql = "SELECT 1 FROM addresses WHERE address = ? AND state = ?"
    return bool(home.db.value(sql, address, Trust.CONFIRMED))


def tidy(home: Home, words: Sequence[str]) -> list[str]:
    """Addresses as people type them: in any case, with commas, brackets or a client's link."""
    text = re.sub(r"[<\[(]mailto:[^>\])]*[>\])]|mailto:|[<>,;]", " ", " ".join(words).lower())
    found = list(dict.fromkeys(with_ascii_domain(word.rstrip(".")) for word in text.split()))
    if any("@" in word and not word.isascii() for word in found):
        raise Refusal(
            'This server cannot write to an address with an accent or the like before "@".'
        )
    if not found or not all(map(is_address, found)):
        raise Refusal("An address looks like name@example.org. (A password has no space in it.)")
    if any(map(home.settings.reaches_us, found)):
        raise Refusal("The server's own address cannot be a player's.")
    if len(found) > MAX_ADDRESSES:
        raise Refusal(f"An account may have {MAX_ADDRESSES} addresses at most.")
    return found


def assign(home: Home, user: User, wanted: Mapping[str, Trust]) -> None:
    """Give the account exactly these addresses."""
    dropped = set(confirmed(home, user.id)).difference(wanted)
    former_mailboxes.keep(home, dropped)
    for address in dropped:
        home.db.run("INSERT OR IGNORE INTO former_addresses VALUES (?, ?)", user.id, address)
    before, changes = _chosen_and_changes(home, user.id)
    if sorted(wanted) != before:
        changes += 1
        user.reset_mark = user.reset_until = None  # the code went to an earlier address
        user.save(home.db)
    home.db.table("addresses").delete_where("user_id = ?", [user.id])
    _add(home, user, wanted, stopgap=False, changes=changes)


def forget(home: Home, user: User) -> list[str]:
    """Leave the account with no address. Returns every confirmed one that it has ever had."""
    assign(home, user, {})
    sql = "DELETE FROM former_addresses WHERE user_id = ? RETURNING address"
    return home.db.column(sql, user.id)


def release(home: Home, user: User) -> None:
    """As `forget`, for an account whose owner stays under another: no mailbox counts as left."""
    for table in ("addresses", "former_addresses"):
        home.db.table(table).delete_where("user_id = ?", [user.id])


def keep_as_stopgap(home: Home, user: User, kept: Mapping[str, Trust]) -> None:
    """Add addresses that last only until one of the others is confirmed."""
    _add(home, user, kept, stopgap=True)


def _add(home: Home, user: User, more: Mapping[str, Trust], **columns: int) -> None:
    home.db.table("addresses").insert_all(
        {"user_id": user.id, "address": address, "state": trust, **columns}
        for address, trust in more.items()
    )


def confirm(home: Home, address: str, user_id: int) -> bool:
    """Note a reply from `address` to a mail that we sent there, for that account or for none.

    It never confirms another account's claim: anyone can name a stranger's address.
    """
    if not user_id and len(owners(home, address)) > 1:
        return False
    if (trust := with_trust(home, user_id).get(address)) is Trust.CONFIRMED:
        return False
    if trust is Trust.ASKED and (
        is_banned(home, address, user_id) or not has_room_for(home, address, user_id)
    ):
        return False
    changed = home.db.run(
        "UPDATE addresses SET state = ?3 WHERE address = ?1 AND state <> ?3 "
        "AND (user_id = ?2 OR ?2 = 0 AND state = ?4)",
        *(address, user_id, Trust.CONFIRMED, Trust.UNCONFIRMED),
    )
    sql = "SELECT 1 FROM addresses WHERE user_id = ? AND state <> ? AND NOT stopgap"
    if changed.rowcount and home.db.value(sql, user_id, Trust.ASKED):
        home.db.table("addresses").delete_where("user_id = ? AND stopgap", [user_id])
    return changed.rowcount > 0
