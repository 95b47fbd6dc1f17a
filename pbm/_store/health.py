"""What SQLite itself can say of a database, and wiping what was deleted from one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from pbm._store.database import VERSION, Database

#: In milliseconds. While SQLite waits for a reader, nobody can write.
_READER_WAIT = 2000


def first_damage(connection: sqlite3.Connection) -> str:
    """A quick look. "" if all is sound."""
    verdict: str = connection.execute("PRAGMA quick_check(1)").fetchone()[0]
    return "" if verdict == "ok" else verdict


def faults(db: Database) -> Iterator[str]:
    for fault in db.column("PRAGMA integrity_check"):
        if fault != "ok":
            yield f"The database is damaged: {' '.join(fault.split())}"
    for table, _, parent, _ in db.run("PRAGMA foreign_key_check"):
        yield f"A row of {table} refers to one of {parent} that is missing."


def why_unusable(connection: sqlite3.Connection) -> str:
    """For a file from elsewhere: the end of a sentence on why it cannot be opened, or ""."""
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        return "was written by a newer pbm; upgrade pbm first"
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version < 1 or not {"users", "matches", "events"} <= tables:
        return "holds a database that is not pbm's"
    sound = connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    return "" if sound else "is damaged"


def wipe_old_pages(db: Database) -> bool:
    """Leave no byte of deleted rows in the files. False if a reader still holds the old pages.

    `secure_delete` misses the copies that SQLite leaves when it moves rows between pages, so the
    whole file is written afresh.
    """
    if not _empty_log(db):
        return False
    with _pragma(db, "temp_store", 1):  # in a file with no name, as memory may be short
        db.execute("VACUUM")
    return _empty_log(db)


def _empty_log(db: Database) -> bool:
    with _pragma(db, "busy_timeout", _READER_WAIT):
        return not db.value("PRAGMA wal_checkpoint(TRUNCATE)")


@contextmanager
def _pragma(db: Database, name: str, value: int) -> Iterator[None]:
    before = db.value(f"PRAGMA {name}")
    db.execute(f"PRAGMA {name} = {value}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA {name} = {before}")
