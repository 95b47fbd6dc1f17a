"""How a game was set up: its rules, its players and its options."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pbm._errors import Refusal
from pbm._text import DAY, listed, suggestion
from pbm.boards import Game, Option, SecretGame
from pbm.boards._registry import find_game, games, spellings

CLOCK_OPTIONS = (
    Option("nagtime", "days between reminders; 0 for a last warning only", 7, 0, 365),
    Option("forfeittime", "days allowed for one move; 0 for no limit", 21, 0, 365),
    Option("totaltime", "days for all of a player's moves; 0 for no limit", 0, 0, 3650),
    Option("increment", "days added to the total time by each move", 0, 0, 365),
)
SERVER_OPTIONS = (
    *CLOCK_OPTIONS,
    Option("unrated", "leave the ratings alone"),
    Option("swap", "the second of two players may trade seats instead of moving first"),
    Option("publiccomments", "comments go to watchers and into the record"),
)
_CLOCK_DEFAULTS = {option.name: option.default for option in CLOCK_OPTIONS}


@dataclass(frozen=True)
class Setup:
    game: type[Game]
    players: tuple[str, ...]
    #: Only those that were chosen.
    options: Mapping[str, float]
    rules: int

    def start(self) -> Game:
        game, count = self.game, len(self.players)
        if count not in game.player_counts:
            counts = listed(map(str, game.player_counts), "or")
            raise Refusal(f"{game.title} is for {counts} players, not {count}.")
        if not 1 <= self.rules <= game.rules_version:
            raise Refusal(f"This pbm lacks version {self.rules} of the rules of {game.title}.")
        if self.has("swap") and count != 2:
            raise Refusal("-swap is for games of two players.")
        if self.has("swap") and self.has_secrets:
            raise Refusal(f"{game.title} has secrets, so the players cannot swap seats.")
        if self.has("increment") and not self.has("totaltime"):
            raise Refusal("-increment adds to a total time: give -totaltime=DAYS too.")
        own = {o.name: int(self.options[o.name]) for o in game.options if o.name in self.options}
        try:
            return game(count, own, self.rules)
        except ValueError as error:
            raise Refusal(str(error)) from None

    @property
    def has_secrets(self) -> bool:
        return issubclass(self.game, SecretGame)

    def has(self, option: str) -> bool:
        return bool(self.options.get(option))

    def seconds(self, clock_option: str) -> float:
        return self.options.get(clock_option, _CLOCK_DEFAULTS[clock_option]) * DAY

    @property
    def option_words(self) -> list[str]:
        return [n if value is True else f"{n}={value:g}" for n, value in self.options.items()]


def game_named(word: str) -> type[Game]:
    if game := find_game(word):
        return game
    hint = suggestion(word, spellings())
    raise Refusal(f"There is no such game here.{hint} The games are {listed(games())}.")


def read_options(
    game: type[Game], words: Iterable[str], also: tuple[str, ...] = ()
) -> dict[str, float]:
    """Options as typed: `size=5`, `-wrap`, `--Teams`. `also` names those that the caller reads."""
    known = {option.name: option for option in (*game.options, *SERVER_OPTIONS)}
    chosen: dict[str, float] = {}
    for word in words:
        name, _, typed = word.lstrip("-").lower().partition("=")
        if name not in known:
            names = [*known, *also]
            raise Refusal(
                f"{game.title} has no such option.{suggestion(name, names, '-{}')} "
                f"Its options are {listed('-' + name for name in names)}."
            )
        value = _value(known[name], typed)
        if chosen.setdefault(name, value) != value:
            raise Refusal(f"-{name} is given twice, with different values.")
    return {name: chosen[name] for name in known if name in chosen}


def _value(option: Option, typed: str) -> float:
    if option.is_switch:
        if typed:
            raise Refusal(f"-{option.name} is a switch: give it with no value, or leave it out.")
        return True
    in_days = option in CLOCK_OPTIONS
    shape = r"[0-9]{1,6}([.,][0-9]{1,2})?" if in_days else r"[0-9]{1,9}"
    if re.fullmatch(shape, typed):
        value = float(typed.replace(",", "."))
        if option.low <= value <= option.high:
            return value
    raise Refusal(
        f"-{option.name} takes a {'number of days' if in_days else 'whole number'} from "
        f"{option.low} to {option.high}, as in -{option.name}={option.default or 30}."
    )
