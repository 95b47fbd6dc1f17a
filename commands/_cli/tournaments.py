"""`pbm tournament`."""

import click

from pbm._moderation import tournaments as organising
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm._text import counted
from pbm._tournaments import tournaments
from pbm._views import text
from pbm._views.crosstables import crosstable
from pbm.boards import Game
from pbm.commands._cli import shared
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import GAME, TEXT, Words, chosen_home
from pbm.commands._cli.users import USER

_name_argument = click.argument(
    "name", type=Words(lambda home, _: (each.name for each in tournaments.newest_first(home)))
)


@click.group("tournament")
def group() -> None:
    """Run round-robin tournaments."""


@group.command(context_settings=shared.WITH_GAME_OPTIONS)
@click.argument("name", type=TEXT)
@click.argument("game", type=GAME)
@click.argument("words", metavar="[USER...] [-OPTION...]", type=USER, nargs=-1)
@click.option("--double", is_flag=True, help="Each pair meets twice, with the seats changed.")
def create(name: str, game: type[Game], words: tuple[str, ...], double: bool) -> None:
    """Open a tournament for entries."""
    organising.create(chosen_home(), name, game, words, 2 if double else 1)
    _print_crosstable(name)


@group.command()
@_name_argument
@click.argument("players", metavar="USER...", type=USER, nargs=-1, required=True)
def enter(name: str, players: tuple[str, ...]) -> None:
    """Enter players, before the start."""
    organising.enter(chosen_home(), name, players)
    _print_crosstable(name)


@group.command()
@_name_argument
@click.argument("player", metavar="USER", type=USER)
def withdraw(name: str, player: str) -> None:
    """Take a player out, before the start."""
    organising.withdraw(chosen_home(), name, player)
    _print_crosstable(name)


@group.command()
@_name_argument
def start(name: str) -> None:
    """Close the entries, and start every game at once."""
    boards = organising.start(chosen_home(), name)
    say(f"Started {counted(len(boards), 'game')}, from board {boards[0]}.")


@group.command("list")
@paged
def list_tournaments(page: Page) -> list[Report]:
    """List the tournaments, the newest first."""
    return organising.listing(chosen_home(), page)


@group.command("show")
@_name_argument
@shared.json_option
def show_tournament(name: str, as_json: bool) -> None:
    """Show the crosstable."""
    if as_json:
        home = chosen_home()
        show(organising.details(home, tournaments.named(home, name)), as_json)
    else:
        _print_crosstable(name)


def _print_crosstable(name: str) -> None:
    home = chosen_home()
    say(text.render(crosstable(home, tournaments.named(home, name))))
