"""How the backups are going. `pbm._backups` makes them, and reports here."""

from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from statistics import median_high

from pbm._home import Home
from pbm._moderation import audit
from pbm._text import DAY, duration

#: An empty file, which can be made even when the database cannot be written.
_FAILED = "backup-failed"
#: The usual gap between backups is judged by so many of the latest.
_RECENT = 8


def note_made(home: Home, target: Path) -> None:
    (home.folder / _FAILED).unlink(missing_ok=True)
    audit.record(home, "backup", str(target.absolute()))


def note_failed(home: Home) -> None:
    with suppress(OSError):
        (home.folder / _FAILED).touch(0o600)


def latest(home: Home) -> float | None:
    return max(audit.latest_times(home, "backup", 1), default=None)


def trouble(home: Home) -> str:
    """Why backups seem to have stopped, or "". One is overdue after twice the usual gap."""
    if (home.folder / _FAILED).exists():
        return 'The last backup failed: run "pbm backup FILE" to see why.'
    times = audit.latest_times(home, "backup", _RECENT)
    if gaps := [later - earlier for later, earlier in pairwise(times)]:
        # No job could run while the server was between two machines.
        age = home.now() - max([times[0], *audit.latest_times(home, "move in", 1)])
        if age > 2 * max(median_high(gaps), DAY):
            ago = duration(home.now() - times[0])
            return f"The last backup was made {ago} ago: check the job that makes them."
    return ""
