"""`pbm tournament`."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import click

from pbm._moderation import tournaments as organising
from pbm._moderation.reports import Report
from pbm._records.setup import read_options
from pbm._store.rows import Page
from pbm._text import counted
from pbm._tournaments import terms, tournaments
from pbm._tournaments.terms import BOARDS_AT_ONCE, Format, Terms
from pbm._views import crosstables
from pbm._views.blocks import paragraphs
from pbm._views.tournaments import tournament_view
from pbm.boards import Game
from pbm.boards._registry import find_game
from pbm.commands._cli import shared
from pbm.commands._cli.audience import by_mail, json_option
from pbm.commands._cli.output import paged, say, say_blocks, show
from pbm.commands._cli.shared import GAME, TEXT, Words, chosen_home
from pbm.commands._cli.users import USER

_name_argument = click.argument(
    "name", type=Words(lambda home, _: (each.name for each in tournaments.newest_first(home)))
)
_DATE = click.DateTime(["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%SZ"])
_ANNOUNCED = "It is announced to every member who takes broadcasts and has not entered."


def _number(name: str, least: int, most: int, meaning: str) -> Callable[[Any], Any]:
    return click.option(f"--{name}", type=click.IntRange(least, most), metavar="N", help=meaning)


class _Create(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A game's own option may be written with two dashes, and be called like one of ours."""
        game = find_game("".join([word for word in args if not word.startswith("-")][1:2]))
        own = {f"--{option.name}" for option in game.options} - {"--double"} if game else set()
        names = [word.partition("=")[0] for word in args]
        if "--format" in own or "--format" not in names:
            args = [word[name in own :] for word, name in zip(args, names, strict=True)]
        return super().parse_args(ctx, args)


@click.group("tournament")
def group() -> None:
    """Run round robins, Swiss events, knockouts, ladders and leagues."""


@group.command(cls=_Create, context_settings=shared.WITH_GAME_OPTIONS)
@click.argument("name", type=TEXT)
@click.argument("game", type=GAME)
@click.argument("words", metavar="[USER...] [-OPTION...]", type=USER, nargs=-1)
@click.option(
    "--format",
    "kind",
    type=click.Choice([each.value for each in Format], case_sensitive=False),
    help="Without it, a round robin whose games all start at once.",
)
@click.option("--starts", type=_DATE, metavar="DATE", help="Start by itself then: 2031-03-01, UTC.")
@_number(
    "rounds",
    1,
    63,
    "How often each two meet. In a Swiss, or with over two seats at a board, the number of rounds.",
)
@click.option("--double", is_flag=True, help="Each pair meets twice, with the seats changed.")
@_number("table", 2, 16, "Seats at a board.")
@_number(
    "boards", 1, 30, f"A player's games at a time, in a round robin or league ({BOARDS_AT_ONCE})."
)
@_number("rungs", 1, 63, f"How far up a ladder a challenge reaches ({Terms.rungs}).")
@_number("division", 2, 16, f"The most in a league's division ({Terms.division}).")
@_number("seasons", 1, 1000, "End a league after so many.")
@_number("rest", 0, 365, f"Days between a league's seasons ({Terms.rest}).")
@click.option(
    "--vacation",
    type=click.IntRange(0, terms.MOST_VACATION),
    metavar="DAYS",
    help="How long a player's vacations can hold up one game (its time for one move).",
)
@click.option("--quiet", is_flag=True, help="Do not announce it to the members.")
def create(
    name: str,
    game: type[Game],
    words: tuple[str, ...],
    kind: str | None,
    starts: datetime | None,
    table: int | None,
    vacation: int | None,
    quiet: bool,
    **numbers: int | None,
) -> None:
    """Open a tournament for entries, and announce it. USER+USER enters two partners."""
    typed = read_options(game, [word for word in words if word.startswith("-")])
    options = terms.with_usual_options(game, typed)
    given = {key: number for key, number in numbers.items() if number}
    chosen = terms.choose(game, options, Format(kind) if kind else None, table, vacation, **given)
    players = [word for word in words if not word.startswith("-")]
    moment = _moment(starts) if starts else None
    # Such a field is settled, and may start before anyone could answer an invitation.
    quiet = quiet or bool(players and not (kind or starts))
    organising.create(chosen_home(), name, game, options, chosen, players, moment, quiet=quiet)
    _print(name, warn=True)
    later = f'Nobody has been invited. "tournament announce {name}" invites the members.'
    say_blocks(paragraphs(later if quiet else _ANNOUNCED))


