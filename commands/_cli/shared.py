"""What the `pbm` commands have in common.

A moderator can also run those in `by_mail.GROUPS` by mail, inside that mail's transaction. So they
take their home from `chosen_home`, print through `output`, and ask through `confirm`. One that has
any effect outside the database calls `require_shell` first.
"""

import os
import sqlite3
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from pbm._backups import kept_settings
from pbm._errors import Refusal
from pbm._home import DATABASE, Home
from pbm._moderation.impartiality import shell_only
from pbm._reactions import open_home
from pbm._records.setup import game_named
from pbm._text import plain
from pbm.boards import Game
from pbm.boards._registry import game_names
from pbm.commands._cli import home_folder
from pbm.commands._cli.audience import by_mail

Item = TypeVar("Item")

#: For commands that take a game's options, such as -branch=4, in which click must not see -h.
WITH_GAME_OPTIONS = {"ignore_unknown_options": True, "help_option_names": ["--help"]}

yes_option = click.option("--yes", is_flag=True, help="Do not ask first.")
reveal_option = click.option("--reveal", is_flag=True, help="Show secrets too. This is audited.")


class Words(click.ParamType[str]):
    """Text as it was meant, with no control codes. `offers` completes it from the database."""

    name = "text"

    def __init__(self, offers: Callable[[Home, str], Iterable[str]] | None = None) -> None:
        self.offers = offers

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return plain(value)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        with ctx.scope(cleanup=False):
            folder = home_folder()
        if not self.offers or not (folder / DATABASE).exists():
            return []
        try:
            with open_home(folder) as home:
                return _completions(self.offers(home, plain(incomplete)), incomplete)
        except (Refusal, OSError, sqlite3.DatabaseError):  # a Tab key is no place for errors
            return []


class GameName(click.ParamType[type[Game]]):
    name = "game"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> type[Game]:
        return game_named(plain(value))

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return _completions(game_names(), incomplete)


def _completions(words: Iterable[str], start: str) -> list[CompletionItem]:
    return [CompletionItem(word) for word in words if word.lower().startswith(start.lower())]


TEXT = Words()
GAME = GameName()
BOARD = click.IntRange(1, 10**9)
game_argument = click.argument("game", type=GAME)
board_argument = click.argument("board", type=BOARD)


class Unconfirmed(Refusal):
    """By mail, the question in the message has to be asked in a letter."""


def require_shell(why: str) -> None:
    if by_mail():
        raise shell_only(why)


def not_yours(folder: Path) -> str:
    """What to say if this user may not write to the home, or ""."""
    if folder.exists() and not os.access(folder, os.W_OK):
        return f"You cannot write to {folder}. Run pbm as the user who owns it."
    return ""


def folder_with_settings() -> Path:
    """The folder that --home names. If it has lost its pbm.toml, that is put back first."""
    if said := kept_settings.put_back(folder := home_folder()):
        click.echo(said, err=True)
    return folder


def chosen_home(*, on_loop: bool = False) -> Home:
    """The home that --home names. It is closed when the command ends."""
    if mail := by_mail():
        return mail.home
    try:
        home = open_home(folder_with_settings(), on_loop=on_loop)
    except (PermissionError, sqlite3.OperationalError) as error:
        if fault := not_yours(home_folder()):
            raise Refusal(fault) from error
        raise
    return click.get_current_context().with_resource(home)


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a bar on standard error if that is a terminal."""
    hidden = bool(by_mail()) or not sys.stderr.isatty()
    bar = click.progressbar(items, total, label, hidden=hidden, show_pos=True, file=sys.stderr)
    with ExitStack() as drawn:
        # If the command fails midway, the bar's line must end before the error is printed.
        click.get_current_context().call_on_close(drawn.close)
        yield from drawn.enter_context(bar)


def confirm(question: str, yes: bool) -> None:
    """Stop unless the moderator agrees. Never call it inside a transaction."""
    if mail := by_mail():
        if not yes and question != mail.agreed:
            raise Unconfirmed(question)
        return
    try:
        agreed = yes or click.confirm(question, err=True)
    except click.Abort:
        click.echo(err=True)
        agreed = False
    if not agreed:
        raise Refusal("Nothing was changed. Answer y, or give --yes, to go ahead.")
