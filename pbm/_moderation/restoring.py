"""Going back to a backup. It is made ready on the side, and then put in place in one step."""

import secrets
import sqlite3
from pathlib import Path

from pbm._errors import Refusal
from pbm._home import DATABASE, KEY, Home, write_privately
from pbm._matches import clocks
from pbm._matches.match import by_id
from pbm._moderation import audit, backups, mail
from pbm._moderation.reports import Progress
from pbm._moderation.telling import send_board
from pbm._runtime import locks
from pbm._settings import Settings, load_settings
from pbm._text import day
from pbm.boards._registry import find_game

_NOTICE = (
    "The server was restored from a backup, so the latest moves may be lost. The game stands as "
    "shown here. Reply to this mail: replies to earlier ones no longer work."
)
_RUNNING = '"pbm serve" is running in this home. Stop it, restore, and start it again.'


def refuse_if_running(folder: Path) -> None:
    if locks.is_running(folder):
        raise Refusal(_RUNNING)


def restore(folder: Path, unpacked: Path, name: str, progress: Progress) -> Path | None:
    """Put an unpacked backup in place, and say where the state that it replaced is kept."""
    settings = load_settings(folder)
    with Home(unpacked, settings) as restored, locks.Lock(folder / locks.DAEMON) as lock:
        if not lock.take(shared=True):  # held to the end, so that no daemon starts halfway
            raise Refusal(_RUNNING)
        _make_ready(restored, progress)
        kept = _keep(folder, settings, restored) if (folder / DATABASE).exists() else None
        audit.record(restored, "restore", name)
        write_privately(folder / KEY, (unpacked / KEY).read_bytes())
        with Home(folder, settings) as home:
            # Through SQLite and its locks, as `pbm deliver` may have the file open.
            restored.db.connection.backup(home.db.connection)
    return kept


def _make_ready(home: Home, progress: Progress) -> None:
    db = home.db
    with db.transaction():
        db.remember("era", secrets.token_hex(8))
        # Most of it went out long ago, and the rest is about positions that have been overtaken.
        mail.drop_letters(home, "it was still waiting when the backup was made")
        db.run("UPDATE users SET reset_mark = NULL, reset_until = NULL")
        db.run("DELETE FROM state WHERE key IN ('relay trouble', 'ticked')")
        playing = db.column("SELECT id FROM matches WHERE state = 'playing'")
        for match_id in progress(playing, "Writing to the players", len(playing)):
            match = by_id(home, match_id)
            if not find_game(match.game):  # it waits until its plugin is installed again
                continue
            for seat in match.seats:
                if seat.due:  # nobody loses on time for a move that they did send
                    extra = seat.extra
                    clocks.start(match, seat)
                    seat.extra = extra
                    clocks.reset_alarm(match, seat)
            match.save_all()
            send_board(match, match.seats, _NOTICE)


def _keep(folder: Path, settings: Settings, restored: Home) -> Path:
    """Save the present state as a backup or, if it is past that, as the files that it is in."""
    place = folder / f"replaced-{day(restored.now())}-{secrets.token_hex(3)}"
    try:
        with Home(folder, settings) as home:
            backups.write(home, place.with_suffix(".zip"))
            _carry_audit(home, restored)
        return place.with_suffix(".zip")
    except sqlite3.OperationalError:
        raise  # a full disk or a lock is no reason to give up on the database
    except (Refusal, sqlite3.DatabaseError):
        place.mkdir(mode=0o700)
        for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", KEY):
            if (folder / name).exists():
                (folder / name).rename(place / name)
        return place


def _carry_audit(home: Home, restored: Home) -> None:
    """A restore must not be a way to unsay what a moderator did."""
    columns = "at, moderator, action, detail"
    known = set(map(tuple, restored.db.run(f"SELECT {columns} FROM audit")))
    with restored.db.transaction():
        for row in home.db.run(f"SELECT {columns} FROM audit ORDER BY id"):
            if tuple(row) not in known:
                restored.db.insert("audit", **dict(row))