def _moment(date: datetime) -> float:
    return date.replace(tzinfo=UTC).timestamp()


@group.command()
@_name_argument
def announce(name: str) -> None:
    """Invite the members who have not entered."""
    organising.announce(chosen_home(), name)
    say(_ANNOUNCED)


@group.command()
@_name_argument
@click.argument("starts", metavar="DATE", type=_DATE)
def reschedule(name: str, starts: datetime) -> None:
    """Set the day on which it starts by itself."""
    organising.reschedule(chosen_home(), name, _moment(starts))
    _print(name, warn=True)


@group.command()
@_name_argument
@click.argument("players", metavar="USER...", type=USER, nargs=-1, required=True)
def enter(name: str, players: tuple[str, ...]) -> None:
    """Enter players. USER+USER enters two partners."""
    organising.enter(chosen_home(), name, players)
    _print(name, warn=True)


@group.command()
@_name_argument
@click.argument("player", metavar="USER", type=USER)
@click.option("--resign", is_flag=True, help="Also resign their games in play.")
def withdraw(name: str, player: str, resign: bool) -> None:
    """Take a player out. They get no new games."""
    organising.withdraw(chosen_home(), name, player, resign=resign)
    _print(name)


@group.command()
@_name_argument
def start(name: str) -> None:
    """Start the first games. The later ones start by themselves."""
    home = chosen_home()
    # By mail it runs in the daemon, which has other mail to see to.
    boards, more = organising.start(home, name, whole=not by_mail())
    if boards:
        rest = " Any others follow at the next tick." * more
        say(f"Started {counted(len(boards), 'game')}, from board {boards[0]}.{rest}")
    else:
        say(tournaments.named(home, name).told)
    if warnings := organising.warnings(home, tournaments.named(home, name)):
        say_blocks(paragraphs(*warnings))


@group.command()
@_name_argument
def finish(name: str) -> None:
    """End a ladder with its games in play, or a league with this season."""
    organising.finish(chosen_home(), name)
    _print(name)


@group.command()
@_name_argument
@click.option("--reason", type=TEXT, default="", help="The players are told it.")
@click.option("--keep-games", is_flag=True, help="Let the games in play be played out.")
def cancel(name: str, reason: str, keep_games: bool) -> None:
    """Call it off. Games in play end with no result, and finished ones stand."""
    count = organising.cancel(chosen_home(), name, reason, keep_games=keep_games)
    fate = "can be played out" if keep_games else "ended with no result"
    say("It is cancelled." + f" {counted(count, 'game')} in play {fate}." * bool(count))


@group.command("list")
@paged
def list_tournaments(page: Page) -> list[Report]:
    """List the tournaments, the newest first."""
    return organising.listing(chosen_home(), page)


@group.command("show")
@_name_argument
@json_option
def show_tournament(name: str, as_json: bool) -> None:
    """Show the table or the bracket."""
    if as_json:
        home = chosen_home()
        show(organising.details(home, tournaments.named(home, name)), as_json)
    else:
        _print(name)


def _print(name: str, *, warn: bool = False) -> None:
    home = chosen_home()
    view = tournament_view(home, tournament := tournaments.named(home, name))
    say_blocks(
        paragraphs(
            *crosstables.heading(view),
            *crosstables.results(view),
            *crosstables.games_of(view, None),
            *(() if tournament.started else view.about),
            *(organising.warnings(home, tournament) if warn else ()),
        )
    )
