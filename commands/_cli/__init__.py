"""The `pbm` program. A command's module is loaded only when it is used, so start-up is quick."""

import os
import sqlite3
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from pbm._errors import Refusal, TryLater
from pbm._runtime import garbage

#: Each command's module, and its line in `pbm --help`.
COMMANDS = {
    "demo": ("demo", "Watch a short game go through a real, temporary server."),
    "play": ("play", "Play the house in the terminal."),
    "init": ("init", "Set a server up, by questions or by flags."),
    "serve": ("serve", "Run the server."),
    "deliver": ("deliver", "Take one mail from standard input, for an alias."),
    "send": ("send", "Send one command and print the replies."),
    "tick": ("send", "Run the clocks and the outbox once, from cron."),
    "doctor": ("doctor", "Check the settings, the relay and the mailbox."),
    "status": ("status", "Show how the server is doing."),
    "inbox": ("inbox", "Show members' messages and reports that wait."),
    "audit": ("inbox", "Show what moderators have done."),
    "user": ("users", "Look after accounts."),
    "join-link": ("join_link", "Show, renew or withdraw the link for joining."),
    "game": ("games", "Look after games, and make rulings."),
    "ratings": ("games", "Show or rebuild the ratings."),
    "mail": ("mail", "Trace, retry, drop or announce mail."),
    "tournament": ("tournaments", "Run tournaments, ladders and leagues."),
    "replay": ("replay", "Step through a record or a stored game."),
    "export": ("archive", "Write games as records."),
    "import": ("archive", "Read records into the archive."),
    "site": ("archive", "Write the archive as a static web site."),
    "check": ("upkeep", "Check the database, and replay every game."),
    "backup": ("upkeep", "Copy the server's state to one file."),
    "restore": ("upkeep", "Go back to a backup."),
}


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with garbage.importing():
            module = import_module(f"{__name__}.{COMMANDS[cmd_name][0]}")
        found = (item for item in vars(module).values() if isinstance(item, click.Command))
        command = next(item for item in found if item.name == cmd_name)
        _accept_home(command)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when `head` has seen enough
        except (Refusal, TryLater, OSError, sqlite3.DatabaseError) as error:
            raise click.ClickException(str(error).replace("\n", " ")) from error


def home_folder() -> Path:
    """The folder that holds all state."""
    if chosen := click.get_current_context().meta.get("home") or os.environ.get("PBM_HOME"):
        return Path(chosen).expanduser()
    # platformdirs obeys $XDG_DATA_HOME on macOS too, but pbm 1.0 made its homes here regardless.
    if sys.platform == "darwin":
        made = Path.home() / "Library/Application Support/pbm"
        if made.is_dir():
            return made
    from platformdirs import user_data_path  # an alias or a monitor mostly names the home

    return user_data_path("pbm")


def _accept_home(command: click.Command) -> None:
    """Let --home stand before or after any command's name."""

    def remember(ctx: click.Context, _: click.Parameter, folder: str | None) -> None:
        if folder:
            ctx.meta["home"] = folder

    if not any(param.name == "home" for param in command.params):
        click.option(
            "--home",
            # As a usage error, an unreadable home would make a mail server bounce the mail.
            type=click.Path(file_okay=False, readable=False),
            callback=remember,
            expose_value=False,
            help="The server's folder. Default: $PBM_HOME, else your data folder.",
        )(command)
    for child in getattr(command, "commands", {}).values():
        _accept_home(child)


@click.group("pbm", cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pbm")
def main() -> None:
    """A server for slow games by email or on the web.

    It has Octex, OctagO, Octi, Octrix, chess, Go and other classics.
    """


_accept_home(main)
