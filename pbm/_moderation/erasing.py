"""Erasing a person's data, down to the bytes. Their userid and their moves stay in the records."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from pbm._accounts import addresses
from pbm._home import Home
from pbm._mail.inbound.parked import all_parked
from pbm._mail.transport import maildir
from pbm._matches import leaving
from pbm._moderation import accounts, audit

#: The columns of prose in which an address can turn up.
_PROSE = (
    ("mail_log", "what"),
    ("mail_log", "outcome"),
    ("outbox", "text"),
    ("outbox", "error"),
    ("audit", "detail"),
    ("events", "comment"),
)


def erase(home: Home, name: str, former: Sequence[str] = ()) -> bool:
    """Returns False if a reader kept old pages in the write-ahead log, so that it needs a rerun.

    `former` names addresses that the account no longer lists.
    """
    db = home.db
    with db.transaction():
        user = accounts.person(home, name)
        theirs = [*addresses.states(home, user.id), *(former and addresses.tidy(home, former))]
        leaving.sign_off(home, user)
        db.run("UPDATE events SET comment = '', author_id = NULL WHERE author_id = ?", user.id)
        # A shared address stays for as long as the other account does.
        unused = [address for address in theirs if not addresses.owners(home, address)]
        for address in unused:
            _forget(home, address)
        audit.record(home, "user erase", user.name)
    for address in unused:
        _delete_files(home, _mention(address))
    return not db.value("PRAGMA wal_checkpoint(TRUNCATE)")


def _forget(home: Home, address: str) -> None:
    db, mention = home.db, _mention(address)
    leaving.forget_address(home, address)
    db.connection.create_function("blank_out", 1, lambda text: mention.sub("(erased)", text))
    for table, column in _PROSE:
        sql = f"UPDATE {table} SET {column} = blank_out({column}) WHERE instr(lower({column}), ?)"
        db.run(sql, address)


def _delete_files(home: Home, mention: re.Pattern[str]) -> None:
    for parked in all_parked(home):
        if mention.search(f"{parked.sender} {parked.path.read_text('latin-1')}"):
            parked.drop()
    for path in (home.folder / maildir.FOLDER).glob("*/*"):
        # A mail reader may move the file meanwhile.
        with suppress(FileNotFoundError), path.open(encoding="latin-1") as file:
            if any(map(mention.search, takewhile(str.strip, file))):  # in the headers
                path.unlink()


def _mention(address: str) -> re.Pattern[str]:
    """The address, but not a longer one that contains it."""
    return re.compile(rf"(?<![\w.+-]){re.escape(address)}(?!\.?[\w-])", re.IGNORECASE)
