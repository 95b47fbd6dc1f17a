"""One home folder, opened: what every part of the server works on."""

import os
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Self

from pbm._errors import Refusal
from pbm._records.cache import PositionCache
from pbm._settings import Settings, load_settings
from pbm._store.database import LOCK_WAIT, Database

DATABASE = "pbm.sqlite3"
KEY = "pbm.key"
#: In a home that has moved. It holds the new home's path, if that is on this machine.
MOVED = "moved-away"


class Home:
    """`_reactions.open_home` makes one that is ready for play."""

    def __init__(
        self,
        folder: Path,
        settings: Settings | None = None,
        *,
        reactions: Sequence[Callable[[Any], None]],
        dead_players: Callable[["Home"], Collection[int]] = lambda _: (),
        lock_wait: float = LOCK_WAIT,
        for_copying: bool = False,
    ) -> None:
        self.folder = folder
        self.settings = settings or load_settings(folder)
        if not for_copying:
            refuse_lost_database(folder, self.settings)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.db = Database(folder / DATABASE, lock_wait)
        # Checked after opening: a move waits for every open connection, so none can slip past it.
        if not for_copying and (folder / MOVED).exists():
            self.db.close()
            place = os.fsdecode((folder / MOVED).read_bytes()) or "another machine"
            raise Refusal(
                f"This server has moved to {place}, so it does nothing here. If the move is "
                f"off, and the server has run nowhere else, delete {folder / MOVED}."
            )
        self._key = _read_key(folder / KEY)
        #: Each is given every Change of a match that has facts, in that change's transaction.
        self.reactions = reactions
        #: Finds the ids of the members whose address is dead. Pairing asks, and knows no mail.
        self.dead_players: Callable[[], Collection[int]] = lambda: dead_players(self)
        self.positions = PositionCache()
        self.now: Callable[[], float] = time.time
        self.dice: Random = SystemRandom()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @property
    def restore_id(self) -> str | None:
        """A random text that each restore from a backup replaces. None before the first.

        Tokens and sessions include it in their signature, so those that were given out before a
        restore stop fitting.
        """
        restore_id: str | None = self.db.recall("era")
        return restore_id

    def new_restore_id(self) -> None:
        self.db.remember("era", secrets.token_hex(8))

    def sign(self, *parts: object) -> bytes:
        """A keyed hash. The key is not in the database, so marks there give away no password."""
        return blake2b(ascii(parts).encode(), key=self._key, digest_size=16).digest()


def write_privately(path: Path, content: bytes, *, replace: bool = True) -> None:
    """Put a whole file on disk, or none of it, readable by its owner only."""
    draft = path.with_name(f".{secrets.token_hex(8)}")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make the names in a folder survive a power cut."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def refuse_lost_database(folder: Path, settings: Settings) -> None:
    """The key is made after the database. A new and empty one would take the players' moves."""
    if (folder / KEY).exists() and not (folder / DATABASE).exists():
        raise Refusal(
            f'{folder / DATABASE} is missing. Put it back, or run "pbm restore FILE" with a '
            f"backup from {settings.backup.path(folder)}. Only to start a new server, delete {KEY}."
        )


def _read_key(path: Path) -> bytes:
    if not path.exists():
        with suppress(FileExistsError):  # another process made it just now
            write_privately(path, secrets.token_bytes(32), replace=False)
    key = path.read_bytes()
    if len(key) != 32:
        raise Refusal(f"{path} is damaged. Restore a backup, or delete it to get a new key.")
    return key
