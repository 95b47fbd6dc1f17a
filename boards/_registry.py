"""The installed games, found through the entry-point group `pbm.games`."""

import logging
from functools import cache
from importlib.metadata import entry_points

from pbm.boards._contract import Game

log = logging.getLogger("pbm")


@cache
def games() -> dict[str, type[Game]]:
    """Every game by name, in alphabetical order."""
    found = {}
    for entry in entry_points(group="pbm.games"):
        try:
            game = entry.load()
            if not issubclass(game, Game):
                raise TypeError("it is not a subclass of pbm.boards.Game")
            found[game.name] = game
        except Exception as error:  # one broken plugin must not stop the other games
            log.error("the game %s cannot be loaded: %s", entry.name, error)
    return dict(sorted(found.items()))


@cache
def spellings() -> dict[str, type[Game]]:
    """Every game by each name and alias that it answers to."""
    return {alias: game for game in games().values() for alias in game.aliases} | games()


def find_game(word: str) -> type[Game] | None:
    return spellings().get(word.lower())
