"""How the backups are going. `pbm._backups` makes them, and reports here."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import pairwise
from pathlib import Path
from statistics import median_high

from pbm._accounts import users
from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._home import Home
from pbm._mail import mail_log
from pbm._matches import game_time
from pbm._moderation import audit
from pbm._text import DAY, duration

#: An empty file, which can be made even when the database cannot be written.
_FAILED = "backup-failed"
_DAILY = "daily backup"
#: The usual gap between backups is judged by so many of the latest.
_RECENT = 8


@frozen
class Daily:
    made: float | None = None
    #: When the last attempt began, unless it succeeded.
    tried: float | None = None
    failure: str = ""
    #: The last line of a failed command's errors. It may hold a secret, so no mail shows it.
    said: str = ""
    #: A moderator wants one more today.
    asked: bool = False


def daily(home: Home) -> Daily:
    return Daily(**json.loads(home.db.recall(_DAILY, "{}")))


def note_daily(home: Home, status: Daily) -> None:
    with home.db.transaction():
        home.db.remember(_DAILY, json.dumps(asdict(status)))


def ask_for_one(home: Home) -> None:
    """The next tick makes it, since it may take long."""
    if not home.settings.backup.keep:
        raise Refusal("backup.keep is 0 in pbm.toml, which turns the daily backup off.")
    with home.db.transaction():
        note_daily(home, replace(daily(home), asked=True))
        audit.record(home, "backup request")


def note_made(home: Home, target: Path) -> None:
    """For one that a moderator asked for."""
    note_working(home)
    audit.record(home, "backup", str(target.absolute()))


def note_working(home: Home) -> None:
    (home.folder / _FAILED).unlink(missing_ok=True)


def note_failed(home: Home) -> None:
    with suppress(OSError):
        (home.folder / _FAILED).touch(0o600)


def latest(home: Home) -> float | None:
    times = [*audit.latest_times(home, "backup", 1), daily(home).made]
    return max((each for each in times if each and each <= home.now()), default=None)


def trouble(home: Home, *, in_shell: bool = False) -> str:
    """Why backups seem to have stopped, or ""."""
    status = daily(home) if home.settings.backup.keep else Daily()
    if status.failure:
        again = 'It is tried again each hour, or now by "pbm backup" in the shell.'
        said = f"It said: {status.said}" if in_shell else '"pbm doctor" there shows what it said.'
        return f"{status.failure} {again}" + f" {said}" * bool(status.said)
    if (home.folder / _FAILED).exists():
        return 'The last backup failed: run "pbm backup FILE" to see why.'
    if home.settings.backup.keep and not latest(home) and _is_in_use_without_ticks(home):
        return 'No backup has ever been made: run "pbm serve", or "pbm tick" each hour.'
    if (last := latest(home)) and (gap := DAY if status.made else _usual_gap(home)):
        # No job could run while the server was between two machines.
        age = home.now() - max([last, *audit.latest_times(home, "move in", 1)])
        if age > 2 * max(gap, DAY):
            job = '"pbm serve" or "pbm tick"' if status.made else "the job that makes them"
            return f"The last backup was made {duration(home.now() - last)} ago: check {job}."
    return ""


def _is_in_use_without_ticks(home: Home) -> bool:
    """As when `pbm deliver` has taken mail for over a day, and nothing else was set up."""
    first, last_mail = users.everyone(home, most=1), mail_log.last_mail_in(home) or 0
    return game_time.last_tick(home) is None and any(last_mail > u.joined + DAY for u in first)


def _usual_gap(home: Home) -> float:
    """Between the backups that a job of the moderator's makes. 0 if there are not two."""
    times = audit.latest_times(home, "backup", _RECENT)
    return median_high([later - earlier for later, earlier in pairwise(times)] or [0])
