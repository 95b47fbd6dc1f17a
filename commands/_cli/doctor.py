"""`pbm doctor`: try everything that going live needs, and say what to fix."""

import asyncio
import os
import shlex
import sqlite3
import stat
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from pbm._accounts import addresses, users
from pbm._errors import Refusal, TryLater
from pbm._home import DATABASE, KEY, Home, refuse_lost_database
from pbm._mail import flow, mail_log
from pbm._mail.transport import credentials, maildir
from pbm._mail.transport.imap_check import check_mailbox
from pbm._mail.transport.relay import check_relay
from pbm._matches import game_time
from pbm._moderation import backups, problems
from pbm._providers import PROVIDERS, of_address, of_host
from pbm._reactions import open_home
from pbm._runtime.locks import BACKUP, DAEMON, SENDING, is_running
from pbm._settings import SECRET_SOURCES, SETTINGS, Login, Settings, load_settings
from pbm._store.database import require_recent_sqlite
from pbm._store.health import first_damage
from pbm._text import listed, printable
from pbm.boards._registry import games
from pbm.commands._cli.doctor_mail import Finding, round_trip
from pbm.commands._cli.shared import folder_with_settings, not_yours

T = TypeVar("T")
Check = Callable[[Path, Settings], Iterator[Finding]]

#: What the server writes to in its home.
_WRITTEN = (DATABASE, KEY, DAEMON, SENDING, BACKUP, maildir.FOLDER, "parked")
_COLOURS = {"ok": "green", "note": "yellow", "FIX": "red"}


@click.command()
@click.option("--send", is_flag=True, help="Also mail the server itself, and say what changed.")
@click.option(
    "--wait",
    type=click.IntRange(0, 3600),
    default=60,
    show_default=True,
    metavar="SECONDS",
    help="How long --send waits for its mail.",
)
def doctor(send: bool, wait: int) -> None:
    """Check the settings, the files, the games, the database, the relay and the mailbox.

    Without --send, no mail is sent and nothing in the mailbox is changed. Exits with 1 if something
    must be fixed.
    """
    raise SystemExit(0 if examine(folder_with_settings(), wait if send else None) else 1)


def examine(folder: Path, wait: int | None = None) -> bool:
    """Print the findings, and say whether all is well. With `wait`, mail the server too."""
    try:
        settings = load_settings(folder)
    except (Refusal, OSError) as error:
        _show("settings", ("FIX", str(error)))
        return False
    checks: dict[str, Check] = {
        "settings": _settings,
        "files": _files,
        "games": _games,
        "database": _database,
        "backups": _backups,
        "club": _club,
        "relay": _relay,
        "mailbox": _mailbox,
    }
    if not settings.has_mail:
        del checks["relay"]
    if wait is not None:
        checks["mail"] = partial(round_trip, seconds=wait)
    faulty = False
    for topic, check in checks.items():
        if topic == "relay":
            for obstacle in _obstacles(folder, settings):
                _show("provider", ("note", obstacle))
        try:
            findings = list(check(folder, settings))
        except (Refusal, TryLater, OSError) as error:
            findings = [("FIX", str(error))]
        for finding in findings or [("ok", "Nothing to fix.")]:
            _show(topic, finding)
            faulty |= finding[0] == "FIX"
    return not faulty


def _show(topic: str, finding: Finding) -> None:
    verdict, text = finding
    lines = textwrap.wrap(printable(text), 64, break_long_words=False, break_on_hyphens=False)
    label = click.style(f"{verdict:<6}", _COLOURS[verdict])
    click.echo(f"{label}{topic:<10}" + f"\n{'':16}".join(lines))


def _settings(folder: Path, settings: Settings) -> Iterator[Finding]:
    relay, imap, listen = settings.relay, settings.imap, settings.listen
    if not (folder / SETTINGS).exists():
        yield "note", f"There is no {folder / SETTINGS}, so the defaults apply."
    if not settings.has_mail:
        if not settings.web.listen:
            yield "FIX", "With no mail, members can play only on the web board. Set web.listen."
        return
    if (relay.host or imap.host) and settings.address == Settings.address:
        yield "FIX", "Set address to the one that players write to. Their replies go there."
    if imap.host and not relay.host:
        yield "FIX", "Mail is read from a mailbox, but no answer can leave. Set relay.host."
    if settings.clock.probe and not relay.host:
        yield "FIX", "clock.probe needs relay.host: a probe that never returns stops the clocks."
    yield from _login(relay)
    yield from _login(imap)
    if listen.enabled and credentials.is_loopback(relay.host) and relay.port == listen.port:
        yield "FIX", "relay.port is pbm's own listener. Give the port of your mail server."
    if listen.enabled and not credentials.is_loopback(listen.host):
        yield "note", "listen.host is open to other machines, without TLS or a spam filter."
    if not listen.enabled and not imap.host:
        yield "note", "With no listener and no mailbox, mail comes only through `pbm deliver`."
    if settings.web.listen and not settings.web.url:
        yield "note", "Set web.url to the web board's public address, so that mails link to it."
    if not settings.limits.mails_per_hour:
        yield "note", "limits.mails_per_hour = 0 lifts every rate cap. It is meant for benchmarks."


