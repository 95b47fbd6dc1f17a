"""`pbm init`: from nothing to settings that are checked, and what it takes to keep them running."""

import os
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pbm._errors import Refusal
from pbm._home import DATABASE
from pbm._providers import PROVIDERS
from pbm._runtime.locks import is_running
from pbm._settings import SETTINGS, Settings, load_settings
from pbm.commands._cli import init_system
from pbm.commands._cli.doctor import examine
from pbm.commands._cli.init_asking import Asker
from pbm.commands._cli.init_install import Installation
from pbm.commands._cli.init_machine import Machine
from pbm.commands._cli.init_plan import NO_MAILBOX, SIGNUPS, Plan
from pbm.commands._cli.init_writing import carry_out, say_how_to_begin
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import folder_with_settings

_ANSWERS = {
    "--address": ("ADDRESS", "The address that players write to."),
    "--provider": (
        "NAME",
        f"One of: {', '.join(PROVIDERS)}; or {NO_MAILBOX}, to play on the web only. "
        "Default: judged by the address.",
    ),
    "--imap": ("HOST[:PORT]", "The mailbox's server."),
    "--relay": ("HOST[:PORT]", "The SMTP server that carries replies."),
    "--listen": ("HOST:PORT", "Where Postfix hands mail over. Default: 127.0.0.1:2525."),
    "--quota": ("N", "The mails that may be sent in a day; 0 for any number."),
    "--user": ("NAME", "The name to log in with. Default: the address."),
    "--password-file": ("FILE", "A file that holds the mailbox's password, and stays where it is."),
    "--password-command": ("COMMAND", "A command that prints the password."),
    "--token-command": ("COMMAND", "A command that prints a fresh OAuth2 access token."),
    "--name": ("TEXT", "The club's name."),
    "--welcome": ("TEXT", "The club's words to newcomers."),
    "--signup": ("HOW", f"Who may join: {', '.join(SIGNUPS)}."),
    "--moderator": ("USERID", "A moderator. The account is made if there is none."),
    "--moderator-address": ("ADDRESS", "Their address. An account must have it already."),
    "--url": ("URL", "The web board's public address. It turns the web board on."),
    "--web": ("HOST:PORT", "Where the web board listens. Default with --url: 127.0.0.1:8080."),
}


def _answer_options(command: Callable[..., None]) -> Callable[..., None]:
    for flag, (metavar, meaning) in reversed(_ANSWERS.items()):
        command = click.option(flag, metavar=metavar, help=meaning)(command)
    return command


@click.command()
@click.option(
    "--install",
    is_flag=True,
    help="As root: also make the user, the folders and the service, and start it.",
)
@click.option(
    "--root",
    metavar="DIR",
    help="Try --install in this folder. Nothing outside it changes, and nothing starts.",
)
@_answer_options
@click.option("--no-doctor", is_flag=True, help="Only write the settings: connect to nothing.")
@click.option("--yes", is_flag=True, help="Install, or change settings, without asking first.")
@click.option(
    "--print",
    "part",
    type=click.Choice(["service", "postfix"]),
    help="Only print the systemd service or Postfix's lines for this home.",
)
def init(
    install: bool, root: str | None, no_doctor: bool, yes: bool, part: str | None, **flags: Any
) -> None:
    """Ask a few questions, write the settings, and check them with `pbm doctor`.

    With --install, the club goes in /var/lib/pbm, and --home names one to take over.

    A flag answers its question. In a script, give at least --address: nothing is then asked, and
    the mailbox's password is read from standard input. Exits with 1 if something must be fixed.
    """
    folder = folder_with_settings().absolute()
    if root is not None and not install:
        raise Refusal("--root needs --install too.")
    if part:
        if install or any(value is not None for value in flags.values()):
            raise Refusal("--print changes nothing, so it takes no answers.")
        if not ((folder / SETTINGS).exists() or (folder / DATABASE).exists()):
            raise Refusal(f'Nothing is set up in {folder}. Run "pbm init", or give --home.')
        settings = load_settings(folder)
        service = init_system.service(folder, settings, init_system.owner(folder))
        say(service if part == "service" else init_system.postfix_lines(settings))
        return
    asker = Asker(flags, unattended=(install and yes) or flags["provider"] == NO_MAILBOX)
    if install:
        sound = Installation(Machine(root), folder, asker).run(yes=yes, check=not no_doctor)
    else:
        sound = _set_up(folder, asker, yes=yes, check=not no_doctor)
    if not sound:
        raise Refusal(
            'The settings are written, but see FIX above. Run "pbm init" again to change an '
            'answer, or "pbm doctor" to check once more.'
        )


def _set_up(folder: Path, asker: Asker, *, yes: bool, check: bool) -> bool:
    if folder.exists() and folder.stat().st_uid != os.geteuid():
        raise Refusal(f"Run this as the user who owns {folder}, or the server cannot use it.")
    if (folder / SETTINGS).exists():
        asker.confirm(f"{folder} is set up already. Change its settings, keeping a copy?", yes)
    had_none = not load_settings(folder).has_mail
    settings = carry_out(folder, Plan(folder, asker))
    if had_none and settings.has_mail:
        say("Members keep their games, and their page asks them to add an address.")
    say("")
    sound = not check or examine(folder)
    say('Nothing has been checked: run "pbm doctor" before you start it.\n' * (not check))
    _say_how_to_run(folder, settings)
    return sound


def _say_how_to_run(folder: Path, settings: Settings) -> None:
    if settings.listen.lmtp:
        say("Postfix's main.cf needs these lines. Keep any maps that you have, and reload Postfix:")
        say(f"\n{init_system.postfix_lines(settings)}\n")
    if is_running(folder):
        say('The server is running. Restart it, with "systemctl restart pbm" if it is a service.')
    else:
        serve, install = (
            shlex.join(init_system.command(each, folder)) for each in ("serve", "init")
        )
        say(f"To try it, run: {serve}")
        say(f"To keep it running, run as root: {install} --install")
    say_how_to_begin(folder, settings)
