"""The passages of a game's help that best answer a question. It knows no game."""

import re
from functools import cache
from math import log
from typing import NamedTuple

from pbm._views.blocks import Block, Verbatim
from pbm._views.illustrations import pictures_under
from pbm._views.layout import chunks_of, heading_of, is_drawing
from pbm._vocabulary import folded, groups, has, is_a, words_in
from pbm.boards import Game

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ly)$")
_EXAMPLE = re.compile(r"^ .*\b(?:challenge|PASSWORD)\b.*|\b(?:alice|bob)\b", re.MULTILINE)
_DOUBLED = re.compile(r"(\w)\1$")
#: A word of this length is also found as the end of another, as "slash" is in "backslash".
_LONG = 5
_MOST_WORDS = 40
#: A second passage is given if it has this share of the best one's score.
_CLOSE = 0.75


class _Passage(NamedTuple):
    heading: str
    text: str
    #: The stems of each.
    sentences: list[frozenset[str]]
    titled: frozenset[str]
    words: frozenset[str]
    stems: frozenset[str]


def answer(game: type[Game], question: str, *, sure: bool) -> list[Block]:
    """Unless it is `sure` to be about the game, the help must know most of its telling words."""
    passages, words = _passages(game), _words(question)[:_MOST_WORDS]
    asked = {w for w in words if _is_telling(w) and w != game.name}
    if not asked and game.name in words:
        return [Verbatim(passages[0].text)]
    faint = {w for w in words if is_a(w, "in many rules") or not w.isalpha()}
    senses = {word: _senses(game, word) for word in sorted(asked | faint)}
    having = {w: sum(bool(_fit(senses[w], p.stems)) for p in passages) for w in senses}
    known = [word for word in asked if having[word]]
    is_enough = known or (not asked and (len(faint) > 1 or not all(map(str.isalpha, faint))))
    if not (is_enough if sure else 2 * len(known) > len(asked)):
        return []
    weighted = [
        (word, senses[word], log(1 + len(passages) / count) * (1 if word in asked else 0.5))
        for word, count in having.items()
        if count
    ]
    # A help gives the main rule before its exceptions.
    scored = [
        (_score(each, weighted, is_opening=not at) * (1 - at / len(passages) / 6), each)
        for at, each in enumerate(passages)
    ]
    (top, best), *others = sorted(scored, key=lambda pair: -pair[0])[:2]
    if not top:
        return []
    close = [Verbatim(each.text) for score, each in others if score >= _CLOSE * top]
    return [Verbatim(best.text), *pictures_under(game, best.heading), *close]


def _score(
    passage: _Passage, weighted: list[tuple[str, dict[str, float], float]], *, is_opening: bool
) -> float:
    """Words count for more in the heading, together in one sentence, and in the form asked."""

    def found_in(stems: frozenset[str]) -> float:
        return sum(weight * _fit(senses, stems) for _, senses, weight in weighted)

    together = max(map(found_in, passage.sentences))
    exact = sum(weight for word, _, weight in weighted if word in passage.words)
    total = found_in(passage.stems) + found_in(passage.titled) + together / 2 + exact / 4
    # The opening touches on everything, and advice only alludes to the rules.
    is_aside = is_opening or has(passage.heading, "heading of no rule")
    return total * (0.7 if is_aside else 1)


def _senses(game: type[Game], word: str) -> dict[str, float]:
    """The stems that the help may have for this word, each with what it counts for."""
    return dict.fromkeys(_alike(game).get(_stem(word), ()), 0.8) | {_stem(word): 1}


@cache
def _alike(game: type[Game]) -> dict[str, frozenset[str]]:
    alike: dict[str, frozenset[str]] = {}
    everywhere = [(group, group) for group in groups("alike in rules")]
    for terms, everyday in [*everywhere, *game.everyday_words.items()]:
        for stem in _stems(everyday):
            alike[stem] = alike.get(stem, frozenset()) | _stems(terms)
    return alike


def _fit(senses: dict[str, float], stems: frozenset[str]) -> float:
    return max((worth for stem, worth in senses.items() if _is_among(stem, stems)), default=0)


def _is_among(stem: str, stems: frozenset[str]) -> bool:
    return stem in stems or (len(stem) >= _LONG and any(each.endswith(stem) for each in stems))


def _is_telling(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and not is_a(word, "in any question", "prose")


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
        if chunk.startswith("- ") and last[-1:] in ("", "."):  # each item is a rule by itself
            found += [(heading, item) for item in re.split(r"\n(?=- )", chunk)]
        elif last and (last.endswith(":") or chunk.startswith((" ", "- ")) or is_drawing(chunk)):
            found[-1] = heading, f"{last}\n\n{chunk}"
        else:
            found.append((heading, chunk))
    return [_passage(heading, text) for heading, text in found]


def _passage(heading: str, text: str) -> _Passage:
    prose = _EXAMPLE.sub("", text)  # the players and words of an example are no rule
    sentences = [_stems(f"{heading} {each}") for each in re.split(r"\.\s", prose)]
    words = frozenset(_words(f"{heading} {prose}"))
    return _Passage(heading, text, sentences, _stems(heading), words, frozenset(map(_stem, words)))


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, _words(text)))


def _words(text: str) -> list[str]:
    return [folded(word) for word in words_in(text)]


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))
