"""Backups: one ZIP file with the database and the key. Its checksums show up any damage.

The database has a copy of the settings (`kept_settings.py`). A backup that is made for a move also
carries pbm.toml itself, the files that it names, and parked mail.
"""

import errno
import os
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pbm._backups import kept_settings, scratch
from pbm._errors import Refusal, TryLater
from pbm._home import DATABASE, KEY, Home, sync_folder, write_privately
from pbm._moderation import backups
from pbm._runtime.locks import is_running
from pbm._store import health
from pbm._store.database import require_recent_sqlite

#: In a backup that was made for a move, and in no other.
MOVE = "move.json"

_MEMBERS = {DATABASE, KEY}
_CARRIED = re.compile(r"(?:parked/)?\w[\w .@+-]*")
#: This is the ZIP file's comment, since an older pbm refuses a backup with one more file in it.
_WHILE_RUNNING = b"made while the daemon was running"
#: zipfile meets a damaged file with any of these.
_UNZIP_FAULTS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, NotImplementedError)


def is_backup(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            names = set(archive.namelist())
    except _UNZIP_FAULTS:
        return False
    return names == _MEMBERS or (names >= {*_MEMBERS, MOVE} and all(map(may_carry, names)))


def may_carry(name: str) -> bool:
    """Whether a file of this name would stay inside the home that it is unpacked in."""
    return _CARRIED.fullmatch(name) is not None


def is_for_a_move(unpacked: Path) -> bool:
    return (unpacked / MOVE).exists()


def carried_in(source: Path) -> list[str]:
    with ZipFile(source) as archive:
        return sorted(set(archive.namelist()) - {*_MEMBERS, MOVE})


def was_made_while_running(source: Path) -> bool:
    with ZipFile(source) as archive:
        return archive.comment == _WHILE_RUNNING


def keep_copy(path: Path) -> Path:
    """Copy a small file that is about to be replaced, privately, as it may hold a password."""
    names = (path.with_name(f"{path.name}.old{number or ''}") for number in count())
    copy = next(name for name in names if not name.exists())
    write_privately(copy, path.read_bytes())
    return copy


def write(home: Home, target: Path, carried: Mapping[str, bytes] | None = None) -> None:
    """The whole file appears at once, or any earlier one stays as it was."""
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent} to put the backup in.")
    with suppress(TryLater, sqlite3.DatabaseError):  # one that cannot be written needs saving most
        kept_settings.keep(home)
    with scratch.folder_in(target.parent) as folder:
        copy, draft = folder / DATABASE, folder / "backup"
        with closing(sqlite3.connect(copy)) as connection:
            home.db.conn.backup(connection)  # in one step, so it is one snapshot
            if health.first_damage(connection):
                raise Refusal('The database is damaged, so no backup was made. Run "pbm check".')
        copy.chmod(0o600)
        draft.touch(0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as zip_:
                zip_.write(copy, DATABASE)
                zip_.write(home.folder / KEY, KEY)
                for name, content in (carried or {}).items():
                    zip_.writestr(name, content)
                if is_running(home.folder):
                    zip_.comment = _WHILE_RUNNING
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
        sync_folder(target.parent)


def back_up(home: Home, target: Path) -> None:
    try:
        write(home, target)
    except Exception:
        backups.note_failed(home)
        raise
    backups.note_made(home, target)


@contextmanager
def unpacked(source: Path, within: Path) -> Iterator[Path]:
    """A temporary home that holds the backup, once it has passed every check."""
    require_recent_sqlite()  # an older one could take the file for damaged
    if not is_backup(source):
        raise Refusal(f"{source} is not a pbm backup, or it is damaged. Nothing was changed.")
    with scratch.folder_in(within) as folder:
        try:
            with ZipFile(source) as archive:
                for member in archive.namelist():
                    (folder / member).parent.mkdir(mode=0o700, exist_ok=True)
                    (folder / member).touch(0o600)
                    with archive.open(member) as packed, (folder / member).open("wb") as file:
                        shutil.copyfileobj(packed, file)
            fault = _fault_in(folder)
        except (*_UNZIP_FAULTS, sqlite3.DatabaseError):
            fault = "is damaged"
        except OSError as error:
            if error.errno != errno.EINVAL:  # a seek to before the start of the file
                raise
            fault = "is damaged"
        if fault:
            raise Refusal(f"{source} {fault}. Nothing was changed.")
        yield folder


def _fault_in(folder: Path) -> str:
    with closing(sqlite3.connect(folder / DATABASE)) as connection:
        fault = health.why_unusable(connection)
    return fault or ("" if (folder / KEY).stat().st_size == 32 else "is damaged")
