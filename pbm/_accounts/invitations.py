"""Games that wait for people who were asked by address, and mailboxes that want no invitation.

No address is stored here, only a keyed mark of its mailbox: its owner has agreed to nothing.
"""

import json
from collections.abc import Sequence

from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._frozen import frozen
from pbm._home import Home
from pbm._text import DAY
from pbm.boards._registry import name_in

OPEN_DAYS = 30


@frozen
class Invitation:
    id: int
    inviter_id: int
    game_key: str
    #: As they were typed.
    options: Sequence[str]
    #: For the first board mail. It is not sent to anyone who has yet to accept.
    comment: str

    @property
    def game(self) -> str:
        return name_in(self.game_key)


@frozen
class Guest:
    """A seat that waits for whoever answers from a mailbox."""

    id: int
    mailbox: bytes
    invitation: Invitation


def mark(home: Home, address: str) -> bytes:
    return home.sign("invited", mailbox_of(address))


def add(
    home: Home,
    inviter: User,
    game_key: str,
    options: Sequence[str],
    comment: str,
    players: Sequence[User | str],
) -> dict[str, int]:
    """`players` are accounts and addresses, in seat order. Returns each address's guest id."""
    sql = "INSERT INTO invitations VALUES (NULL, ?, ?, ?, ?, ?)"
    number = home.db.run(
        sql, inviter.id, game_key, json.dumps(options), comment, home.now()
    ).lastrowid
    sql, guests = "INSERT INTO invitation_seats VALUES (NULL, ?, ?, ?)", {}
    for player in players:
        if isinstance(player, User):
            home.db.run(sql, number, player.id, None)
        else:
            guests[player] = home.db.run(sql, number, None, mark(home, player)).lastrowid or 0
    return guests


def guest(home: Home, guest_id: int | None) -> Guest | None:
    """None once the seat is taken, or the invitation has lapsed or was called off."""
    row = home.db.one(
        "SELECT seat.id, mailbox, invitation_id, inviter_id, game, options, comment "
        "FROM invitation_seats AS seat JOIN invitations ON invitations.id = invitation_id "
        "WHERE seat.id = ? AND user_id IS NULL AND made > ?",
        *(guest_id, home.now() - OPEN_DAYS * DAY),
    )
    if not row:
        return None
    _, mailbox, number, inviter_id, game, options, comment = row
    return Guest(
        row[0], mailbox, Invitation(number, inviter_id, game, json.loads(options), comment)
    )


def guests_at(home: Home, address: str) -> list[Guest]:
    sql = "SELECT id FROM invitation_seats WHERE mailbox = ? ORDER BY id"
    seats = home.db.column(sql, mark(home, address))
    return [found for seat_id in seats if (found := guest(home, seat_id))]


def games_offered_by(home: Home, user: User) -> list[str]:
    """The game of each invitation that still waits."""
    sql = "SELECT game FROM invitations WHERE inviter_id = ? AND made > ? ORDER BY id"
    return home.db.column(sql, user.id, home.now() - OPEN_DAYS * DAY)


def seat(home: Home, guest: Guest, user: User) -> list[int | None]:
    """Give the guest's seat to this account. Returns every seat's account, or None for a guest."""
    home.db.table("invitation_seats").update(guest.id, {"user_id": user.id, "mailbox": None})
    sql = "SELECT user_id FROM invitation_seats WHERE invitation_id = ? ORDER BY id"
    return home.db.column(sql, guest.invitation.id)


def remove(home: Home, invitation: Invitation) -> None:
    _delete(home, "id = ?", invitation.id)


def forget(home: Home, user: User) -> None:
    """Call off every invitation in which this account has a seat."""
    _delete(home, "id IN (SELECT invitation_id FROM invitation_seats WHERE user_id = ?)", user.id)


def expire(home: Home) -> None:
    _delete(home, "made <= ?", home.now() - OPEN_DAYS * DAY)


def _delete(home: Home, where: str, value: float) -> None:
    home.db.table("invitations").delete_where(where, [value])  # their seats go with them


def refuse_for_good(home: Home, mailbox: bytes) -> None:
    """This outlives any account at the mailbox, or its owner could be written to again."""
    home.db.run("INSERT OR IGNORE INTO uninvitable VALUES (?)", mailbox)


def is_refused(home: Home, address: str) -> bool:
    return is_mark_refused(home, mark(home, address))


def is_mark_refused(home: Home, mailbox: bytes) -> bool:
    return bool(home.db.value("SELECT 1 FROM uninvitable WHERE mailbox = ?", mailbox))
