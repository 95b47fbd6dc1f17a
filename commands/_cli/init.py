"""`pbm init`: from nothing to settings that are checked, and what it takes to keep them running."""

import os
import secrets
import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from pbm._backups import files
from pbm._errors import Refusal
from pbm._home import DATABASE, write_privately
from pbm._moderation import accounts
from pbm._providers import PROVIDERS
from pbm._reactions import open_home
from pbm._runtime.locks import is_running
from pbm._settings import SETTINGS, Settings, load_settings, parse_settings
from pbm.commands._cli import home_folder, init_system
from pbm.commands._cli.doctor import examine
from pbm.commands._cli.init_asking import Asker
from pbm.commands._cli.init_plan import PASSWORD, SIGNUPS, Plan
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import confirm

_ANSWERS = {
    "--address": ("ADDRESS", "The address that players write to."),
    "--provider": ("NAME", f"One of: {', '.join(PROVIDERS)}. Default: judged by the address."),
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
@_answer_options
@click.option("--no-doctor", is_flag=True, help="Only write the settings: connect to nothing.")
@click.option("--yes", is_flag=True, help="Change settings that exist without asking first.")
@click.option(
    "--print",
    "part",
    type=click.Choice(["service", "postfix"]),
    help="Only print the systemd service or Postfix's lines for this home.",
)
def init(no_doctor: bool, yes: bool, part: str | None, **flags: Any) -> None:
    """Ask a few questions, write the settings, and check them with `pbm doctor`.

    A flag answers its question. In a script, give at least --address: nothing is then asked, and
    the mailbox's password is read from standard input. Exits with 1 if something must be fixed.
    """
    folder = home_folder().absolute()
    if part:
        if any(value is not None for value in flags.values()):
            raise Refusal("--print changes nothing, so it takes no answers.")
        if not ((folder / SETTINGS).exists() or (folder / DATABASE).exists()):
            raise Refusal(f'Nothing is set up in {folder}. Run "pbm init", or give --home.')
        say(_for_system(folder, load_settings(folder))[part])
        return
    if folder.exists() and folder.stat().st_uid != os.geteuid():
        raise Refusal(f"Run this as the user who owns {folder}, or the server cannot use it.")
    asker = Asker(flags)
    if (folder / SETTINGS).exists():
        # A script's input holds the password, and must not be read as the answer.
        if asker.by_script and not yes:
            raise Refusal(f"{folder} is set up already. Give --yes to change its settings.")
        confirm(f"{folder} is set up already. Change its settings, keeping a copy?", yes)
    settings = _carry_out(folder, Plan(folder, asker))
    say("")
    sound = no_doctor or examine(folder)
    say('Nothing has been checked: run "pbm doctor" before you start it.\n' * no_doctor)
    _say_how_to_run(folder, settings)
    if not sound:
        raise Refusal(
            'The settings are written, but see FIX above. Run "pbm init" again to change an '
            'answer, or "pbm doctor" to check once more.'
        )


def _carry_out(folder: Path, plan: Plan) -> Settings:
    settings = parse_settings(toml := plan.toml())
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # Before the settings name a moderator, so that nobody else can sign up under that name.
    if plan.account:
        (name, address), password = plan.account, secrets.token_hex(6)
        with open_home(folder, settings) as home:
            accounts.add(home, name, [address], password)
        say(f"Made your account, {name}. Its password is {password}, which is shown only now.")
    if plan.password:
        _write(folder / PASSWORD, f"{plan.password}\n")
    _write(folder / SETTINGS, toml)
    return settings


def _write(path: Path, text: str) -> None:
    differs = path.exists() and path.read_bytes() != text.encode()
    kept = f" What it replaced is kept in {files.keep_copy(path).name}." if differs else ""
    write_privately(path, text.encode())
    say(f"Wrote {path}.{kept}")


def _for_system(folder: Path, settings: Settings) -> dict[str, str]:
    return {
        "service": init_system.service(folder, settings),
        "postfix": init_system.postfix_lines(settings),
    }


def _say_how_to_run(folder: Path, settings: Settings) -> None:
    """The text to paste is not indented, since a here-document would then not end."""
    if is_running(folder):
        say('The server is running. Restart it, with "systemctl restart pbm" if it is a service.')
        return
    texts, owner = _for_system(folder, settings), init_system.owner(folder)
    if settings.listen.lmtp:
        say("Add this to Postfix's main.cf, keeping any maps that you have, and reload Postfix:")
        say(f"\n{texts['postfix']}\n")
    say("To keep the server running, paste this as root:\n")
    say(f"cat >/etc/systemd/system/pbm.service <<'END'\n{texts['service']}\nEND")
    say("systemctl enable --now pbm\n")
    if owner == "root":
        say("This home is root's, so the server would run as root. A user of its own is safer.")
    say(f"Or try it first, as the user {owner}: {shlex.join(init_system.command('serve', folder))}")
    say(f'Once it runs, write "hi" to {settings.address}.')
