"""What SQLite itself can say of a database, and copying one whole."""

import sqlite3
from collections.abc import Iterator

from pbm._store import migrations
from pbm._store.database import Database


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
    if version > migrations.VERSION:
        return "was written by a newer pbm; upgrade pbm first"
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    if version < 1 or not {"users", "matches", "events"} <= tables:
        return "holds a database that is not pbm's"
    sound = connection.execute("PRAGMA integrity_check").fetchone()[0] == "ok"
    return "" if sound else "is damaged"


def wipe_old_pages(db: Database) -> bool:
    """Empty the write-ahead log. False if a reader still holds it."""
    return not db.value("PRAGMA wal_checkpoint(TRUNCATE)")
