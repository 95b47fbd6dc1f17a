"""Going back to a backup. It is made ready on the side, and then put in place in one step."""

import secrets
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from pbm._accounts import users
from pbm._backups import files, kept_settings, moving, opt_outs
from pbm._errors import Refusal
from pbm._home import DATABASE, KEY, MOVED, Home, write_privately
from pbm._mail import flow
from pbm._mail.outbound import broadcasts, outbox, restores
from pbm._matches import game_time, queries
from pbm._matches.actors import Moderator
from pbm._matches.match import by_id
from pbm._matches.perform import perform
from pbm._matches.upkeep import RestartTurn
from pbm._moderation import audit, closing, erasing
from pbm._moderation.reports import Progress
from pbm._reactions import open_home
from pbm._runtime import locks
from pbm._settings import SETTINGS, Settings, load_settings, parse_settings
from pbm._text import day

T = TypeVar("T")

_RUNNING = '"pbm serve" is running in this home. Stop it, restore, and start it again.'


class Restored(NamedTuple):
    #: Where the things that it replaced are.
    kept: list[Path]
    #: Whether the present database could say who has left, or stopped their mail, since the backup.
    knows_wishes: bool
    #: What the moderator must know about pbm.toml, or "".
    about_settings: str


def refuse_if_running(folder: Path) -> None:
    if locks.is_running(folder):
        raise Refusal(_RUNNING)


def restore(
    folder: Path, source: Path, unpacked: Path, progress: Progress, *, as_a_move: bool = False
) -> Restored:
    """Put an unpacked backup in place."""
    wanted, is_new = None, not (folder / DATABASE).exists()
    settings = load_settings(unpacked if (unpacked / SETTINGS).exists() else folder)
    has_file = any((each / SETTINGS).exists() for each in (folder, unpacked))
    copy = None if has_file else kept_settings.copy_in(unpacked)
    if copy:
        settings = parse_settings(copy.toml)
    with open_home(unpacked, settings) as restored, locks.Lock(folder / locks.DAEMON) as lock:
        if not lock.take(shared=True):  # held to the end, so that no daemon starts halfway
            raise Refusal(_RUNNING)
        if as_a_move:
            _refuse_to_go_back(folder, restored)
            # A relay fault on the old machine says nothing of this one.
            flow.report_relay(restored, None)
            game_time.interrupt(restored)  # however short the move was, none of it is charged
        else:
            wanted = _ask_present(folder, restored, opt_outs.read)
            _make_ready(restored, wanted, progress)
        said = ""
        if not (has_file or copy):  # before the database, so that no club is ever there without
            said = kept_settings.close_unknown(folder) if is_new else kept_settings.put_back(folder)
        kept = [_keep(folder, settings, restored)] if (folder / DATABASE).exists() else []
        audit.record(restored, "move in" if as_a_move else "restore", str(source.absolute()))
        kept += moving.bring_in(folder, source, unpacked)
        write_privately(folder / KEY, (unpacked / KEY).read_bytes())
        with _opened(folder, settings) as home:
            # Through SQLite and its locks, as `pbm deliver` may have the file open.
            restored.db.conn.backup(home.db.conn)
        (folder / MOVED).unlink(missing_ok=True)
        if copy and (said := kept_settings.put_back(folder)):
            said += " Start the server only if this club runs nowhere else, or both will send mail."
    return Restored(kept, wanted is not None, said)


def _opened(folder: Path, settings: Settings) -> Home:
    """Open a home for copying only, even one that has moved away or has lost its database."""
    return Home(folder, settings, reactions=(), for_copying=True)


def _ask_present(folder: Path, restored: Home, question: Callable[[Home, Home], T]) -> T | None:
    """None if the home has no database, or a damaged one, whose files `_keep` will save."""
    if not (folder / DATABASE).exists():
        return None
    try:
        with _opened(folder, restored.settings) as home:
            return question(home, restored)
    except sqlite3.OperationalError:
        raise
    except (Refusal, sqlite3.DatabaseError):
        return None


def _refuse_to_go_back(folder: Path, restored: Home) -> None:
    """Players are not told of a move to another machine, so it must lose none of their play."""
    if _ask_present(folder, restored, moving.has_gone_further):
        raise Refusal(
            f"The server in {folder} has taken mail or moves that this file lacks, and a move "
            "would undo them in silence. Nothing was changed. To go back to the file all the "
            "same, leave out --moving: the players are then told."
        )


def _make_ready(home: Home, wanted: opt_outs.Wishes | None, progress: Progress) -> None:
    with home.db.transaction():
        restores.note(home)
        # Most of it went out long ago, and the rest is about positions that have been overtaken.
        outbox.drop(home, "it was still waiting when the backup was made")
        broadcasts.drop_all(home)
        users.void_reset_codes(home)
        flow.report_relay(home, None)
        game_time.forget_last_tick(home)
        if wanted:
            opt_outs.carry_over(wanted, home)
        playing = queries.ids_in_play(home)
        for match_id in progress(playing, "Writing to the players", len(playing)):
            match = by_id(home, match_id)
            if match.has_its_game:  # or it waits until its plugin is installed again
                perform(match, Moderator(), RestartTurn())
    erasing.finish(home, at_once=closing.to_erase(home))


def _keep(folder: Path, settings: Settings, restored: Home) -> Path:
    """Save the present state as a backup or, if it is too damaged for one, as its files."""
    place = folder / f"replaced-{day(restored.now())}-{secrets.token_hex(3)}"
    try:
        with _opened(folder, settings) as home:
            files.write(home, place.with_suffix(".zip"))
            audit.carry_over(home, restored)
        return place.with_suffix(".zip")
    except sqlite3.OperationalError:
        raise  # a full disk or a lock is no reason to give up on the database
    except (Refusal, sqlite3.DatabaseError):
        place.mkdir(mode=0o700)
        for name in (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", KEY):
            if (folder / name).exists():
                (folder / name).rename(place / name)
        return place
