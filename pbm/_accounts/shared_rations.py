"""A player's rations, which all the accounts of one mailbox draw on together."""

from pbm._accounts import addresses, rations
from pbm._accounts.addresses import Trust
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home


def payers(home: Home, user: User) -> set[str]:
    """The names under which this player's doings are counted."""
    # Anyone can claim an address, so only those who have confirmed it share its true count.
    return {f"user {user.id}"} | {
        f"{trust} {mailbox_of(address)}"
        for address, trust in addresses.states(home, user.id).items()
        if trust is not Trust.ASKED
    }


def allow(home: Home, user: User, kind: str, most: int, period: float, more: int = 1) -> bool:
    """Take from the ration of the account and of each of its mailboxes, or from none."""
    keys = [f"{kind} {payer}" for payer in payers(home, user)]
    return not any(rations.is_spent(home, key, most) for key in keys) and all(
        rations.allow(home, key, most, period, more) for key in keys
    )
