"""A match's options as a reader would say them. As they are typed, they belong in commands only."""

from collections.abc import Iterable

from pbm._matches.match import Match
from pbm._records.options import split_options
from pbm._records.setup import CLOCK_OPTIONS
from pbm._text import counted
from pbm.boards._registry import find_game

#: The server's own options, by name. The value goes in the braces.
_PHRASES = {
    "house": "the house plays at level {}",
    "nagtime": "reminders {} apart",
    "forfeittime": "{} for a move",
    "totaltime": "{} for all of a player's moves",
    "increment": "{} added by each move",
    "swap": "the second player may swap seats",
    "noswap": "no swap",
    "publiccomments": "public comments",
}
_AT_ZERO = {
    "nagtime": "no reminder but a last warning",
    "forfeittime": "no time limit for a move",
    "totaltime": "no limit on the total time",
}
_IN_DAYS = {option.name for option in CLOCK_OPTIONS}


def options_of(match: Match) -> str:
    return options_in_words(match.game, split_options(match.options))


def options_in_words(game: str, words: Iterable[str]) -> str:
    """From words such as "size=3". It needs no plugin, as an archived game's may be gone."""
    kind = find_game(game)
    own = {option.name for option in kind.options} if kind else set()
    return ", ".join(_phrase(word, own) for word in words)


def _phrase(word: str, games_own: set[str]) -> str:
    name, _, value = word.partition("=")
    if name in games_own or name not in _PHRASES:
        return f"{name} {value}".rstrip()
    if value == "0" and name in _AT_ZERO:
        return _AT_ZERO[name]
    return _PHRASES[name].format(counted(float(value), "day") if name in _IN_DAYS else value)
