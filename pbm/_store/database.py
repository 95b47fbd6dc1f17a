"""Opening the database, and the few ways in which the server uses it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pbm._errors import Refusal, TryLater

if TYPE_CHECKING:
    import sqlite_utils

#: Version N of the database is the first N of these. Never edit one that has been released.
MIGRATIONS = ("1-first.sql",)

_PRAGMAS = (
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",  # sent mail and erased addresses must not linger in free pages
    "temp_store = MEMORY",  # or each mail's savepoints would spill into a temporary file
)
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_PASSING = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_CORRUPT,
)


class Locked(TryLater):
    """Another process is writing."""


class Database:
    def __init__(self, path: Path) -> None:
        if not path.exists():
            path.touch(0o600)
        self.connection = sqlite3.connect(
            path, timeout=30, isolation_level=None, cached_statements=512
        )
        self.connection.row_factory = sqlite3.Row
        #: Called after each commit, so that the daemon's workers need not poll.
        self.on_commit: list[Callable[[], None]] = []
        try:
            self._migrate(path)
        except BaseException:
            self.close()
            raise

    @cached_property
    def _utils(self) -> "sqlite_utils.Database":
        import sqlite_utils  # a tenth of the time of `deliver`, which seldom needs it

        return sqlite_utils.Database(
            self.connection, execute_plugins=False, recursive_triggers=False
        )

    def _migrate(self, path: Path) -> None:
        version = self.value("PRAGMA user_version")
        if version > len(MIGRATIONS):
            raise Refusal(
                f"{path} was written by a newer pbm (database version {version}; this one reads "
                f"up to {len(MIGRATIONS)}). Upgrade pbm. The file has not been changed."
            )
        if self.value("PRAGMA journal_mode") != "wal":
            self._utils.enable_wal()
        for pragma in _PRAGMAS:
            self.run(f"PRAGMA {pragma}")
        if version == len(MIGRATIONS):
            return
        with self.transaction():
            # Asked again under the lock: another process may have got here first.
            for name in MIGRATIONS[self.value("PRAGMA user_version") :]:
                self._utils.executescript((files("pbm._store") / name).read_text("utf-8"))
            self.run(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def close(self) -> None:
        self.connection.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. Nested, it is a savepoint. A passing fault becomes TryLater."""
        if self.connection.in_transaction:
            with self._savepoint():
                yield
            return
        try:
            # A deferred transaction would fail at once beside a second writer.
            self.connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _LOCKED:
                raise Locked("The database is locked by another process.") from error
            if code in _PASSING:
                raise TryLater(f"The database cannot be written: {error}.") from error
            raise
        for listener in self.on_commit:
            listener()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        """Like `atomic()`, whose random names would have to be compiled anew for every mail."""
        self.connection.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            if self.connection.in_transaction:  # a full disk ends the whole transaction
                self.connection.execute("ROLLBACK TO part")
            raise
        finally:
            if self.connection.in_transaction:
                self.connection.execute("RELEASE part")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read one consistent state without holding up writers."""
        with self._utils.atomic():
            yield

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.connection.execute(sql, values)

    def all(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self.run(sql, *values).fetchall()

    def one(self, sql: str, *values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.run(sql, *values).fetchone()
        return row

    def value(self, sql: str, *values: object) -> Any:
        row = self.one(sql, *values)
        return row[0] if row else None

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.run(sql, *values)]

    def insert(self, table: str, **columns: object) -> int:
        marks = ", ".join("?" * len(columns))
        sql = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})"
        return self.run(sql, *columns.values()).lastrowid or 0

    def update(self, table: str, row_id: int, **columns: object) -> None:
        changes = ", ".join(f"{name} = ?" for name in columns)
        self.run(f"UPDATE {table} SET {changes} WHERE id = ?", *columns.values(), row_id)

    def recall(self, key: str, default: Any = None) -> Any:
        """One of the server's own few values, from the table `state`."""
        value = self.value("SELECT value FROM state WHERE key = ?", key)
        return default if value is None else value

    def remember(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, value)


class Stored:
    """A row as an object. Subclasses name their table and annotate its columns."""

    table: str
    id: int

    def __init__(self, row: sqlite3.Row) -> None:
        self._saved = dict(zip(row.keys(), row, strict=True))
        vars(self).update(self._saved)

    def save(self, db: Database) -> None:
        """Write only what changed, which spares the indexes on the rest."""
        now = vars(self)
        if changed := {name: now[name] for name, old in self._saved.items() if now[name] != old}:
            db.update(self.table, self.id, **changed)
            self._saved.update(changed)
