"""Writing a play such as `bar/22 13/7*`, and reading what players write."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from pbm.boards import UnreadableMove
from pbm.boards.backgammon._board import BAR, OFF, Board, Dice, Step, plays
from pbm.boards.backgammon._state import (
    AGREE,
    AUTOROLL,
    AUTOROLL_OFF,
    CONCESSIONS,
    DOUBLE,
    DROP,
    REFUSE,
    ROLL,
    TAKE,
    WINS,
)

_NAMES = {BAR: "bar", OFF: "off"}
_WORDS = {
    **{word: word for word in (ROLL, DOUBLE, TAKE, DROP, AGREE, REFUSE, AUTOROLL, AUTOROLL_OFF)},
    **dict.fromkeys(("rolls", "no double"), ROLL),
    **dict.fromkeys(("doubles", "redouble"), DOUBLE),
    "takes": TAKE,
    "drops": DROP,
    "autoroll on": AUTOROLL,
    **{
        f"{verb} {article}{WINS[size]}": word
        for word, size in CONCESSIONS.items()
        for verb in ("concede", "offer", "resign")
        for article in ("", "a ")
    },
}
_LONGEST = 120
_DICE = re.compile(r"([1-6])[- ]?([1-6]) ?: ?")
_PLACE = r"(?:bar|off|b|o|[0-9]{1,2})"
_PATH = re.compile(
    rf"({_PLACE}(?:/{_PLACE}(?: ?\*|x(?![2-4]))?)+)"
    r"(?: ?\( ?([1-4]) ?\)| ?x([2-4]))?(\*?)(?: ?[,;&] ?| and | |$)"
)


class Typed(NamedTuple):
    """A play as it was typed, which need not be legal."""

    #: Where each checker went from and to, by one die or by several.
    legs: list[tuple[int, int]]
    hits: int
    #: Empty, unless the roll was written in front.
    dice: Dice


def place_name(place: int) -> str:
    return _NAMES.get(place, str(place))


def spell(steps: Iterable[Step]) -> str:
    """A checker's steps are joined, and a point on its way is named only if it hit there."""
    paths: list[list[int]] = []
    hit: set[int] = set()
    for start, end, hits in sorted(steps, reverse=True):
        path = next((path for path in paths if path[-1] == start), None)
        if path is None:
            paths.append([start, end])
        elif start in hit and sum(start in each[1:] for each in paths) == 1:
            path.append(end)
        else:
            path[-1] = end
        if hits:
            hit.add(end)
    words = []
    for places, count in Counter(map(tuple, sorted(paths, reverse=True))).items():
        later = (place_name(place) + "*" * (place in hit) for place in places[1:])
        words.append("/".join([place_name(places[0]), *later]) + f"({count})" * (count > 1))
        hit.difference_update(places[1:])
    return " ".join(words)


@lru_cache(maxsize=64)
def spelled_plays(board: Board, roll: Dice) -> dict[str, Board]:
    return {spell(steps): end for end, steps in plays(board, roll).items()}


def tidy(text: str) -> str:
    return " ".join(text.lower().split())


def read(text: str) -> str | Typed:
    """A word such as "double" in its canonical spelling, or a play."""
    text = tidy(text)
    if word := _WORDS.get(re.sub("^i ", "", text).replace("auto roll", AUTOROLL).rstrip("!")):
        return word
    roll = _DICE.match(text)
    rest = re.sub(r"\benter (?:on |at )?", "bar/", text[roll.end() if roll else 0 :])
    rest = re.sub(r" ?(?:/|->?| to ) ?", "/", rest)
    legs: list[tuple[int, int]] = []
    hits = 0
    while len(text) <= _LONGEST and (path := _PATH.match(rest)):
        places = _places(re.findall(_PLACE, path[1]))
        if max(places) > BAR:
            break
        legs += [*pairwise(places)] * int(path[2] or path[3] or 1)
        hits += len(re.findall("[*x]", path[1] + path[4]))
        if not (rest := rest[path.end() :]):
            dice = sorted(map(int, roll.groups()), reverse=True) if roll else ()
            return Typed(legs, hits, tuple(dice))
    raise UnreadableMove(
        "Write where each checker goes from and to, such as 8/5 6/5, bar/22 or 6/off. "
        "The other moves are roll, double, take and drop."
    )


def _places(names: Sequence[str]) -> list[int]:
    return [int(name) if name.isdigit() else BAR if name[0] == "b" else OFF for name in names]
