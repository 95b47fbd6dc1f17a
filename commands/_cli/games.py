"""`pbm game` and `pbm ratings`."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from pbm._matches import queries
from pbm._matches.queries import Page
from pbm._moderation import checking, games
from pbm._moderation.reports import Facts
from pbm._moderation.rulings import Ruling, empty_seats
from pbm._text import counted, listed
from pbm.boards import Game
from pbm.boards._registry import games as installed
from pbm.commands._cli import shared
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import BOARD, GAME, TEXT, confirm, open_home, yes_option
from pbm.commands._cli.users import USER, reason_option
from pbm.commands._mail.grammar import move_and_turn

_game_argument = click.argument("game", type=GAME)
_board_argument = click.argument("board", type=BOARD)


@click.group("game")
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
def list_games(page: Page, game: type[Game] | None, user: str | None, state: str) -> list[Facts]:
    """List games, the newest first."""
    return games.search(open_home(), game.name if game else None, user, state, page)


@group.command("show")
@_game_argument
@_board_argument
@shared.reveal_option
@shared.json_option
def show_game(game: type[Game], board: int, reveal: bool, as_json: bool) -> None:
    """Show a game's clocks, moves and board."""
    show(games.details(open_home(), game, board, reveal), as_json)


@group.command(context_settings=shared.WITH_GAME_OPTIONS)
@_game_argument
@click.argument("words", metavar="USER USER... [-OPTION...]", type=USER, nargs=-1, required=True)
def start(game: type[Game], words: tuple[str, ...]) -> None:
    """Start a game. The first player named moves first."""
    say(games.standing(games.start(open_home(), game, words)))


@group.command()
@_game_argument
@_board_argument
@click.argument("players", metavar="[USER...]", type=USER, nargs=-1)
def resend(game: type[Game], board: int, players: tuple[str, ...]) -> None:
    """Mail the board again, to these players or to all."""
    say(f"Wrote to {listed(games.resend(open_home(), game, board, players))}.")


def _ruling(decide: Callable[..., None]) -> click.Command:
    """Make a command, with GAME, BOARD and --reason, of a function that takes a Ruling."""

    @wraps(decide, updated=())
    def run(game: type[Game], board: int, reason: str, **arguments: Any) -> None:
        ruling = Ruling(games.find(open_home(), game, board), reason)
        decide(ruling, **arguments)
        say(f"{games.standing(ruling.match)} The players have been told.")
        if ruling.match.paused and (empty := empty_seats(ruling.match)):
            say(f"It cannot go on until you replace {listed(empty)}, and then resume it.")

    command = group.command()(_game_argument(_board_argument(reason_option(run))))
    command.params += reversed(getattr(decide, "__click_params__", []))
    return command


def _ask(ruling: Ruling, question: str, yes: bool) -> None:
    confirm(f"{games.standing(ruling.match)} {question}", yes)


@_ruling
@click.argument("player", metavar="USER", type=USER)
@click.argument("words", metavar="MOVE", type=TEXT, nargs=-1, required=True)
def move(ruling: Ruling, player: str, words: tuple[str, ...]) -> None:
    """Move for a player."""
    ruling.move(player, *move_and_turn(list(words)))


@_ruling
@click.argument("turns", type=click.IntRange(0, 999_999), default=1)
@yes_option
def undo(ruling: Ruling, turns: int, yes: bool) -> None:
    """Take back TURNS turns, or one. A finished game reopens.

    0 lifts a resignation, a forfeit, an agreed draw or a ruling, and keeps every move.
    """
    _ask(ruling, f"Take back {counted(turns, 'turn')}?" if turns else "Lift the last ending?", yes)
    ruling.take_back(turns)


@_ruling
@click.argument("winners", metavar="WINNER...|draw", type=USER, nargs=-1, required=True)
@yes_option
def rule(ruling: Ruling, winners: tuple[str, ...], yes: bool) -> None:
    """Decide the result of a game, in play or finished."""
    drawn = [word.lower() for word in winners] == ["draw"]
    _ask(ruling, f"Rule it {'a draw' if drawn else f'a win for {listed(winners)}'}?", yes)
    ruling.rule(() if drawn else winners)


@_ruling
@yes_option
def cancel(ruling: Ruling, yes: bool) -> None:
    """End a game with no result. Its record stays."""
    _ask(ruling, "Cancel it?", yes)
    ruling.cancel()


@_ruling
@click.argument("old", type=USER)
@click.argument("new", type=USER)
@yes_option
def replace(ruling: Ruling, old: str, new: str, yes: bool) -> None:
    """Give a seat to another player. The game becomes unrated."""
    _ask(ruling, f"Give the seat of {old} to {new}?", yes)
    ruling.replace(old, new)


@_ruling
def pause(ruling: Ruling) -> None:
    """Stop a game's moves and clocks."""
    ruling.pause(True)


@_ruling
def resume(ruling: Ruling) -> None:
    """Let a paused game go on."""
    ruling.pause(False)


@_ruling
@click.argument("days", type=float)
@click.argument("players", metavar="[USER...]", type=USER, nargs=-1)
def extend(ruling: Ruling, days: float, players: tuple[str, ...]) -> None:
    """Give more time for this turn. It goes to these players, or to all who are due."""
    ruling.extend(days, players)


@click.group()
def ratings() -> None:
    """Show or rebuild the ratings."""


@ratings.command("show")
@_game_argument
@paged
def show_ratings(page: Page, game: type[Game]) -> list[Facts]:
    """List a game's ratings: the settled ones, then the provisional."""
    rows = queries.standings(open_home(), game.name, page)
    return [dict(row) | {"settled": bool(row["settled"])} for row in rows]


@ratings.command()
@click.argument("game", type=GAME, required=False)
def rebuild(game: type[Game] | None) -> None:
    """Replay the finished games, and rate them afresh."""
    home = open_home()
    for name in [game.name] if game else installed():
        count = checking.rebuild_ratings(home, name, shared.progress)
        say(f"Rebuilt the ratings of {name} from {counted(count, 'finished game')}.")
