"""The installed games: those in the entry-point group `pbm.games`, and the classics.

A built-in game is loaded only when it is asked for, since `deliver` starts anew for each mail.
"""

import logging
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pbm.boards._contract import Game

# A worker is handed its game and looks none up, so it is spared this import.
if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

log = logging.getLogger("pbm")

_GROUP, _OURS = "pbm.games", "pbm.boards."
_FIRST = "octex"
#: A club may have a plugin for one of these already. Theirs wins, so ours have no entry points.
_CLASSICS = {
    "chess": "pbm.boards.chess:Chess",
    "go": "pbm.boards.go:Go",
    "backgammon": "pbm.boards.backgammon:Backgammon",
    "checkers": "pbm.boards.checkers:Checkers",
    "reversi": "pbm.boards.reversi:Reversi",
    "hex": "pbm.boards.hex:Hex",
    "connect4": "pbm.boards.connect4:Connect4",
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
#: What a classic's key has before its name. Any other game's key is its name.
_CLASSIC_KEY = "pbm:"

_errors: dict[str, str] = {}


@cache
def _entries() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=_GROUP)}


@cache
def _load(name: str, target: str) -> type[Game] | None:
    from importlib.metadata import EntryPoint

    try:
        game: type[Game] = EntryPoint(name, target, _GROUP).load()
        if not issubclass(game, Game) or not game.name:
            raise TypeError("it is not a subclass of pbm.boards.Game with a name")
    except Exception as error:  # one broken plugin must not stop the other games
        log.error("the game %s cannot be loaded: %s", name, error)
        _errors[target] = f"{type(error).__name__}: {error}"
        return None
    return game


@cache
def _octagon_games() -> dict[str, str]:
    own = sorted(name for name, entry in _entries().items() if entry.module.startswith(_OURS))
    return {name: _entries()[name].value for name in sorted(own, key=lambda name: name != _FIRST)}


@cache
def _plugins() -> dict[str, type[Game]]:
    """The club's own games, by each name and alias."""
    others = (entry for entry in _entries().values() if entry.name not in _octagon_games())
    found = [game for entry in others if (game := _load(entry.name, entry.value))]
    return {alias: game for game in found for alias in game.aliases} | {g.name: g for g in found}


def has_plugins() -> bool:
    return bool(_plugins())


@cache
def _can_import(classic: str) -> bool:
    modules = (_CLASSICS[classic].partition(":")[0], _NEEDS.get(classic))
    return all(find_spec(module) for module in modules if module)


def _is_left_to_classic(name: str) -> bool:
    """False if a plugin has the name, even one that is broken."""
    return name in _CLASSICS and name not in _entries() and name not in _plugins()


def game_name(word: str) -> str:
    """The name of the game that answers to this word, or "". No built-in game is loaded."""
    if (word := word.lower()) in _octagon_games():
        return word
    if word in _plugins():
        return _plugins()[word].name
    name = _ALIASES.get(word, word)
    is_ours = name in _octagon_games() or (_is_left_to_classic(name) and _can_import(name))
    return name if is_ours and word not in _entries() else ""


def find_game(word: str) -> type[Game] | None:
    name = game_name(word)
    if name in _octagon_games():
        return _load(name, _octagon_games()[name])
    return (_plugins().get(name) or _load(name, _CLASSICS[name])) if name else None


def game_names() -> list[str]:
    """In the order of every list: Octex, the other octagon games, plugins, and the classics."""
    plugins = sorted(game.name for game in _plugins().values())
    names = dict.fromkeys([*_octagon_games(), *plugins, *_CLASSICS])
    return [name for name in names if game_name(name) == name]


def game_words() -> list[str]:
    """Each name and alias that a game answers to."""
    return [
        word for word in dict.fromkeys([*game_names(), *_plugins(), *_ALIASES]) if game_name(word)
    ]


@cache
def games() -> dict[str, type[Game]]:
    """Every game by name. It loads them all."""
    return {name: game for name in game_names() if (game := find_game(name))}


def classic_name(word: str) -> str:
    """The classic that this word is a name for, whoever has that name here, or ""."""
    name = _ALIASES.get(word.lower(), word.lower())
    return name if name in _CLASSICS else ""


def known_name(word: str) -> str:
    """As `game_name`, but also for a broken plugin, and for a classic that lacks its library."""
    word = word.lower()
    return game_name(word) or (word if word in _entries() or word in _CLASSICS else "")


def load_errors() -> dict[str, str]:
    """Why each plugin that cannot be loaded fails, and each built-in game that was tried."""
    _plugins()
    targets = [*_CLASSICS.items(), *((name, entry.value) for name, entry in _entries().items())]
    return {name: _errors[target] for name, target in targets if target in _errors}


def is_classic(game: type[Game]) -> bool:
    """False for a plugin of the same name, even one that is derived from ours."""
    return game.name in _CLASSICS and game.__module__.startswith(_OURS)


def key_for(name: str, classic: bool) -> str:
    """What is stored names its game by a key, which tells a classic from a plugin of its name."""
    return _CLASSIC_KEY * classic + name


def key_of(game: type[Game]) -> str:
    return key_for(game.name, is_classic(game))


def key_named(name: str) -> str:
    """The key of the game that has this name now."""
    return key_for(name, _is_left_to_classic(name) and _can_import(name))


def name_in(key: str) -> str:
    return key.removeprefix(_CLASSIC_KEY)


def stored_game(key: str) -> type[Game] | None:
    """A classic goes on beside a plugin of its name, as long as commands reach it by that name."""
    if (name := name_in(key)) == key:
        return None if _is_left_to_classic(game_name(name)) else find_game(name)
    return _load(name, _CLASSICS[name]) if game_name(name) == name and _can_import(name) else None


def why_missing(key: str) -> str:
    """The end of a sentence that starts with "It needs", for a key that has no game."""
    if (name := name_in(key)) == key:
        own = f"the club's own plugin {name}" if classic_name(name) else f"the game {name}"
        return f"{own}, which is not installed"
    if not _can_import(name):
        return f"the Python library {_NEEDS.get(name, name)}, which is not installed"
    if game_name(name) != name:
        return f"the built-in {name}, whose name a broken plugin or a plugin's alias has taken"
    return f"the built-in {name}, which cannot be loaded"
