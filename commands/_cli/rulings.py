"""The rulings of `pbm game`."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from pbm._matches import ratings, rulings
from pbm._matches.match import Match
from pbm._matches.rulings import Ruling
from pbm._moderation import accounts, audit, games, impartiality
from pbm._text import counted, listed
from pbm.boards import Game
from pbm.commands._cli import shared
from pbm.commands._cli.audience import by_mail
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import TEXT, chosen_home, confirm, yes_option
from pbm.commands._cli.users import USER, reason_option
from pbm.commands._mail.grammar import move_and_turn

_Decide = Callable[..., Ruling]
COMMANDS: list[click.Command] = []
_public_reason_option = click.option(
    "--reason",
    type=TEXT,
    prompt="Reason, for the public record",
    help="It enters the game's public record. Asked for if absent.",
)


def _ruling(*parameters: Callable[[Any], Any]) -> Callable[[_Decide], _Decide]:
    """Make a command of a function that is given the match and these parameters."""
    # Those that ask first are the ones that write an event.
    reason = _public_reason_option if yes_option in parameters else reason_option

    def make(decide: _Decide) -> _Decide:
        def run(game: type[Game], board: int, reason: str, **arguments: Any) -> None:
            match, reason = games.find(chosen_home(), game, board), audit.tidy_reason(reason)
            match = games.rule(match, reason, decide.__name__, decide(match, **arguments))
            say(f"{games.standing(match)} The players have been told.")
            if not by_mail():  # or the daemon's chores see to it
                ratings.Rebuild(match.home, match.game_key).finish()
            if match.paused and (empty := match.empty_seats()):
                say(f"It cannot go on until you replace {listed(empty)}, and then resume it.")

        command = click.command(decide.__name__, help=decide.__doc__)(run)
        for parameter in (shared.game_argument, shared.board_argument, reason, *parameters):
            parameter(command)
        COMMANDS.append(command)
        return decide

    return make


def _ask(match: Match, question: str, yes: bool) -> None:
    confirm(f"{games.standing(match)} {question}", yes)


def _guard_secrets(match: Match, kind: type[Ruling]) -> None:
    if why := impartiality.why_not_rule(match, kind):
        shared.require_shell(why)


def _seats(match: Match, names: Iterable[str]) -> list[int]:
    return [games.seat_named(match, name).number for name in names]


@_ruling(
    click.argument("player", metavar="USER", type=USER),
    click.argument("words", metavar="MOVE", type=TEXT, nargs=-1, required=True),
)
def move(match: Match, player: str, words: tuple[str, ...]) -> Ruling:
    """Move for a player."""
    _guard_secrets(match, rulings.MoveFor)
    return rulings.MoveFor(games.seat_named(match, player).number, *move_and_turn(list(words)))


@_ruling(click.argument("turns", type=click.IntRange(0, 999_999), default=1), yes_option)
def undo(match: Match, turns: int, yes: bool) -> Ruling:
    """Take back TURNS turns, or one. A finished game reopens.

    0 lifts a resignation, a forfeit, an agreed draw or a ruling, and keeps every move.
    """
    _guard_secrets(match, rulings.TakeBack)
    _ask(match, f"Take back {counted(turns, 'turn')}?" if turns else "Lift the last ending?", yes)
    return rulings.TakeBack(turns)


@_ruling(
    click.argument("winners", metavar="WINNER...|draw", type=USER, nargs=-1, required=True),
    yes_option,
)
def rule(match: Match, winners: tuple[str, ...], yes: bool) -> Ruling:
    """Decide the result of a game, in play or finished."""
    drawn = [word.lower() for word in winners] == ["draw"]
    seats = [] if drawn else _seats(match, winners)
    _ask(match, f"Rule it {'a draw' if drawn else f'a win for {listed(winners)}'}?", yes)
    return rulings.Decide(seats)


@_ruling(yes_option)
def cancel(match: Match, yes: bool) -> Ruling:
    """End a game with no result. Its record stays."""
    _ask(match, "Cancel it?", yes)
    return rulings.Cancel()


@_ruling(click.argument("old", type=USER), click.argument("new", type=USER), yes_option)
def replace(match: Match, old: str, new: str, yes: bool) -> Ruling:
    """Give a seat to another player. The game becomes unrated."""
    _guard_secrets(match, rulings.Replace)
    _ask(match, f"Give the seat of {old} to {new}?", yes)
    return rulings.Replace(games.seat_named(match, old).number, accounts.player(match.home, new))


@_ruling()
def pause(match: Match) -> Ruling:
    """Stop a game's moves and clocks."""
    return rulings.Pause()


@_ruling()
def resume(match: Match) -> Ruling:
    """Let a paused game go on."""
    return rulings.Resume()


@_ruling(
    click.argument("days", type=float),
    click.argument("players", metavar="[USER...]", type=USER, nargs=-1),
)
def extend(match: Match, days: float, players: tuple[str, ...]) -> Ruling:
    """Give more time for this turn. It goes to these players, or to all who are due."""
    return rulings.Extend(days, _seats(match, players))
