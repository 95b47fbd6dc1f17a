"""What needs a moderator's attention, a sentence each. `pbm status` and `pbm doctor` show these."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from pbm._accounts import addresses, users
from pbm._home import DATABASE, Home
from pbm._mail import flow, mail_log
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import bounces, outbox
from pbm._matches import clocks, game_time, queries
from pbm._moderation import backups, moderators
from pbm._runtime.locks import is_running
from pbm._text import DAY, HOUR, counted, duration, listed
from pbm._tournaments import faults
from pbm.boards._registry import (
    game_name,
    load_errors,
    name_in,
    stored_game,
    why_missing,
)

_MEGABYTE = 2**20
_SPARE_ROOM = 20 * _MEGABYTE
_MOST_NAMED = 10
_FAILING = "failing chores"
#: Three, as two uncounted ticks can come from the system's clock jumping ahead and back.
_UNCOUNTED_TICKS = 3


class Problem(NamedTuple):
    """A page shows only the fact, since it has forms in place of the commands."""

    fact: str
    #: A command that shows more.
    see: str = ""
    #: Sentences on the commands that mend it.
    advice: str = ""

    @property
    def text(self) -> str:
        """For the shell, and for mail."""
        fact = f'{self.fact.removesuffix(".")}: see "{self.see}".' if self.see else self.fact
        return f"{fact} {self.advice}".strip()


def unwritable(folder: Path) -> str:
    """Why nothing can be stored there, or "". Only a real write meets quotas as well."""
    try:
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            for _ in range(2):  # the first may be cut short without an error
                file.write(bytes(_MEGABYTE // 16))
            os.fsync(file.fileno())
    except OSError as error:
        return f"{folder} cannot be written, so no mail is taken: {error.strerror}."
    return ""


def too_full_for_a_copy(home: Home, folder: Path) -> bool:
    """A copy of the database needs twice its size for a moment, and mail must still find room."""
    size: int = home.db.value("PRAGMA page_count") * home.db.value("PRAGMA page_size")
    return shutil.disk_usage(folder).free < _SPARE_ROOM + 2 * size


def note_chore(home: Home, name: str, failed: bool) -> None:
    if failed != (name in _failing_chores(home)):
        with home.db.transaction():
            others = {each: at for each, at in _failing_chores(home).items() if each != name}
            home.db.remember(_FAILING, json.dumps(others | ({name: home.now()} if failed else {})))


def _failing_chores(home: Home) -> dict[str, float]:
    """A noted failure expires unless it repeats, since an upgrade may have removed the chore."""
    noted: dict[str, float] = json.loads(home.db.recall(_FAILING, "{}"))
    return {name: at for name, at in noted.items() if abs(home.now() - at) < DAY}


def broken_plugins() -> Iterator[str]:
    for name, error in load_errors().items():
        yield f"The game {name} cannot be loaded: {error}"


def every(home: Home) -> list[Problem]:
    single = filter(None, [backups.trouble(home), unread_alerts(home)])
    return [
        *map(Problem, broken_plugins()),
        *(problem for _, problem in server_by_kind(home)),
        *map(Problem, single),
        *of_mail(home),
    ]


def unread_alerts(home: Home) -> str:
    """Why no alert reaches any of the moderators, or ""."""
    reasons = []
    for user in moderators.everyone(home):
        if addresses.is_web_only(home, user.id):  # they read /moderate instead
            return ""
        if user.mail_is_off:
            reasons.append(f"the mail of {user.name} is off")
        elif all(bounces.is_paused(home, each) for each in addresses.own(home, user.id)):
            reasons.append(f"mail to {user.name} bounces")
        else:
            return ""
    advice = 'A moderator can reply "start" to any mail, or you can add one to club.moderators.'
    return f"Nobody gets alerts, since {listed(reasons)}. {advice}" if reasons else ""


def server_by_kind(home: Home) -> Iterator[tuple[str, Problem]]:
    """What is wrong with the installation, apart from its backups and what stops all mail.

    Each problem has its kind, which stays the same while the figures change.
    """
    free = shutil.disk_usage(home.folder).free
    if free < _SPARE_ROOM + (home.folder / DATABASE).stat().st_size:
        text = f"The disk of {home.folder} is nearly full: {free // _MEGABYTE} MB are left."
        yield "disk", Problem(text)
    for key in queries.games_in_play(home):
        if not stored_game(key):
            text = f"Games of {name_in(key)} are in play, but wait with their clocks stopped"
            yield f"plugin {key}", Problem(f"{text}: they need {why_missing(key)}.")
    for name in home.settings.club.games:
        if not game_name(name):
            yield f"offer {name}", Problem(f"club.games lists {name}, which is not installed.")
    if refusals := outbox.refusals(home):
        owners = {owner for to in dict(refusals) for owner in addresses.owners(home, to)}
        names = [users.by_id(home, owner).name for owner in sorted(owners)]
        whose = f" to {listed(names)}" * (0 < len(names) <= _MOST_NAMED)
        text = f"The relay refuses {counted(len(refusals), 'mail')}{whose} ({refusals[0][1]})."
        yield "refusals", Problem(text, "pbm mail outbox")
    for text in _idle(home):
        yield "idle", Problem(text)
    for name in (tournament.name for tournament in faults.stopped(home)):
        text = f"{name} is held up by a fault, and is tried again each hour: see the server's log."
        yield f"tournament {name}", Problem(text)
    for name in _failing_chores(home):
        yield f"chore {name}", Problem(f"A fault keeps the server from {name}: see its log.")


def of_mail(home: Home) -> Iterator[Problem]:
    """What has gone wrong for single mails and players."""
    if parked := len(all_parked(home)):
        yield Problem(f"{counted(parked, 'mail')} could not be handled.", "pbm mail parked")
    yield from filter(None, [stuck_letters(home), lost_letters(home)])
    for name, game, board, silence in out_of_reach(home)[:_MOST_NAMED]:
        yield Problem(
            f"No mail has reached {name} for {duration(silence)}, and {game} {board} waits.",
            f"pbm mail log --user {name}",
        )


def stuck_letters(home: Home) -> Problem | None:
    if not (stuck := outbox.count_put_off(home, home.now() - HOUR)):
        return None
    return Problem(f"{counted(stuck, 'mail')} put off for over an hour.", "pbm mail outbox")


def lost_letters(home: Home) -> Problem | None:
    if not (lost := mail_log.lost_lately(home)):
        return None
    boards: dict[str, list[str]] = {}
    for address, game, board in dict.fromkeys(lost):
        for owner in addresses.owners(home, address):
            name = users.by_id(home, owner).name
            boards.setdefault(name, []).extend([f"{game} {board}"] * bool(game))
    whose = [
        f"to {name}" + f" about {listed(own[:_MOST_NAMED])}" * bool(own)
        for name, own in boards.items()
    ]
    named = f" ({listed(whose[:_MOST_NAMED])})" * bool(whose)
    return Problem(
        f"{counted(len(lost), 'mail')} did not arrive in the last day{named}.", "pbm mail log"
    )


def out_of_reach(home: Home) -> list[queries.LatePlayer]:
    return queries.out_of_reach(home, game_time.now(home), clocks.OUT_OF_REACH_AFTER)


def _idle(home: Home) -> Iterator[str]:
    """Neither a daemon nor cron is doing the work."""
    tick, step = game_time.last_tick(home), home.settings.clock.max_step_minutes * 60
    still = 0 if tick is None else home.now() - tick
    advice = 'run "pbm serve" or "pbm tick"'
    if stale := still > step + flow.QUIET:
        yield f"The clocks have not run for {duration(still)}: {advice}."
    elif game_time.uncounted_ticks(home) >= _UNCOUNTED_TICKS:
        yield 'The clocks stand still: run "pbm tick" more often than clock.max_step_minutes.'
    by_cron = tick is not None and not stale and not flow.watched_entrance(home)
    if (waiting := outbox.count(home)) and not by_cron and not is_running(home.folder):
        yield f"No daemon is running to send {counted(waiting, 'waiting mail')}: {advice}."
