"""The folder that a site is written to, with a ledger of which files in it are ours."""

import hashlib
import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from pbm._errors import Refusal

LEDGER = ".pbm-site"
_DRAFT = f"{LEDGER}-draft"


class Folder:
    def __init__(self, root: Path, ledger: sqlite3.Connection) -> None:
        self._root, self._ledger = root, ledger
        self._draft = root / _DRAFT
        self.written = self.unchanged = self.removed = 0

    def keep(self, names: Collection[str], source: object) -> bool:
        """Keep these files as they are, if all were written from that source."""
        mark = _mark(source).digest()
        if any(self._known_mark(name) != mark for name in names):
            return False
        for name in names:
            self._want(name)
            self.unchanged += 1
        return True

    def write(self, name: str, content: Iterable[str], source: object = None) -> None:
        """Bring one file up to date. `source`, if given, holds all that the content depends on."""
        known, mark = self._known_mark(name), _mark(source)
        with self._draft.open("wb") as file:
            for piece in map(str.encode, content):
                file.write(piece)
                if source is None:
                    mark.update(piece)
        if mark.digest() == known:
            self.unchanged += 1
        else:
            # The file is listed before writing and its hash noted after, so the next build mends a
            # crash.
            self._note(name, b"")
            path = self._root / name
            path.parent.mkdir(exist_ok=True)
            self._draft.replace(path)
            self._note(name, mark.digest())
            self.written += 1
        self._want(name)

    def _known_mark(self, name: str) -> bytes | None:
        if not (path := self._root / name).exists():
            return None
        old = self._ledger.execute("SELECT mark FROM files WHERE name = ?", [name]).fetchone()
        if not old:
            raise Refusal(f"{path} was not written by pbm. Move it, or choose another folder.")
        return bytes(old[0])

    def _want(self, name: str) -> None:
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


def _mark(source: object) -> "hashlib._Hash":
    return hashlib.sha256(ascii(source).encode())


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
            (root / _DRAFT).unlink(missing_ok=True)
