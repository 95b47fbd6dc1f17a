"""What a restore must not undo: that somebody has left, or has said what mail they want.

This compares two databases of one server, and so goes to their tables directly.
"""

import sqlite3
from typing import NamedTuple

from pbm._accounts import addresses, bans, users
from pbm._accounts.users import Status
from pbm._home import Home
from pbm._moderation import closing, erasing

_PREFERENCES = ("mail", "mail_before", "broadcasts", "challenges")
#: Keyed marks of the mailboxes that no invitation or import may write to.
_MARKS = ("uninvitable", "former_mailboxes")


class Wishes(NamedTuple):
    #: The accounts as they are now, of those that the backup has too.
    accounts: dict[int, users.User]
    #: Those of them whose ban outlived their account.
    banned: set[int]
    #: The accounts that still have comments in the records.
    authors: set[int]
    blocks: list[sqlite3.Row]
    watching: set[tuple[object, ...]]
    marks: dict[str, list[bytes]]


def read(present: Home, restored: Home) -> Wishes:
    """It is all read first, since the present database may prove damaged halfway."""
    db = present.db
    joined = dict(map(tuple, restored.db.all("SELECT id, joined FROM users")))
    everyone = map(users.User, db.all("SELECT * FROM users"))
    # After an earlier restore, or on another server, an id can be somebody else's.
    accounts = {user.id: user for user in everyone if joined.get(user.id) == user.joined}
    gone = (user.id for user in accounts.values() if user.status is Status.GONE)
    return Wishes(
        accounts,
        {n for n in gone if any(bans.is_kept(present, a) for a in addresses.own(restored, n))},
        set(db.column("SELECT DISTINCT author_id FROM events")),
        db.all("SELECT user_id, blocked_id FROM blocks"),
        set(map(tuple, db.all("SELECT game, board, user_id FROM watchers"))),
        {table: db.column(f"SELECT mailbox FROM {table}") for table in _MARKS},
    )


def carry_over(wishes: Wishes, restored: Home) -> None:
    db, accounts = restored.db, wishes.accounts
    for table, marks in wishes.marks.items():
        db.conn.executemany(f"INSERT OR IGNORE INTO {table} (mailbox) VALUES (?)", zip(marks))
    for pair in wishes.blocks:
        if accounts.keys() >= {*pair}:
            db.run("INSERT OR IGNORE INTO blocks (user_id, blocked_id) VALUES (?, ?)", *pair)
    for row in db.all("SELECT game, board, user_id FROM watchers"):
        if row["user_id"] in accounts and tuple(row) not in wishes.watching:
            db.run("DELETE FROM watchers WHERE game = ? AND board = ? AND user_id = ?", *row)
    for now in accounts.values():
        user = users.by_id(restored, now.id)
        vars(user).update({name: getattr(now, name) for name in _PREFERENCES})
        user.save(db)
    _close_accounts(wishes, restored)  # last, as resigning their games writes to other players


def _close_accounts(wishes: Wishes, restored: Home) -> None:
    gone = [now.id for now in wishes.accounts.values() if now.status is Status.GONE]
    erased = set(restored.db.column("SELECT DISTINCT author_id FROM events")) - wishes.authors
    for user in (users.by_id(restored, user_id) for user_id in gone):
        if user.id in wishes.banned:
            user.status = Status.BANNED
        if user.id in erased:
            erasing.erase_soon(restored, user, most_games=None)
        elif user.status is not Status.GONE:
            closing.sign_off(restored, user)
