"""How a game was set up: its rules, its players and its options."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from pbm._errors import Refusal
from pbm._frozen import frozen
from pbm._records.options import Options, option_word, read_value
from pbm._text import DAY, listed, suggestion
from pbm.boards import Game, Option, SecretGame
from pbm.boards._registry import (
    find_game,
    game_names,
    game_words,
    known_name,
    stored_game,
    why_missing,
)

CLOCK_OPTIONS = (
    Option("nagtime", "days between reminders; 0 for a last warning only", 7, 0, 365),
    Option("forfeittime", "days allowed for one move; 0 for no limit", 21, 0, 365),
    Option("totaltime", "days for all of a player's moves; 0 for no limit", 0, 0, 3650),
    Option("increment", "days added to the total time by each move", 0, 0, 365),
)
LEVEL_OPTION = Option("house", "a level for the house, from 1 (gentle) to 5 (its best)", 0, 1, 5)
SERVER_OPTIONS = (
    *CLOCK_OPTIONS,
    Option("unrated", "leave the ratings alone"),
    Option("swap", "the second of two players may trade seats instead of moving first"),
    Option("publiccomments", "comments go to watchers and into the record"),
    LEVEL_OPTION,
)
_CLOCK_DEFAULTS = {option.name: option.default for option in CLOCK_OPTIONS}


@frozen
class Setup:
    game: type[Game]
    players: tuple[str, ...]
    #: Only those that were chosen.
    options: Options
    rules: int

    def start(self) -> Game:
        game, count = self.game, len(self.players)
        require_player_count(game, count)
        if not 1 <= self.rules <= game.rules_version:
            raise Refusal(f"This pbm lacks version {self.rules} of the rules of {game.title}.")
        if self.has("swap") and count != 2:
            raise Refusal("-swap is for games of two players.")
        if self.has("swap") and self.has_secrets:
            raise Refusal(f"{game.title} has secrets, so the players cannot swap seats.")
        if self.has("increment") and not self.has("totaltime"):
            raise Refusal("-increment adds to a total time: give -totaltime=DAYS too.")
        given = ((o, self.options[o.name]) for o in game.options if o.name in self.options)
        own = {o.name: v if isinstance(v, str) or o.has_fractions else int(v) for o, v in given}
        try:
            return game(count, own, self.rules)
        except ValueError as error:
            raise Refusal(str(error)) from None

    @cached_property
    def has_secrets(self) -> bool:
        return issubclass(self.game, SecretGame)

    @property
    def can_be_rated(self) -> bool:
        return not self.has("unrated") and self.start().can_be_rated()

    @property
    def is_solo(self) -> bool:
        return len(self.players) == 1

    @property
    def keeps_scores(self) -> bool:
        return self.game.result_scores is not Game.result_scores

    @property
    def house_level(self) -> int | None:
        """None if none was chosen: the house then thinks for as long as the settings say."""
        return self.options.get(LEVEL_OPTION.name) if has_levels(self.game) else None

    def has(self, option: str) -> bool:
        return bool(self.options.get(option))

    def seconds(self, clock_option: str) -> float:
        return float(self.options.get(clock_option, _CLOCK_DEFAULTS[clock_option])) * DAY

    @property
    def option_words(self) -> list[str]:
        return [option_word(name, value) for name, value in self.options.items()]


def game_named(word: str, offered: Sequence[str] = ()) -> type[Game]:
    """A refusal lists the `offered` games, or else all."""
    if game := find_game(word):
        return game
    if absent := known_name(word):
        why = f"The game {absent} is not installed here."
    else:
        why = f"There is no such game here.{suggestion(word, game_words())}"
    raise Refusal(f"{why} The games are {listed(offered or game_names())}.")


def game_of(key: str, what: str) -> type[Game]:
    """The game of something that is stored. `what` names that in a refusal."""
    if game := stored_game(key):
        return game
    raise Refusal(f"{what} needs {why_missing(key)}.")


def require_player_count(game: type[Game], count: int) -> None:
    """To be called before anything is made for each player, since the count may be huge."""
    if count not in game.player_counts:
        counts = listed(map(str, game.player_counts), "or")
        noun = "player" if counts == "1" else "players"
        raise Refusal(f"{game.title} is for {counts} {noun}, not {count}.")


def has_levels(game: type[Game]) -> bool:
    """False for a game with an option of its own by that name, which keeps its meaning."""
    return all(option.name != LEVEL_OPTION.name for option in game.options)


def off_switches(game: type[Game]) -> list[Option]:
    """Such as -noswap, for each of the server's switches that the game has on by default."""
    on = (each for each in SERVER_OPTIONS if each.name in game.switched_on)
    return [Option(f"no{each.name}", f"turn off the rule that {each.help}") for each in on]


def with_default_switches(game: type[Game], options: Options) -> Options:
    """For a new game. A record lists its switches, so it never gets these."""
    return {**options, **{name: True for name in game.switched_on if f"no{name}" not in options}}


def read_options(
    game: type[Game], words: Iterable[str], also: tuple[str, ...] = ()
) -> dict[str, Any]:
    """Options as typed: `size=5`, `-wrap`, `--Teams`. `also` names those that the caller reads."""
    general = (o for o in SERVER_OPTIONS if o is not LEVEL_OPTION or has_levels(game))
    known = {option.name: option for option in (*game.options, *off_switches(game), *general)}
    chosen: dict[str, float | str] = {}
    for word in words:
        name, _, typed = word.lstrip("-").partition("=")
        if (name := name.lower()) not in known:
            names = [*known, *also]
            raise Refusal(
                f"{game.title} has no such option.{suggestion(name, names, '-{}')} "
                f"Its options are {listed('-' + name for name in names)}."
            )
        value = read_value(known[name], typed, in_days=known[name] in CLOCK_OPTIONS)
        if chosen.setdefault(name, value) != value:
            raise Refusal(f"-{name} is given twice, with different values.")
    for name in game.switched_on:
        if name in chosen and f"no{name}" in chosen:
            raise Refusal(f"Give -{name} or -no{name}, not both.")
    return {name: chosen[name] for name in known if name in chosen}
