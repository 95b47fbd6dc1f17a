"""The passage of a game's help that best answers a question. It knows no game."""

import re
from functools import cache
from math import log
from typing import NamedTuple

from pbm._views.blocks import Block, Verbatim
from pbm._views.illustrations import pictures_under
from pbm._views.layout import chunks_of, heading_of, is_drawing
from pbm._vocabulary import folded, is_a, words_in
from pbm.boards import Game

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")
_EXAMPLE = re.compile(r"^ .*\b(?:challenge|PASSWORD)\b.*|\b(?:alice|bob)\b", re.MULTILINE)
_DOUBLED = re.compile(r"(\w)\1$")
#: A word of this length is also found as the end of another, as "slash" is in "backslash".
_LONG = 5
_MOST_WORDS = 40


class _Passage(NamedTuple):
    heading: str
    text: str
    words: frozenset[str]
    stems: frozenset[str]


def answer(game: type[Game], question: str, *, sure: bool) -> list[Block]:
    """Unless it is `sure` to be about the game, the help must know most of its telling words."""
    passages = _passages(game)
    asked = {w for w in _words(question)[:_MOST_WORDS] if _is_telling(w) and w != game.name}
    having = {word: [each for each in passages if _has(each, word)] for word in asked}
    known = {word: found for word, found in having.items() if found}
    if not asked and game.name in _words(question):
        return [Verbatim(passages[0].text)]
    if not known or not (sure or 2 * len(known) > len(asked)):
        return []
    best = max(passages, key=lambda each: _score(each, known, passages))
    return [Verbatim(best.text), *pictures_under(game, best.heading)]


def _score(passage: _Passage, known: dict[str, list[_Passage]], passages: list[_Passage]) -> float:
    """A rare word counts for more, and so does one in the heading or in the very form asked."""
    titled = set(map(_stem, _words(passage.heading)))
    total = sum(
        log(1 + len(passages) / len(found))
        * (2 if _stem(word) in titled else 1.2 if word in passage.words else 1)
        for word, found in known.items()
        if passage in found
    )
    # The opening touches on everything, and explains nothing.
    return total / 2 if passage.heading == passages[0].heading else total


def _is_telling(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and not is_a(word, "in any question", "prose")


def _has(passage: _Passage, word: str) -> bool:
    stem = _stem(word)
    return stem in passage.stems or (
        len(stem) >= _LONG and any(each.endswith(stem) for each in passage.stems)
    )


@cache
def _passages(game: type[Game]) -> list[_Passage]:
    """Each paragraph, with the list, table or diagram that it leads to."""
    found: list[tuple[str, str]] = []
    heading = ""
    for chunk in chunks_of(game.help):
        if title := heading_of(chunk):
            heading = title
            chunk = "\n".join(chunk.split("\n")[1 if chunk.startswith("#") else 2 :])
        if not chunk:
            continue
        last = found[-1][1] if found and found[-1][0] == heading else ""
        if last and (last.endswith(":") or chunk.startswith((" ", "- ")) or is_drawing(chunk)):
            found[-1] = heading, f"{last}\n\n{chunk}"
        else:
            found.append((heading, chunk))
    # The players and words of an example are no rule.
    prose = [(heading, _EXAMPLE.sub("", text)) for heading, text in found]
    words = (frozenset(_words(f"{heading} {text}")) for heading, text in prose)
    return [
        _Passage(heading, text, each, frozenset(map(_stem, each)))
        for (heading, text), each in zip(found, words, strict=True)
    ]


def _words(text: str) -> list[str]:
    return [folded(word) for word in words_in(text)]


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))
