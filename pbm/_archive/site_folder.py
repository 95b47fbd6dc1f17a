"""The folder that a site is written to, with a ledger of which files in it are ours."""

import hashlib
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pbm._errors import Refusal

LEDGER = ".pbm-site"


class Folder:
    def __init__(self, root: Path, ledger: sqlite3.Connection) -> None:
        self._root, self._ledger = root, ledger
        self.written = self.unchanged = self.removed = 0

    def write(self, name: str, content: Callable[[], Iterable[str]], source: object = None) -> None:
        """Bring one file up to date.

        If `source` holds all that the content depends on, an unchanged file is not even made.
        """
        path, draft = self._root / name, self._root / f"{LEDGER}-draft"
        old = self._ledger.execute("SELECT mark FROM files WHERE name = ?", [name]).fetchone()
        if not old and path.exists():
            raise Refusal(f"{path} was not written by pbm. Move it, or choose another folder.")
        known = old[0] if old and path.exists() else None
        mark = hashlib.sha256(ascii(source).encode())
        if source is None or mark.digest() != known:
            with draft.open("w", encoding="utf-8", newline="\n") as file:
                for piece in content():
                    file.write(piece)
                    if source is None:
                        mark.update(piece.encode())
        if mark.digest() == known:
            self.unchanged += 1
        else:
            # Claimed first and marked last, so that a build cut short is mended by the next.
            self._note(name, b"")
            path.parent.mkdir(exist_ok=True)
            draft.replace(path)
            self._note(name, mark.digest())
            self.written += 1
        self._ledger.execute("INSERT OR IGNORE INTO wanted VALUES (?)", [name])

    def _note(self, name: str, mark: bytes) -> None:
        self._ledger.execute("INSERT OR REPLACE INTO files VALUES (?, ?)", [name, mark])

    def remove_stale(self) -> None:
        """Delete what an earlier build wrote and this one did not."""
        stale = "FROM files WHERE name NOT IN wanted"
        for (name,) in self._ledger.execute(f"SELECT name {stale}"):
            path = self._root / name
            if path.parent.resolve().is_relative_to(self._root.resolve()):
                path.unlink(missing_ok=True)
                self.removed += 1
                with suppress(OSError):  # not empty
                    path.parent.rmdir()
        self._ledger.execute(f"DELETE {stale}")


@contextmanager
def site_folder(root: Path) -> Iterator[Folder]:
    root.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(root / LEDGER, timeout=0, isolation_level=None)) as ledger:
        try:
            ledger.executescript(
                """
                PRAGMA locking_mode = EXCLUSIVE;
                PRAGMA synchronous = OFF;
                BEGIN EXCLUSIVE;
                CREATE TABLE IF NOT EXISTS files (name TEXT PRIMARY KEY, mark BLOB) WITHOUT ROWID;
                CREATE TEMP TABLE wanted (name TEXT PRIMARY KEY) WITHOUT ROWID;
                COMMIT;
                """
            )
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal(f'Another "pbm site" is writing to {root}.') from None
            raise Refusal(f"{root / LEDGER} cannot be used: {error}.") from None
        try:
            yield Folder(root, ledger)
        finally:
            (root / f"{LEDGER}-draft").unlink(missing_ok=True)
