"""A copy of pbm.toml in the database, so that neither a restore nor a lost file opens a club.

Backups leave the machine, and may be restored beside the live server. So the copy has no secret,
no command, and nothing that would read the live server's mailbox or replace its backups.
"""

import json
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import NamedTuple

from pbm._errors import Refusal
from pbm._home import DATABASE, Home, write_privately
from pbm._settings import (
    SECRET_SOURCES,
    SETTINGS,
    ClubSettings,
    as_toml,
    load_settings,
    parse_settings,
)
from pbm._store.database import recall_from
from pbm._text import listed

_KEY = "settings"
_LEFT_OUT = {"relay": SECRET_SOURCES, "imap": SECRET_SOURCES, "backup": ("folder", "command")}
_CLOSED = '[club]\nsignup = "closed"\n'


class Copy(NamedTuple):
    #: Empty for a home that runs on the defaults.
    toml: str
    left_out: list[str]


def keep(home: Home) -> None:
    """A file that is missing or has a mistake leaves the last good copy as it is."""
    try:
        parse_settings(text := (home.folder / SETTINGS).read_text("utf-8-sig"))
    except FileNotFoundError:
        if home.db.recall(_KEY):
            return
        text = ""
    except (Refusal, ValueError):
        return
    given = tomllib.loads(text)
    left_out = [
        f"{section}.{name}"
        for section, names in _LEFT_OUT.items()
        for name in names
        if given.get(section, {}).pop(name, "")
    ]
    if (copy := json.dumps(Copy(as_toml(given), left_out))) != home.db.recall(_KEY):
        with home.db.transaction():
            home.db.remember(_KEY, copy)


def copy_in(folder: Path) -> Copy | None:
    """None for a database that releases up to 1.1 wrote."""
    stored = recall_from(folder / DATABASE, _KEY)
    return Copy(*json.loads(stored)) if stored else None


def put_back(folder: Path) -> str:
    """Write the file again if the home has lost it. Returns what to tell the moderator, or ""."""
    path = folder / SETTINGS
    if path.exists() or not ((copy := copy_in(folder)) and copy.toml):
        return ""
    write_privately(path, copy.toml.encode())
    said = f"{path} was missing, so it is written from the copy in the database."
    if copy.left_out:
        said += f" That copy leaves out {listed(copy.left_out)}, which you must set again."
    if "imap.password" in copy.left_out or "imap.password_file" in copy.left_out:
        said += ' "pbm init" asks for the mailbox\'s password.'
    return said


def close_unknown(folder: Path) -> str:
    """For a new home, whose backup does not say who may join the club or read its games."""
    write_privately(folder / SETTINGS, _CLOSED.encode())
    return (
        "This backup is from an older release, and holds no settings: the club's name, its "
        "moderators, who may join, and its mail and web addresses are missing. For now the club is "
        f'closed. Before you start it, put your own file at {folder / SETTINGS}, or run "pbm init".'
    )


def differences(folder: Path, unpacked: Path) -> str:
    """How the home's own settings for the club differ from a backup's, or ""."""
    if not ((folder / SETTINGS).exists() and (copy := copy_in(unpacked))):
        return ""
    ours, theirs = load_settings(folder).club, parse_settings(copy.toml).club
    names = [each.name for each in fields(ClubSettings)]
    differ = [f"club.{name}" for name in names if getattr(ours, name) != getattr(theirs, name)]
    return bool(differ) * (
        f"{folder / SETTINGS} stays as it is, though the backup differs in {listed(differ)}. To "
        "take the backup's settings, move that file away and then restore."
    )
