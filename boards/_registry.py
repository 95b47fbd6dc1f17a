"""The installed games: those in the entry-point group `pbm.games`, and the classics."""

import logging
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from pbm.boards._contract import Game

log = logging.getLogger("pbm")

_GROUP, _OURS = "pbm.games", "pbm.boards."


#: A club may have a plugin for one of these already. Theirs wins, so ours have no entry points.
_CLASSICS = {
    "backgammon": "pbm.boards.backgammon:Backgammon",
    "checkers": "pbm.boards.checkers:Checkers",
    "chess": "pbm.boards.chess:Chess",
    "connect4": "pbm.boards.connect4:Connect4",
    "go": "pbm.boards.go:Go",
    "hex": "pbm.boards.hex:Hex",
    "reversi": "pbm.boards.reversi:Reversi",
}
#: The optional library without which a classic is absent.
_NEEDS = {"chess": "chess"}
#: Of the built-in games, as their classes have them, so that any word is looked up unloaded.
_ALIASES = {
    "draughts": "checkers",
    "octi-basic": "octilite",
    "octi-classic": "octi3base",
    "octi-fast": "octi",
    "othello": "reversi",
}

_errors: dict[str, str] = {}


@cache
def _entries() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=_GROUP)}


@cache
def _load(name: str) -> type[Game] | None:
    """The entry point of that name, or else the classic."""
    entry = _entries().get(name) or EntryPoint(name, _CLASSICS[name], _GROUP)
    try:
        game: type[Game] = entry.load()
        if not issubclass(game, Game) or not game.name:
            raise TypeError("it is not a subclass of pbm.boards.Game with a name")
    except Exception as error:  # one broken plugin must not stop the other games
        optional = () if name in _entries() else (entry.module, _NEEDS.get(name, ""))
        if not (isinstance(error, ModuleNotFoundError) and error.name in optional):
            log.error("the game %s cannot be loaded: %s", name, error)
            _errors[name] = f"{type(error).__name__}: {error}"
        return None
    return game


@cache
def _plugins() -> dict[str, type[Game]]:
    """The club's own games, by each name and alias."""
    names = (name for name, entry in _entries().items() if not entry.module.startswith(_OURS))
    found = [game for game in map(_load, names) if game]
    return {alias: game for game in found for alias in game.aliases} | {g.name: g for g in found}


def _classic(name: str) -> type[Game] | None:
    """None if a plugin has its name, even one that is broken."""
    return None if name in _entries() or name in _plugins() else _load(name)


def load_errors() -> dict[str, str]:
    """Why each installed game that cannot be loaded fails."""
    failed = [name for name in _entries() if not _load(name)]
    failed += [name for name in _CLASSICS if name not in _plugins() and not _classic(name)]
    return {name: _errors[name] for name in failed if name in _errors}


@cache
def games() -> dict[str, type[Game]]:
    """Every game by name, in alphabetical order."""
    loaded = (*map(_load, _entries()), *map(_classic, _CLASSICS))
    return dict(sorted({game.name: game for game in loaded if game}.items()))


@cache
def spellings() -> dict[str, type[Game]]:
    """Every game by each name and alias that it answers to."""
    words = (word for game in games().values() for word in (*game.aliases, game.name))
    return {word: game for word in words if (game := find_game(word))}


def find_game(word: str) -> type[Game] | None:
    """Of the built-in games it loads only that one, since `deliver` starts anew for each mail."""
    word = word.lower()
    if word in _entries() and (game := _load(word)) and game.name == word:
        return game
    if word in _plugins():
        return _plugins()[word]
    name = _ALIASES.get(word, word)
    if name in _CLASSICS:
        return None if word in _entries() else _classic(name)
    game = _load(name) if name in _entries() else None
    return game if game and word in game.aliases else None