def _login(given: Login) -> Iterator[Finding]:
    section = credentials.section(given)
    sources = [source for source in SECRET_SOURCES if getattr(given, source)]
    if not given.host and (given.user or given.port or sources):
        yield "FIX", f"[{section}] is not used until you set {section}.host."
    elif sources and not given.user:
        yield "FIX", f"{section}.{sources[0]} is not used until you set {section}.user."
    elif given.user and given.security == "none" and not credentials.is_loopback(given.host):
        yield "FIX", f'{section}.security = "none" sends your login in the clear. Remove it.'


def _files(folder: Path, settings: Settings) -> Iterator[Finding]:
    state = [path for path in (folder / DATABASE, folder / KEY) if path.exists()]
    logins = (settings.relay, settings.imap)
    names = [name for each in logins for name in (each.password_file, each.token_file) if name]
    secrets = [*state, *(Path(name).expanduser() for name in dict.fromkeys(names))]
    if any(each.password for each in logins):
        secrets.append(folder / SETTINGS)
    for path in filter(_open_to_all, secrets):
        yield "FIX", f"Every user of this machine can read a secret. Run: chmod 600 {path}"
    for name in dict.fromkeys(names):
        if not Path(name).expanduser().is_absolute():
            yield "FIX", f"Give the full path of {name}: the daemon may start in another folder."
    if folder.exists() and (fault := not_yours(folder) or problems.unwritable(folder)):
        yield "FIX", fault
    # A command that was run as root leaves such files, and one lock is enough to stop the server.
    if folder.exists() and (owner := folder.stat().st_uid):
        for path in (folder / name for name in _WRITTEN):
            if path.exists() and path.stat().st_uid != owner:
                advice = f"Run: chown -R {owner} {shlex.quote(str(path))}"
                yield "FIX", f"A file has another owner than its folder. {advice}"


def _open_to_all(path: Path) -> bool:
    return (
        path.exists()
        and bool(path.stat().st_mode & stat.S_IROTH)
        and bool(path.parent.stat().st_mode & stat.S_IXOTH)
    )


def _games(folder: Path, settings: Settings) -> Iterator[Finding]:
    games()  # a built-in game shows a fault only when it is loaded
    for fault in problems.broken_plugins():
        yield "FIX", fault


def _database(folder: Path, settings: Settings) -> Iterator[Finding]:
    require_recent_sqlite()
    refuse_lost_database(folder, settings)
    # Making it here could leave it to the wrong user.
    if not (folder / DATABASE).exists():
        yield "ok", f"There is none yet. It will be made in {folder}."
        return
    try:
        with open_home(folder, settings) as home:
            if not (damage := first_damage(home.db.conn)):
                yield from _running(home)
    except sqlite3.DatabaseError as error:
        damage = str(error)
    if damage:
        advice = f"run `pbm restore FILE` with a backup from {settings.backup.path(folder)}"
        yield "FIX", f"It cannot be used ({damage}). If it is damaged, {advice}."


def _running(home: Home) -> Iterator[Finding]:
    is_new = not (game_time.last_tick(home) or flow.relay_trouble(home) or is_running(home.folder))
    if is_new:
        yield "ok", "It is sound. The server has yet to run."
    elif _last_failure(home):
        yield "note", "It is sound, but the clocks stand still until the relay takes mail."
    elif stoppage := flow.stoppage(home).rstrip("."):
        # A daemon that is yet to be started is no fault, unless mail waits for it.
        words = f"It is sound, but the clocks stand still: {stoppage}."
        yield "FIX" if flow.relay_trouble(home) or is_running(home.folder) else "note", words
    for kind, fault in problems.server_by_kind(home):
        # After a restore, the boards wait for the first start.
        yield "note" if is_new and kind == "idle" else "FIX", fault.text
    for fault in problems.of_mail(home):
        yield "note", fault.text


