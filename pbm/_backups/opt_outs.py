"""What a restore must not undo: that somebody has left, moved, withdrawn or been banned, and so on.

This compares two databases of one server, and so goes to their tables directly.
"""

import sqlite3
from contextlib import suppress
from typing import NamedTuple

from pbm._accounts import addresses, applications, bans, users
from pbm._accounts.users import HOUSE, Status
from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation import closing, erasing, renaming
from pbm._reviews import reviews
from pbm._tournaments import entries, running, tournaments

#: Every other column of an account keeps its present value: its settings, and any vacation.
_NOT_COPIED = {"name", "former_names", "status", "reset_mark", "reset_until"}
_ADDRESSES = ("addresses", "former_addresses")
#: Keyed marks of the mailboxes that no invitation or import may write to.
_MARKS = ("uninvitable", "former_mailboxes")


class Wishes(NamedTuple):
    #: The accounts as they are now, of those that the backup has too.
    accounts: dict[int, users.User]
    #: Rows for `banned_mailboxes`: the bans of accounts that are erased, or that the backup lacks.
    bans: list[tuple[bytes, int]]
    #: The rows of the tables in `_ADDRESSES`.
    addresses: dict[str, list[sqlite3.Row]]
    #: The accounts that still have comments in the records.
    authors: set[int]
    blocks: list[sqlite3.Row]
    watching: set[tuple[object, ...]]
    marks: dict[str, list[bytes]]
    #: For each of the backup's unfinished tournaments, the accounts that have withdrawn from it.
    leavers: dict[int, set[int]]


def read(present: Home, restored: Home) -> Wishes:
    """It is all read first, since the present database may prove damaged halfway."""
    db = present.db
    joined = dict(map(tuple, restored.db.all("SELECT id, joined FROM users")))
    everyone = map(users.User, db.all("SELECT * FROM users"))
    # After an earlier restore, or on another server, an id can be somebody else's.
    accounts = {user.id: user for user in everyone if joined.get(user.id) == user.joined}
    banned = [*db.all("SELECT mailbox, user_id FROM banned_mailboxes")] + [
        (bans.mark(present, address), user_id)
        for user_id in db.column("SELECT id FROM users WHERE status = ?", Status.BANNED)
        for address in addresses.own(present, user_id)
        if user_id not in accounts
    ]
    return Wishes(
        accounts,
        # The id of an account that is lost will be given out again, so the house holds its ban.
        [(mark, user_id if user_id in accounts else HOUSE) for mark, user_id in banned],
        {table: db.all(f"SELECT * FROM {table}") for table in _ADDRESSES},
        set(db.column("SELECT DISTINCT author_id FROM events")),
        db.all("SELECT user_id, blocked_id FROM blocks"),
        set(map(tuple, db.all("SELECT game, board, user_id FROM watchers"))),
        {table: db.column(f"SELECT mailbox FROM {table}") for table in _MARKS},
        {
            each.id: entries.leavers(present, each) & accounts.keys()
            for each in tournaments.newest_first(restored)
            if not each.is_over
        },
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
    copied = db.table("users").columns_dict.keys() - _NOT_COPIED
    for now in accounts.values():
        user = users.by_id(restored, now.id)
        vars(user).update({name: getattr(now, name) for name in copied})
        if Status.BANNED in (user.status, now.status) and user.status is not Status.GONE:
            user.status = Status.BANNED if now.status is Status.BANNED else Status.ACTIVE
            applications.forget(restored, user)
        user.save(db)
        _rename(restored, user, now)
    db.conn.executemany("INSERT OR IGNORE INTO banned_mailboxes VALUES (?, ?)", wishes.bans)
    _move_addresses(wishes, restored)
    _withdraw(wishes, restored)
    _close_accounts(wishes, restored)  # last, as resigning their games writes to other players


def _rename(restored: Home, user: users.User, now: users.User) -> None:
    """After an earlier restore, the backup may have somebody else under the new name."""
    other = users.find(restored, now.name)
    if user.name != now.name and (not other or other.id == user.id):
        with suppress(Refusal), restored.db.transaction():  # a game's plugin is missing
            renaming.everywhere(restored, user, now.name)
    former = dict.fromkeys([*user.former_names.split(), *now.former_names.split(), now.name])
    user.former_names = " ".join(name for name in former if name.lower() != user.name.lower())
    user.save(restored.db)
    if now.former_names and not now.formerly:
        renaming.erase_former_names(restored, user)


def _move_addresses(wishes: Wishes, restored: Home) -> None:
    """Whoever has left keeps the backup's for now, so that those are erased."""
    db = restored.db
    staying = {now.id for now in wishes.accounts.values() if now.status is not Status.GONE}
    before = set(db.column("SELECT address FROM addresses"))
    db.conn.executemany("DELETE FROM addresses WHERE user_id = ?", zip(staying))
    for table, rows in wishes.addresses.items():
        kept = (dict(row) for row in rows if row["user_id"] in staying)
        db.table(table).insert_all(kept, ignore=True)
    for address in before.difference(db.column("SELECT address FROM addresses")):
        reviews.forget_reader(restored, address)


def _withdraw(wishes: Wishes, restored: Home) -> None:
    for tournament_id, user_ids in wishes.leavers.items():
        tournament = tournaments.by_id(restored, tournament_id)
        for user_id in user_ids:
            entries.withdraw(restored, tournament, users.by_id(restored, user_id))
            running.go_on_soon(restored, tournament)


def _close_accounts(wishes: Wishes, restored: Home) -> None:
    gone = [now.id for now in wishes.accounts.values() if now.status is Status.GONE]
    erased = set(restored.db.column("SELECT DISTINCT author_id FROM events")) - wishes.authors
    for user in (users.by_id(restored, user_id) for user_id in gone):
        if user.id in erased:
            erasing.erase_soon(restored, user, most_games=None)
        elif user.status is not Status.GONE:
            closing.sign_off(restored, user)
    for now in wishes.accounts.values():
        if now.status is Status.BANNED:
            closing.leave_all_games(restored, users.by_id(restored, now.id))
