"""The one request that an address gets when somebody else names it."""

from pbm._accounts import invitations, rations
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, HOUR

DAYS_BETWEEN = 30
#: Under all of a mailbox's spellings.
MOST_FOR_A_MAILBOX = 3


def ask(home: Home, address: str, user: User) -> bool:
    """Write to the address, unless it was asked lately or said stop. False if that must wait."""
    its_own, its_mailboxes = _keys(address)
    if rations.is_spent(home, its_own, 1) or invitations.is_refused(home, address):
        return True
    limits = [
        (its_own, 1, DAYS_BETWEEN * DAY),
        (its_mailboxes, MOST_FOR_A_MAILBOX, DAYS_BETWEEN * DAY),
        ("confirmation requests", home.settings.limits.strangers_per_hour, HOUR),
    ]
    if any(rations.is_spent(home, key, most) for key, most, _ in limits):
        return False
    draft = notice(
        "Please confirm your address",
        f'Somebody asked this game server to send the mail of the player "{user.name}" to this '
        "address.",
        "If that was you, reply to this mail: any words will do. If not, do nothing, and you will "
        "hear no more from us.",
    )
    if not letters.send(home, address, draft, user):
        return False
    for limit in limits:
        rations.allow(home, *limit)
    return True


def note_undelivered(home: Home, address: str) -> None:
    """A letter did not reach the address. If that was the request, it may be made again."""
    rations.clear(home, _keys(address)[0])


def _keys(address: str) -> tuple[str, str]:
    return f"asked {address}", f"asked mailbox {mailbox_of(address)}"
