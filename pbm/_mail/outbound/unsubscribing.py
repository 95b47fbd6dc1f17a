"""Which mail a letter lets its reader stop, and the code in its List-Unsubscribe header.

The code can do nothing but stop that mail, so it works from any address and does not expire.
"""

import hmac
import struct
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple
from urllib.parse import quote

from pbm._accounts import addresses, invitations, users
from pbm._accounts.users import User
from pbm._home import Home
from pbm._mail.format.tags import UNSUBSCRIBE
from pbm._prompts.kinds import Announcement, Broadcast, Notice, Prompt, WatchedBoard

#: The account's id, the kind, and the mark of the mailbox.
_SIGNED = struct.Struct(">IB16s")
_SIGNATURE_BYTES = 11


class MailKind(IntEnum):
    """Sent letters hold these numbers, so they cannot change."""

    ALL = 0
    #: With invitations to tournaments.
    BROADCASTS = 1
    WATCHED = 2
    #: What others can have sent to a mailbox by naming its address.
    INVITATIONS = 3
    #: A moderator's, and with them all that BROADCASTS stands for.
    ANNOUNCEMENTS = 4

    @property
    def prompt(self) -> Prompt:
        """For a letter that has no other."""
        return {
            MailKind.ANNOUNCEMENTS: Announcement,
            MailKind.BROADCASTS: Broadcast,
            MailKind.WATCHED: WatchedBoard,
        }.get(self, Notice)()

    @property
    def topic(self) -> str:
        """Under which wishes about it are kept in order. A preference's is its name."""
        named = {MailKind.ALL: "mail", MailKind.ANNOUNCEMENTS: "broadcasts"}
        return named.get(self, self.name.lower())

    @property
    def words(self) -> str:
        return {
            MailKind.ALL: "all your mail from this server",
            MailKind.BROADCASTS: "broadcasts and invitations to tournaments",
            MailKind.WATCHED: "the mail about boards that you watch",
            MailKind.INVITATIONS: "invitations to your address",
            MailKind.ANNOUNCEMENTS: "announcements, broadcasts and invitations to tournaments",
        }[self]


class Unsubscription(NamedTuple):
    #: None for INVITATIONS.
    user: User | None
    kind: MailKind
    mailbox: bytes


def code(home: Home, user: User | None, kind: MailKind, address: str) -> str:
    user_id = user.id if user and kind is not MailKind.INVITATIONS else 0
    signed = _SIGNED.pack(user_id, kind, invitations.mark(home, address))
    return (signed + _signature(home, signed)).hex()


def header(home: Home, user: User | None, kind: MailKind, address: str) -> str:
    """RFC 8058 allows one click only over https."""
    signed, url = code(home, user, kind, address), home.settings.web.url
    ways = [f"<mailto:{quote(home.settings.address, '@')}?subject={UNSUBSCRIBE}%20{signed}>"]
    if url.startswith("https:"):
        ways.append(f"<{url}/unsubscribe/{signed}>")
    return ", ".join(ways)


def read(home: Home, code: str) -> Unsubscription | None:
    """None if the code is not ours, or its mailbox is no longer the account's."""
    packed = b""
    with suppress(ValueError):
        packed = bytes.fromhex(code)
    signed, signature = packed[: _SIGNED.size], packed[_SIGNED.size :]
    if not hmac.compare_digest(signature, _signature(home, signed)):
        return None
    user_id, kind, mailbox = _SIGNED.unpack(signed)
    if not user_id:
        return Unsubscription(None, MailKind.INVITATIONS, mailbox)
    if all(invitations.mark(home, own) != mailbox for own in addresses.own(home, user_id)):
        return None
    return Unsubscription(users.by_id(home, user_id), MailKind(kind), mailbox)


def _signature(home: Home, signed: bytes) -> bytes:
    return home.sign("unsubscribe", signed)[:_SIGNATURE_BYTES]
