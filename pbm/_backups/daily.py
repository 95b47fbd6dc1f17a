"""The server's own backup, once a day, and the command that takes it off the machine."""

import logging
import os
import re
import signal
import sqlite3
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from threading import Event
from typing import IO

from pbm._accounts import users
from pbm._accounts.users import HOUSE
from pbm._backups import files
from pbm._errors import Refusal
from pbm._home import Home
from pbm._matches import queries
from pbm._moderation import backups, problems
from pbm._moderation.backups import Daily
from pbm._runtime import locks
from pbm._text import HOUR, day, duration, plain

log = logging.getLogger("pbm")

COMMAND_SECONDS = HOUR
#: Of one day's backups, the first and the latest are kept: so many in all.
MOST_A_DAY = 5
#: Under an hour, so that each hourly `pbm tick` tries again.
_RETRY_SECONDS = 50 * 60
_POLL_SECONDS = 0.05
#: What a shell takes for quoted or escaped text, and a `{}` outside it.
_SHELL_PARTS = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|\{\}""", re.DOTALL)
_ERROR_BYTES_KEPT = 2000
_SHELL_STATUSES = {126: "cannot be run", 127: "was not found"}


class _NotSent(Refusal):
    def __init__(self, what: str, said: str) -> None:
        super().__init__(f"The daily backup has not left this machine: backup.command {what}.")
        self.said = said


def folder(home: Home) -> Path:
    return home.settings.backup.path(home.folder)


def kept(home: Home) -> list[Path]:
    """This server's daily backups, the nearest to today first: the clock may have jumped ahead."""
    return [each[n] for each in _by_day(home).values() for n in sorted(each, reverse=True)]


def _by_day(home: Home) -> dict[date, dict[int, Path]]:
    """The nearest day first, each with its backups by their number."""
    days: dict[date, dict[int, Path]] = {}
    for path in folder(home).glob("pbm-*.zip"):
        if found := re.fullmatch(rf"pbm-(.{{10}})-{_mark(home)}(?:-(\d+))?\.zip", path.name):
            with suppress(ValueError):
                days.setdefault(date.fromisoformat(found[1]), {})[int(found[2] or 1)] = path
    today = date.fromisoformat(day(home.now()))
    return {each: days[each] for each in sorted(days, key=lambda each: abs(each - today))}


def _mark(home: Home) -> str:
    """In each name, so that servers that share a folder keep apart."""
    return home.sign("backup").hex()[:6]


def _target(home: Home, *, again: bool) -> Path:
    """Today's latest, or with `again` a new one: it may be asked for just after a mistake."""
    today = day(home.now())
    number = max(_by_day(home).get(date.fromisoformat(today), {}), default=0) + again
    return folder(home) / f"pbm-{today}-{_mark(home)}{f'-{number}' * (number > 1)}.zip"


def run_if_due(home: Home, stopping: Event) -> None:
    """A failure is noted for the moderators, and tried again within the hour."""
    if not (home.settings.backup.keep and _is_due(home)):
        return
    with locks.Lock(home.folder / locks.BACKUP) as lock:
        if lock.take() and _is_due(home):
            try:
                _run(home, stopping, again=backups.daily(home).asked)
            except Refusal as error:
                log.error("%s", error)


def run_now(home: Home) -> Path:
    """For a moderator who has mended something. Today's first backup stays."""
    if not home.settings.backup.keep:
        raise Refusal("backup.keep is 0, which turns the daily backup off. Name a file.")
    with locks.Lock(home.folder / locks.BACKUP) as lock:
        if not lock.take():
            raise Refusal("The daily backup or its command is running. Try again when it ends.")
        try:
            return _run(home, Event(), again=True)
        except _NotSent as error:
            raise Refusal(f"{error}" + f" It said: {error.said}" * bool(error.said)) from None


