"""A tournament's format and numbers: what the moderator may choose, and what is assumed."""

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import Any

from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._records.options import Options
from pbm._records.setup import Setup, with_default_switches
from pbm._text import DAY, listed
from pbm.boards import Game

BOARDS_AT_ONCE = 4
MOST_VACATION = 365
_VACATION_WITH_NO_MOVE_LIMIT = 21
#: Without a limit, a player who cannot win could put off the next round for ever.
_USUAL_OPTIONS = {name: {"drawafter": 30} for name in ("octilite", "octi", "octi3base")}


class Format(StrEnum):
    ROUND_ROBIN = "roundrobin"
    SWISS = "swiss"
    KNOCKOUT = "knockout"
    LADDER = "ladder"
    LEAGUE = "league"


#: The formats that each number means something in.
_APPLIES = {
    "rounds": (Format.ROUND_ROBIN, Format.SWISS, Format.LEAGUE),
    "double": (Format.ROUND_ROBIN, Format.LEAGUE),
    "boards": (Format.ROUND_ROBIN, Format.LEAGUE),
    "rungs": (Format.LADDER,),
    "division": (Format.LEAGUE,),
    "seasons": (Format.LEAGUE,),
    "rest": (Format.LEAGUE,),
}


@frozen
class Terms:
    """They are stored by these names. The defaults stand for what is not stored."""

    format: Format = Format.ROUND_ROBIN
    #: Of a Swiss or of tables, where 0 leaves it to the number of entries. Otherwise, how often
    #: each two meet.
    rounds: int = 1
    #: How many entries a board can have, the most last.
    sizes: tuple[int, ...] = (2,)
    #: The players in an entry.
    partners: int = 1
    #: The most that one entry plays at a time in a round robin; 0 for all of them.
    boards: int = 0
    #: How far up a ladder a challenge reaches.
    rungs: int = 3
    #: The most entries in a division.
    division: int = 6
    #: 0 for no end.
    seasons: int = 0
    #: Days between two seasons.
    rest: int = 0
    #: A ladder takes no more challenges, and a league starts no further season.
    closing: bool = False
    #: The days for which each player's vacations can stop their clock in one game. With None, as
    #: releases up to 1.1 stored it, a round waits for every vacation and for every player.
    vacation: int | None = None
    #: An unplayed round adds nothing to the tie-breaks, as in tables that those releases published.
    plain_tie_breaks: bool = False

    @property
    def limits_waiting(self) -> bool:
        return self.vacation is not None

    @property
    def all_at_once(self) -> bool:
        return self.format is Format.ROUND_ROBIN and not self.boards

    @property
    def at_tables(self) -> bool:
        return self.sizes[-1] > 2

    @property
    def seats(self) -> int:
        """The players at a full board."""
        return self.sizes[-1] * self.partners

    @property
    def most_entries(self) -> int:
        return 16 if self.all_at_once else 64


def with_usual_options(game: type[Game], options: Options) -> Options:
    usual = _USUAL_OPTIONS.get(game.name, {})
    options = with_default_switches(game, options)
    return {**options, **{name: value for name, value in usual.items() if name not in options}}


def choose(
    game: type[Game],
    options: Options,
    format: Format | None,
    table: int | None,
    vacation: int | None = None,
    **given: Any,
) -> Terms:
    """`given` has the other numbers that were chosen, by the names of their flags."""
    kind = format or Format.ROUND_ROBIN
    for name in given:
        if kind not in _APPLIES[name]:
            raise Refusal(f"--{name} is for --format {listed(_APPLIES[name], 'or')}.")
    sizes, partners = _seating(game, options, table)
    terms = Terms(kind, sizes=sizes, partners=partners)
    _check_seating(game, terms)
    if given.pop("double", 0) and (terms.at_tables or given.setdefault("rounds", 2) != 2):
        raise Refusal("--double is --rounds 2, and is for two sides at a board.")
    if kind is Format.SWISS or terms.at_tables:
        given.setdefault("rounds", 0)
    elif given.get("rounds", 1) > 2:
        raise Refusal("In a round robin, --rounds is how often each two meet: 1 or 2.")
    if kind in _APPLIES["boards"] and (format or terms != Terms()):
        given.setdefault("boards", BOARDS_AT_ONCE)
    if vacation is None:
        move = Setup(game, (), options, game.rules_version).seconds("forfeittime")
        vacation = round(move / DAY) or _VACATION_WITH_NO_MOVE_LIMIT
    terms = replace(terms, vacation=vacation, **given)
    if kind is Format.LEAGUE and terms.division < terms.sizes[-1]:
        raise Refusal(f"A division must fill a board: give --division {terms.sizes[-1]} or more.")
    return terms


def _seating(game: type[Game], options: Options, table: int | None) -> tuple[tuple[int, ...], int]:
    possible = {}
    for seats in game.player_counts:
        with suppress(Refusal):
            possible[seats] = _teams(game, options, seats)
    seats = table or min(possible.keys() - {1}, default=2)
    teams = _teams(game, options, seats)  # the game itself refuses a wrong number of seats
    partners = len(teams[0])
    if len(teams) < 2 or {len(team) for team in teams} not in ({1}, {2}):
        raise Refusal("A tournament needs rival players, or rival pairs, at each board.")
    sizes = [n for n in range(2, len(teams) + 1) if len(possible.get(n * partners, ())) == n]
    return tuple(sizes), partners


def _teams(game: type[Game], options: Options, seats: int) -> tuple[tuple[str, ...], ...]:
    return Setup(game, ("player",) * seats, options, game.rules_version).start().teams()


def _check_seating(game: type[Game], terms: Terms) -> None:
    if terms.format is Format.LADDER and terms.at_tables:
        raise Refusal("A ladder's games are between two sides, so it has no larger tables.")
    if terms.format is Format.KNOCKOUT and len(terms.sizes) < terms.sizes[-1] - 1:
        raise Refusal(f"A knockout needs smaller tables too, which {game.title} does not have.")


def seat_order(game: type[Game], options: Options, entries: tuple[str, ...]) -> list[str]:
    """The userids at a board, with partners where the game wants them."""
    names = [name for entry in entries for name in entry.split("+")]
    if len(names) == len(entries):
        return names
    sides = [side for team in _teams(game, options, len(names)) for side in team]
    return [names[sides.index(side)] for side in game.all_sides[: len(names)]]
