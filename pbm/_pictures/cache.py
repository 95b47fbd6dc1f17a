"""The pictures that were drawn last, in a temporary file.

In a burst of moves the answers leave first, and each opponent's letter hundreds of pictures later.
That is too many to keep in memory.
"""

import sqlite3
from contextlib import suppress

MOST_KEPT = 2000
#: A picture that could not be drawn is tried again after so many others.
FAILURE_KEPT = 16


class PictureCache:
    """Empty bytes stand for a picture that could not be drawn. With no room on disk it forgets."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", isolation_level=None)  # SQLite deletes a file with no name
        self._db.executescript(
            """
            PRAGMA cache_size = -256;
            CREATE TABLE pictures (number INTEGER PRIMARY KEY, name TEXT UNIQUE, png BLOB);
            """
        )

    def find(self, name: str) -> bytes | None:
        with suppress(sqlite3.Error):
            for (png,) in self._db.execute("SELECT png FROM pictures WHERE name = ?", [name]):
                return bytes(png)
        return None

    def keep(self, name: str, png: bytes) -> None:
        with suppress(sqlite3.Error):
            new = self._db.execute("INSERT INTO pictures VALUES (NULL, ?, ?)", [name, png])
            self._db.execute(
                "DELETE FROM pictures WHERE number <= :new - :most"
                " OR number = :new - :failure AND length(png) = 0",
                {"new": new.lastrowid, "most": MOST_KEPT, "failure": FAILURE_KEPT},
            )

    def close(self) -> None:
        self._db.close()