def _is_due(home: Home) -> bool:
    status = backups.daily(home)
    if status.asked:
        return True
    if status.tried is not None:
        # With no failure noted, it was killed. Its retry notes one first, and so cannot loop.
        return not status.failure or abs(home.now() - status.tried) >= _RETRY_SECONDS
    # A backup from before the set-up would be the day's only one, and would hold nothing.
    return not _is_made(home, status) and (users.last_id(home) != HOUSE or queries.count(home) > 0)


def _is_made(home: Home, status: Daily) -> bool:
    return status.made is not None and day(status.made) == day(home.now())


def _run(home: Home, stopping: Event, *, again: bool) -> Path:
    status, target = backups.daily(home), _target(home, again=again)
    if status.tried and not status.failure:
        status = replace(status, failure="The daily backup was cut short.")
    # Noted first, so that a backup that kills the server is not begun again at each restart.
    backups.note_daily(home, status := replace(status, tried=home.now(), asked=False))
    try:
        _make(home, target)
        if again or not _is_made(home, status):
            backups.note_daily(home, status := replace(status, made=home.now()))
        if home.settings.backup.command and not _hand_over(home, target, stopping):
            backups.note_daily(home, replace(status, tried=0))  # due as soon as the server is back
            return target
    except Refusal as error:
        said = error.said if isinstance(error, _NotSent) else ""
        backups.note_daily(home, replace(status, failure=str(error), said=said))
        raise
    backups.note_daily(home, Daily(made=status.made))
    return target


def _make(home: Home, target: Path) -> None:
    try:
        if target.exists():  # after a restore, it may hold more than the database
            return
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _prune(home)  # frees room first, if backup.keep has been lowered
        if problems.too_full_for_a_copy(home, target.parent):
            raise Refusal(f"The disk of {target.parent} has too little room.")
        files.write(home, target)
        _prune(home)
    except (Refusal, OSError, sqlite3.DatabaseError) as error:
        raise Refusal(f"The daily backup failed. {str(error).rstrip('.')}.") from error
    backups.note_working(home)


def _prune(home: Home) -> None:
    for age, backups_of_day in enumerate(_by_day(home).values()):
        numbers = sorted(backups_of_day)
        for number in numbers[1 : 1 - MOST_A_DAY] if age < home.settings.backup.keep else numbers:
            backups_of_day[number].unlink()


def _hand_over(home: Home, target: Path, stopping: Event) -> bool:
    """Run the command. False if it was ended because the server is stopping."""
    script = _SHELL_PARTS.sub(_with_path, home.settings.backup.command)
    give_up = time.monotonic() + COMMAND_SECONDS
    with (
        tempfile.TemporaryFile(dir=home.folder) as errors,
        subprocess.Popen(
            ["/bin/sh", "-c", script, "backup.command", target],
            cwd=home.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,  # so that a whole pipeline can be ended
        ) as process,
    ):
        try:
            while process.poll() is None:
                if stopping.wait(_POLL_SECONDS):
                    return False
                if time.monotonic() > give_up:
                    raise _NotSent(f"was ended after {duration(COMMAND_SECONDS)}", _logged(errors))
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        said = _logged(errors)
    if status := process.returncode:
        meaning = _SHELL_STATUSES.get(status)
        cause = f", since a program that it names {meaning}" if meaning else ""
        raise _NotSent(f"ended with status {status}{cause}", said)
    return True


def _logged(errors: IO[bytes]) -> str:
    """Log the end of what the command wrote there, and return its last line."""
    errors.seek(max(0, errors.seek(0, os.SEEK_END) - _ERROR_BYTES_KEPT))
    lines = list(filter(None, map(plain, errors.read().decode(errors="replace").splitlines())))
    for line in lines:
        log.warning("backup.command said: %s", line)
    return lines[-1] if lines else ""


def _with_path(part: re.Match[str]) -> str:
    """The path is the shell's first argument, and so one word and never code, in any quotes."""
    word = {"'": "'\"$1\"'", '"': "${1}"}.get(part[0][0], '"$1"')
    return part[0].replace("{}", word)
