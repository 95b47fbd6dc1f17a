"""`pbm game` and `pbm ratings`."""

import click

from pbm._backups import checking
from pbm._matches import ratings as rated
from pbm._moderation import games
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm._text import counted, listed
from pbm.boards import Game
from pbm.boards._registry import games as installed
from pbm.commands._cli import rulings, shared
from pbm.commands._cli.audience import json_option
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import GAME, board_argument, chosen_home, game_argument
from pbm.commands._cli.users import USER


@click.group("game", commands=rulings.COMMANDS)
def group() -> None:
    """Look after games, and make rulings."""


@group.command("list")
@click.argument("game", type=GAME, required=False)
@click.option("--user", type=USER, help="Only this player's games.")
@click.option(
    "--state",
    type=click.Choice(list(games.FILTERS), case_sensitive=False),
    default="active",
    show_default=True,
)
@paged
def list_games(page: Page, game: type[Game] | None, user: str | None, state: str) -> list[Report]:
    """List games, the newest first."""
    return games.search(chosen_home(), game.name if game else None, user, state, page)


@group.command("show")
@game_argument
@board_argument
@shared.reveal_option
@json_option
def show_game(game: type[Game], board: int, reveal: bool, as_json: bool) -> None:
    """Show a game's clocks, moves and board."""
    show(games.details(chosen_home(), game, board, reveal), as_json)


@group.command(context_settings=shared.WITH_GAME_OPTIONS)
@game_argument
@click.argument("words", metavar="USER USER... [-OPTION...]", type=USER, nargs=-1, required=True)
def start(game: type[Game], words: tuple[str, ...]) -> None:
    """Start a game. The first player named moves first."""
    say(games.standing(games.start(chosen_home(), game, words)))


@group.command()
@game_argument
@board_argument
@click.argument("players", metavar="[USER...]", type=USER, nargs=-1)
def resend(game: type[Game], board: int, players: tuple[str, ...]) -> None:
    """Mail the board again, to these players or to all."""
    say(f"Wrote to {listed(games.resend(chosen_home(), game, board, players))}.")


@click.group()
def ratings() -> None:
    """Show or rebuild the ratings."""


@ratings.command("show")
@game_argument
@paged
def show_ratings(page: Page, game: type[Game]) -> list[Report]:
    """List a game's ratings: the settled ones, then the provisional."""
    rows = rated.standings(chosen_home(), game.name, page)
    return [{key: value for key, value in row._asdict().items() if key != "game"} for row in rows]


@ratings.command()
@click.argument("game", type=GAME, required=False)
def rebuild(game: type[Game] | None) -> None:
    """Replay the finished games, and rate them afresh."""
    home = chosen_home()
    for name in [game.name] if game else installed():
        count = checking.rebuild_ratings(home, name, shared.progress)
        say(f"Rebuilt the ratings of {name} from {counted(count, 'finished game')}.")
