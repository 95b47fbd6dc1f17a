"""A connection to SQLite, with transactions that wait for other writers.

Tables are written through sqlite-utils, by `db.table(...)`. What runs for every move or for
`pbm status` is plain SQL instead. That library takes a tenth of a second to import, and its insert
or update looks the schema up each time, which costs some forty times as much.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pbm._errors import Refusal, TryLater

if TYPE_CHECKING:
    import sqlite_utils

#: The number of steps in `migrations.py`. It is kept in the file's `user_version`, by which an
#: older pbm knows to refuse it.
VERSION = 16
LOCK_WAIT = 30.0
#: RETURNING and DROP COLUMN came with 3.35.0, and the latter could damage a file until 3.35.5.
OLDEST_SQLITE = (3, 35, 5)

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


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(
            f"pbm needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Upgrade the system's SQLite, or install pbm with a Python "
            "that brings its own. The database has not been touched."
        )


class Database:
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT) -> None:
        """Once it is open, a write waits `lock_wait` seconds for another process's to end."""
        require_recent_sqlite()
        if not path.exists():
            path.touch(0o600)
        self.conn = sqlite3.connect(
            path, timeout=LOCK_WAIT, isolation_level=None, cached_statements=512
        )
        self.conn.row_factory = sqlite3.Row
        #: Called after each commit, so that the daemon's workers need not poll.
        self.on_commit: list[Callable[[], None]] = []
        try:
            self._upgrade(path)
        except BaseException:
            self.close()
            raise
        self.execute(f"PRAGMA busy_timeout = {round(1000 * lock_wait)}")

    def _upgrade(self, path: Path) -> None:
        version = self.value("PRAGMA user_version")
        if version > VERSION:
            raise Refusal(
                f"{path} was written by a newer pbm (database version {version}; this one reads "
                f"up to {VERSION}). Upgrade pbm. The file has not been changed."
            )
        self._use_wal()
        for pragma in _PRAGMAS:
            self.execute(f"PRAGMA {pragma}")
        if version < VERSION:
            from pbm._store import migrations  # which imports sqlite-utils

            with self.transaction():
                migrations.steps.apply(self.utils)
                self.execute(f"PRAGMA user_version = {VERSION}")

    def _use_wal(self) -> None:
        """If two processes do this to a new file together, SQLite fails one without waiting."""
        give_up = time.monotonic() + LOCK_WAIT
        while True:
            try:
                self.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF not in _LOCKED or time.monotonic() > give_up:
                    raise
                time.sleep(0.01)

    def close(self) -> None:
        self.conn.close()

    @cached_property
    def utils(self) -> "sqlite_utils.Database":
        """The same connection, as sqlite-utils has it."""
        import sqlite_utils

        return sqlite_utils.Database(self.conn, execute_plugins=False, recursive_triggers=False)

    def table(self, name: str) -> "sqlite_utils.db.Table":
        return self.utils.table(name)

    def transaction(self) -> AbstractContextManager[None]:
        """All or nothing. Nested, it is a savepoint. A passing fault becomes TryLater."""
        return self._savepoint() if self.conn.in_transaction else self._outermost()

    @contextmanager
    def _outermost(self) -> Iterator[None]:
        try:
            # A deferred one would fail at once beside a second writer.
            with self._begun("IMMEDIATE"):
                yield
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
    def _begun(self, mode: str) -> Iterator[None]:
        self.execute(f"BEGIN {mode}")
        try:
            yield
            self.conn.commit()
        finally:
            self.conn.rollback()

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        """All have one name, so that SQLite compiles these statements only once."""
        self.execute("SAVEPOINT nested")  # of several with one name, the latest is meant
        try:
            yield
        except BaseException:
            if self.conn.in_transaction:  # a full disk may have ended it
                self.execute("ROLLBACK TO nested")
                self.execute("RELEASE nested")
            raise
        self.execute("RELEASE nested")

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Read one consistent state without holding up writers."""
        with self._savepoint() if self.conn.in_transaction else self._begun("DEFERRED"):
            yield

    def execute(
        self, sql: str, values: Sequence[object] | Mapping[str, object] = ()
    ) -> sqlite3.Cursor:
        return self.conn.execute(sql, values)

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        return self.conn.execute(sql, values)

    def all(self, sql: str, *values: object) -> list[sqlite3.Row]:
        return self.conn.execute(sql, values).fetchall()

    def one(self, sql: str, *values: object) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self.conn.execute(sql, values).fetchone()
        return row

    def value(self, sql: str, *values: object) -> Any:
        row = self.conn.execute(sql, values).fetchone()
        return row[0] if row else None

    def count(self, rows: str, *values: object) -> int:
        """`rows` is the query from its FROM on."""
        return int(self.value(f"SELECT count(*) {rows}", *values))

    def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in self.conn.execute(sql, values)]

    def recall(self, key: str, default: Any = None) -> Any:
        """One of the server's own few values, from the table `state`."""
        value = self.value("SELECT value FROM state WHERE key = ?", key)
        return default if value is None else value

    def remember(self, key: str, value: object) -> None:
        self.run("INSERT OR REPLACE INTO state VALUES (?, ?)", key, value)


def recall_from(path: Path, key: str) -> Any:
    """`Database.recall` for a file that is not to be made or converted. None if it is unusable."""
    if not path.exists():
        return None
    try:
        with closing(sqlite3.connect(path, timeout=LOCK_WAIT)) as connection:
            row = connection.execute("SELECT value FROM state WHERE key = ?", [key]).fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise
        return None  # opening it properly will say what is wrong
    return row and row[0]
