"""The games that can be started here. Those in play, tournaments and the archive go on anyway."""

from pbm._errors import Refusal
from pbm._home import Home
from pbm._records.setup import game_named
from pbm._text import listed
from pbm.boards import Game
from pbm.boards._registry import find_game, game_names, key_named
from pbm.boards._secrets import house_can_play


def names(home: Home) -> list[str]:
    chosen = home.settings.club.games
    return [name for name in game_names() if name in chosen or not chosen]


def games(home: Home) -> dict[str, type[Game]]:
    return {name: game for name in names(home) if (game := find_game(name))}


def includes(home: Home, game: type[Game]) -> bool:
    chosen = home.settings.club.games
    return (game.name in chosen or not chosen) and find_game(game.name) is game


def require(home: Home, game: type[Game]) -> None:
    if find_game(game.name) is not game:
        raise Refusal(
            f'This club now has a {game.title} of its own. "{game.name} challenge" starts a game.'
        )
    if game.name not in (offered := names(home)):
        others = f" The games are {listed(offered)}." * bool(offered)
        raise Refusal(f"This club starts no new games of {game.title}.{others}")


def first_game(home: Home, wished_key: str = "") -> type[Game]:
    """For somebody who names no game, or wishes for one: the first that the house can play."""
    in_order = sorted(names(home), key=lambda name: key_named(name) != wished_key)
    found = filter(None, map(find_game, in_order))
    game = next(filter(house_can_play, found), None)
    return game or game_named((names(home) or game_names())[0])