def _last_failure(home: Home) -> str | None:
    """Why the relay of the settings took no mail. Its own check says that."""
    trouble = flow.relay_trouble(home)
    is_set = home.settings.has_mail and home.settings.relay.host
    return trouble if is_set and trouble != flow.SENDING_FAILS else None


def _backups(folder: Path, settings: Settings) -> Iterator[Finding]:
    place, backup = settings.backup.path(folder), settings.backup
    nearest = next(each for each in (place, *place.parents) if each.exists())
    if trouble := _ask(folder, settings, partial(backups.trouble, in_shell=True)):
        yield "FIX", trouble
    if not backup.keep:
        yield "note", "backup.keep is 0, so the server makes none."
    elif not (nearest.is_dir() and os.access(nearest, os.W_OK)):
        yield "FIX", f"You cannot write in {nearest}. Change its owner, or backup.folder."
    elif trouble:
        return
    elif backup.command or not place.is_relative_to(folder.resolve()):
        yield "ok", f"One is made each day, in {place}."
    else:
        advice = "To outlive this disk, they need a backup.command that copies them elsewhere."
        yield "note", f"One is made each day, in {place}. {advice}"


def _club(folder: Path, settings: Settings) -> Iterator[Finding]:
    if not (names := settings.club.moderators) and not settings.has_mail:
        yield "note", "There is no moderator yet. The server's set-up link makes the first."
        return
    if not names:
        yield "note", "club.moderators names nobody, so nobody is mailed when something needs you."
        return
    is_new = not any((folder / name).exists() for name in (DATABASE, KEY))
    found = {} if is_new else _ask(folder, settings, _moderators_addresses)
    if found is None:
        yield "note", "The moderators cannot be looked up without the database."
        return
    unread = _ask(folder, settings, problems.unread_alerts) if any(found.values()) else ""
    if unread:
        yield "FIX", unread
    for name in names:
        # The address is shown, as somebody else may have had the name before it was listed.
        if found.get(name):
            yield "note" if unread else "ok", f"{name} moderates, from {listed(found[name])}."
        elif name in found and not settings.has_mail:
            yield "ok", f"{name} moderates."
        elif name in found and _ask(folder, settings, partial(_has_no_address, name)):
            yield (
                "note",
                f"{name} moderates, but gets no alerts before adding an address in Settings.",
            )
        else:
            advice = f"Run `pbm user add {name} ADDRESS`, or correct club.moderators."
            yield "FIX", f"The moderator {name} has no account that mail reaches. {advice}"


def _moderators_addresses(home: Home) -> dict[str, list[str]]:
    return {
        name: addresses.confirmed(home, user.id)
        for name in home.settings.club.moderators
        if (user := users.find(home, name)) and user.is_active
    }


def _has_no_address(name: str, home: Home) -> bool:
    return addresses.is_web_only(home, users.named(home, name).id)


def _ask(folder: Path, settings: Settings, question: Callable[[Home], T]) -> T | None:
    """None if there is no database that can be used. Its own check says why."""
    if (folder / DATABASE).exists():
        with suppress(Refusal, sqlite3.DatabaseError), open_home(folder, settings) as home:
            return question(home)
    return None


def _obstacles(folder: Path, settings: Settings) -> list[str]:
    """What the provider is known for, until mail comes in and goes out."""
    if _ask(
        folder, settings, lambda home: mail_log.last_mail_in(home) and not flow.relay_trouble(home)
    ):
        return []
    hosts = [login.host for login in (settings.imap, settings.relay) if login.host]
    names = dict.fromkeys(map(of_host, hosts) if hosts else [of_address(settings.address)])
    return [PROVIDERS[name].obstacle for name in names if PROVIDERS[name].obstacle]


def _relay(folder: Path, settings: Settings) -> Iterator[Finding]:
    if settings.relay.host:
        asyncio.run(check_relay(settings))
        login_too = " and takes the login" if settings.relay.user else ""
        answers = f"{settings.relay.host} answers{login_too}"
        if failure := _ask(folder, settings, _last_failure):
            yield "FIX", f"{answers}, but the last try to send failed: {failure}"
        else:
            yield "ok", f"{answers}."
    else:
        yield "note", f"None is set, so replies land in a Maildir in {folder}."


def _mailbox(_: Path, settings: Settings) -> Iterator[Finding]:
    if not settings.has_mail:
        yield "ok", "This club has no mail. `pbm init` attaches a mailbox."
    else:
        yield "ok", check_mailbox(settings.imap) if settings.imap.host else "None is set."
