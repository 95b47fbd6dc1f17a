"""The installed games, found through the entry-point group `pbm.games`."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbm.boards._contract import Game

log = logging.getLogger("pbm")

_errors: dict[str, str] = {}


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="pbm.games")}


@cache
def _load(name: str) -> type[Game] | None:
    try:
        game: type[Game] = _entries()[name].load()
        if not issubclass(game, Game) or not game.name:
            raise TypeError("it is not a subclass of pbm.boards.Game with a name")
    except Exception as error:  # one broken plugin must not stop the other games
        log.error("the game %s cannot be loaded: %s", name, error)
        _errors[name] = f"{type(error).__name__}: {error}"
        return None
    return game


def load_errors() -> dict[str, str]:
    """Why each installed game that cannot be loaded fails."""
    return {name: _errors[name] for name in _entries() if not _load(name)}


@cache
def games() -> dict[str, type[Game]]:
    """Every game by name, in alphabetical order."""
    found = {game.name: game for game in map(_load, _entries()) if game}
    return dict(sorted(found.items()))


@cache
def spellings() -> dict[str, type[Game]]:
    """Every game by each name and alias that it answers to."""
    return {alias: game for game in games().values() for alias in game.aliases} | games()


def find_game(word: str) -> type[Game] | None:
    word = word.lower()
    # Most mail names one game by its own name, and `deliver` need not load the others.
    if word in _entries() and (game := _load(word)) and game.name == word:
        return game
    return spellings().get(word)
