"""How far a folder of the mailbox has been read. It is kept in the database."""

import json
from dataclasses import asdict, dataclass, field

from pbm._settings import ImapSettings
from pbm._store.database import Database


@dataclass
class Place:
    #: The UIDVALIDITY under which the UIDs below mean something; 0 before the folder exists.
    validity: int = 0
    #: Every mail before this one is in a list below, is dealt with, or is to be left alone.
    next_uid: int = 1
    #: Still to be offered to the server.
    waiting: list[int] = field(default_factory=list)
    #: Committed, and still to be put away.
    handled: list[int] = field(default_factory=list)
    #: Mail before this one was there at set-up, and is taken only with a token or a password.
    first_new_uid: int = 0


class Bookmark:
    """Another host, user or folder in the settings has another bookmark, and so a new set-up."""

    def __init__(self, db: Database, settings: ImapSettings, *, junk: bool) -> None:
        folder = f"junk {settings.junk_folder}" if junk else f"folder {settings.folder}"
        self._db = db
        self._key = f"mailbox {settings.host.lower()} {settings.user.lower()} {folder}"

    def load(self) -> Place | None:
        """None before set-up."""
        stored = self._db.recall(self._key)
        return Place(**json.loads(stored)) if stored else None

    def save(self, place: Place) -> None:
        stored = json.dumps(asdict(place))
        if stored != self._db.recall(self._key):
            with self._db.transaction():
                self._db.remember(self._key, stored)

    def set_up(self, validity: int, prints: dict[int, bytes], recent: list[int]) -> Place:
        """Begin after the mail that is there now, whose fingerprints these are.

        The `recent` ones among it are looked at all the same, since they may be moves.
        """
        first = max(prints, default=0) + 1
        place = Place(validity, first, sorted(prints.keys() & recent), first_new_uid=first)
        with self._db.transaction():
            self._db.remember(f"old {self._key}", b"".join(prints.values()))
            self.save(place)
        return place

    def renumber(self, validity: int, prints: dict[int, bytes]) -> Place:
        """The UIDs have changed: offer all that came after set-up. Seen-marks stop any repeats.

        Arrival dates would not do: they are coarse, and moving a mailbox may reset them.
        """
        stored = self._db.recall(f"old {self._key}", b"")
        old = {stored[at : at + 8] for at in range(0, len(stored), 8)}
        waiting = sorted(uid for uid, fingerprint in prints.items() if fingerprint not in old)
        place = Place(validity, max(prints, default=0) + 1, waiting)
        self.save(place)
        return place
