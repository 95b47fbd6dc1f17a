"""The one request that an address gets when somebody else names it."""

from pbm._accounts import invitations, limits
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice


def ask(home: Home, address: str, user: User) -> bool:
    """Write to the address, unless it was asked lately or said stop. False if that must wait."""
    if limits.ADDRESS_CONFIRMATIONS.is_spent(home, address) or invitations.is_refused(
        home, address
    ):
        return True
    mailbox = mailbox_of(address)
    asked_too_often = limits.MAILBOX_CONFIRMATIONS.is_spent(home, mailbox)
    if asked_too_often or limits.ALL_CONFIRMATIONS.is_spent(home):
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
    limits.ADDRESS_CONFIRMATIONS.take(home, address)
    limits.MAILBOX_CONFIRMATIONS.take(home, mailbox)
    limits.ALL_CONFIRMATIONS.take(home)
    return True


def note_undelivered(home: Home, address: str) -> None:
    """A letter did not reach the address. If that was the request, it may be made again."""
    limits.ADDRESS_CONFIRMATIONS.clear(home, address)
