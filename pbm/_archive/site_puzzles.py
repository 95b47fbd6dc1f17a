"""The list of puzzles, and a page for each."""

import logging
import re
from functools import lru_cache
from itertools import islice

from pbm._archive import site_lessons
from pbm._errors import where_raised
from pbm._home import Home
from pbm._puzzles import puzzles
from pbm._puzzles.model import Puzzle
from pbm._puzzles.puzzles import Numbered
from pbm.boards import Game
from pbm.boards._registry import key_of

log = logging.getLogger("pbm")

#: Of each game, the newest. A page takes a tenth of a second, and a static site makes them all.
_LISTED_LIVE, _LISTED_STATIC = 100, 4


def path_of(puzzle: Numbered) -> str:
    return f"{puzzle.game.name}/puzzle-{puzzle.number}.html"


def listed(home: Home, game: type[Game], *, is_live: bool) -> list[Numbered]:
    newest = puzzles.available(home, game, reversed(puzzles.numbers(home, key_of(game))))
    return list(islice(newest, _LISTED_LIVE if is_live else _LISTED_STATIC))[::-1]


def listing(home: Home, *, is_live: bool) -> dict[type[Game], list[Numbered]]:
    return {game: listed(home, game, is_live=is_live) for game in puzzles.games(home)}


def page(home: Home, game: type[Game], name: str, *, is_live: bool) -> dict[str, object] | None:
    named = re.fullmatch("puzzle-([1-9][0-9]{0,8})", name)
    if not (named and (found := puzzles.numbered(home, game, number := int(named[1])))):
        return None
    if not (packed := _packed(game, number, found.puzzle.to_json())):
        return None
    later = (each for each in listed(home, game, is_live=is_live) if each.number > number)
    values = {"puzzle": found, "first": number, "following": next(later, None)}
    return {**values, "lessons": [found.lesson], "packed": packed}


@lru_cache(maxsize=64)
def _packed(game: type[Game], number: int, stored: str) -> str:
    try:
        return site_lessons.packed([Puzzle.from_json(stored).lesson(game, number)])
    except Exception as error:  # a plugin's fault must not cost the site its other pages
        log.warning("a puzzle of %s cannot be shown: %s", game.title, where_raised(error))
        return ""
