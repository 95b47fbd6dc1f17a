"""A planned move to another machine: packing and closing the old home, and filling the new."""

import json
import os
import shutil
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from pbm._backups import files
from pbm._errors import Refusal
from pbm._home import KEY, MOVED, Home, sync_folder, write_privately
from pbm._mail import mail_log
from pbm._mail.inbound.parked import all_parked
from pbm._matches import match, queries
from pbm._moderation import audit
from pbm._runtime import locks
from pbm._settings import SETTINGS, Settings, load_settings, quoted

WAIT_SECONDS = 20


def pack(home: Home, target: Path) -> None:
    """Write the file, and close the home for good. If the file fails, the home stays open."""
    with locks.Lock(home.folder / locks.DAEMON) as lock:
        if not lock.take(shared=True):
            raise Refusal(
                '"pbm serve" is running in this home. Stop it first, with '
                '"systemctl disable --now pbm" if it is a service.'
            )
        write_privately(home.folder / MOVED, b"")
        try:
            _wait_until_alone(home)
            files.write(home, target, dict(_belongings(home)))
        except BaseException:
            (home.folder / MOVED).unlink()
            raise
    audit.record(home, "move out", str(target.absolute()))


def close_for(folder: Path, target: Path) -> None:
    """Close a home for good, so that it can be copied to `target` on this machine."""
    write_privately(folder / MOVED, bytes(target))
    try:
        with Home(folder, reactions=(), for_copying=True) as home:
            _wait_until_alone(home)
    except BaseException:
        (folder / MOVED).unlink()
        raise


def copy_home(folder: Path, target: Path) -> None:
    """`target`, which is absent or empty, gets all of it or nothing."""
    draft = target.with_name(f".{target.name}-unfinished")
    if draft.exists():
        shutil.rmtree(draft)
    shutil.copytree(folder, draft, symlinks=True, ignore=shutil.ignore_patterns(locks.SOCKET))
    (draft / MOVED).unlink(missing_ok=True)
    if (draft / SETTINGS).exists():
        named = _named_files(load_settings(folder)).items()
        carried = {
            given: str(path.resolve().relative_to(folder.resolve()))
            for given, path in named
            if path.resolve().is_relative_to(folder.resolve())
        }
        toml = _with_new_paths((draft / SETTINGS).read_text("utf-8"), carried, target)
        write_privately(draft / SETTINGS, toml.encode())
    for path in draft.iterdir():
        if path.is_file():
            with path.open("rb") as file:
                os.fsync(file.fileno())
    draft.rename(target)
    sync_folder(target.parent)


def _wait_until_alone(home: Home) -> None:
    """A `pbm deliver` that began before the home was closed may yet take a mail, or send one.

    SQLite grants this lock only when no other connection has the database open.
    """
    home.db.execute(f"PRAGMA busy_timeout = {round(1000 * WAIT_SECONDS)}")
    home.db.execute("PRAGMA locking_mode = EXCLUSIVE")
    try:
        home.db.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise Refusal("Another program has the database open. Let it end, and try again.") from None
    finally:
        home.db.execute("PRAGMA locking_mode = NORMAL")
        home.db.conn.rollback()


def _belongings(home: Home) -> Iterator[tuple[str, bytes]]:
    folder = home.folder
    # By the names that the settings give them, which the new machine must rewrite.
    carried = {
        given: path.name
        for given, path in _named_files(home.settings).items()
        if _travels(folder, path)
    }
    yield files.MOVE, json.dumps({"files": carried}).encode()
    names = [SETTINGS] if (folder / SETTINGS).exists() else []
    for mail in all_parked(home):
        names += (f"parked/{mail.name}{ending}" for ending in (".eml", ".json"))
    for name in [*names, *carried.values()]:
        yield name, (folder / name).read_bytes()


def _named_files(settings: Settings) -> dict[str, Path]:
    logins = (settings.relay, settings.imap)
    names = (
        name for each in logins for name in (each.password_file, each.token_file, each.ca_file)
    )
    return {name: Path(name).expanduser() for name in names if name}


def _travels(folder: Path, path: Path) -> bool:
    return path.is_file() and path.parent.samefile(folder) and files.may_carry(path.name)


def left_behind(home: Home) -> list[str]:
    """What the settings rely on, and the file does not hold."""
    settings = home.settings
    paths = [path for path in _named_files(settings).values() if not _travels(home.folder, path)]
    commands = [
        f"what {section}.{name} runs"
        for section, login in (("relay", settings.relay), ("imap", settings.imap))
        for name in ("password_command", "token_command")
        if getattr(login, name)
    ]
    if settings.backup.command:
        commands.append("what backup.command runs")
    return [*map(str, paths), *commands]


def has_gone_further(home: Home, packed: Home) -> bool:
    """Whether `home` is the same server, and has taken mail or moves that the backup lacks."""
    if (home.folder / KEY).read_bytes() != (packed.folder / KEY).read_bytes():
        return False
    if (mail_log.last_mail_in(home) or 0) > (mail_log.last_mail_in(packed) or 0):
        return True
    for match_id in queries.all_ids(home):
        ours, theirs = _history(home, match_id), _history(packed, match_id)
        if theirs[: len(ours)] != ours:
            return True
    return False


def _history(home: Home, match_id: int) -> list[tuple[str, str]]:
    """Without the comments, which an erasure may have changed."""
    found = match.find(home, match_id)
    return [(event.side, event.text) for event in found.true_events()] if found else []


def bring_in(folder: Path, source: Path, unpacked: Path) -> list[Path]:
    """Put the settings, their files and parked mail in place. Says what was set aside for them."""
    if not files.is_for_a_move(unpacked):
        return []
    carried: dict[str, str] = json.loads((unpacked / files.MOVE).read_bytes())["files"]
    aside = []
    for name in files.carried_in(source):
        content, path = (unpacked / name).read_bytes(), folder / name
        if name == SETTINGS:
            content = _with_new_paths(content.decode(), carried, folder).encode()
        if path.exists() and path.read_bytes() != content:
            aside.append(files.keep_copy(path))
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_privately(path, content)
    return aside


def _with_new_paths(toml: str, carried: dict[str, str], folder: Path) -> str:
    """The text is edited, so that the volunteer's comments stay."""
    for given, name in carried.items():
        for written in (quoted(given), f"'{given}'"):
            toml = toml.replace(written, quoted(str(folder.absolute() / name)))
    return toml
