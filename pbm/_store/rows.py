"""Rows as objects, and pages of them."""

import sqlite3
from sys import intern

from pbm._frozen import frozen
from pbm._store.database import Database


class Stored:
    """A row as an object. Subclasses name their table and annotate its columns."""

    table: str
    id: int

    def __init__(self, row: sqlite3.Row) -> None:
        # Python finds an attribute quickly only under an interned name.
        stored = dict(zip(map(intern, row.keys()), row, strict=True))
        self.__dict__ = stored.copy()
        self._saved = stored

    def save(self, db: Database) -> None:
        """Write only what changed, which spares the indexes on the rest."""
        now = vars(self)
        if changed := {name: now[name] for name, old in self._saved.items() if now[name] != old}:
            columns = ", ".join(f"{name} = ?" for name in changed)
            db.run(f"UPDATE {self.table} SET {columns} WHERE id = ?", *changed.values(), self.id)
            self._saved.update(changed)


@frozen
class Page:
    size: int
    number: int = 1

    @property
    def limit(self) -> int:
        """One row more than fits is fetched, to learn whether another page follows."""
        return self.size + 1

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size
