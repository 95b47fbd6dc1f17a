"""`pbm tournament`."""

import click

from pbm._moderation import tournaments as organising
from pbm._moderation.facts import Facts
from pbm._play import tournaments
from pbm._play.listing import Page
from pbm._text import counted
from pbm.boards import Game
from pbm.commands._cli import shared
from pbm.commands._cli.shared import GAME, TEXT, Words, open_server
from pbm.commands._cli.showing import paged, say, show
from pbm.commands._cli.users import USER

_name_argument = click.argument(
    "name", type=Words(lambda server, _: (each.name for each in tournaments.every(server)))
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
    organising.create(open_server(), name, game, words, 2 if double else 1)
    _print_crosstable(name)


@group.command()
@_name_argument
@click.argument("players", metavar="USER...", type=USER, nargs=-1, required=True)
def enter(name: str, players: tuple[str, ...]) -> None:
    """Enter players, before the start."""
    organising.enter(open_server(), name, players)
    _print_crosstable(name)


@group.command()
@_name_argument
@click.argument("player", metavar="USER", type=USER)
def withdraw(name: str, player: str) -> None:
    """Take a player out, before the start."""
    organising.withdraw(open_server(), name, player)
    _print_crosstable(name)


@group.command()
@_name_argument
def start(name: str) -> None:
    """Close the entries, and start every game at once."""
    boards = organising.start(open_server(), name)
    say(f"Started {counted(len(boards), 'game')}, from board {boards[0]}.")


@group.command("list")
@paged
def list_tournaments(page: Page) -> list[Facts]:
    """List the tournaments, the newest first."""
    return organising.listing(open_server(), page)


@group.command("show")
@_name_argument
@shared.json_option
def show_tournament(name: str, as_json: bool) -> None:
    """Show the crosstable."""
    if as_json:
        server = open_server()
        show(organising.details(server, tournaments.named(server, name)), as_json)
    else:
        _print_crosstable(name)


def _print_crosstable(name: str) -> None:
    server = open_server()
    say(tournaments.crosstable(server, tournaments.named(server, name)))
