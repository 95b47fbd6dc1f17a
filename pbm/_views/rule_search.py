"""The passages of a game's help that best answer a question. It knows no game."""

import re
from collections import Counter
from functools import cache, lru_cache
from math import log, sqrt
from typing import NamedTuple

from pbm._views.blocks import Block, Verbatim
from pbm._views.illustrations import pictures_under
from pbm._views.layout import chunks_of, heading_of, is_drawing
from pbm._vocabulary import folded, games_in, groups, has, is_a, words_in
from pbm.boards import Game

_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|(?<=al)ly)$")
_EXAMPLE = re.compile(r"^ .*\b(?:challenge|PASSWORD)\b.*|\b(?:alice|bob)\b", re.MULTILINE)
_DOUBLED = re.compile(r"(\w)\1$")
#: A word of this length is also found as the end of another, as "slash" is in "backslash".
_LONG = 5
_MOST_WORDS = 40
#: A second passage is given if it has this share of the best one's score.
_CLOSE = 0.8
#: What a sample question in the very same words adds to a score. The passage's words give up to 1.
_SAMPLE_WORTH = 1.5
#: From this likeness on, two questions are taken for the same.
_SAME = 0.85


class _Passage(NamedTuple):
    heading: str
    text: str
    #: The stems of each.
    sentences: list[frozenset[str]]
    titled: frozenset[str]
    stems: frozenset[str]
    #: The stems of each question that the game says it answers.
    samples: list[frozenset[str]]


def answer(game: type[Game], question: str, *, sure: bool) -> list[Block]:
    """Unless it is `sure` to be about the game, the help must know most of its telling words."""
    passages, words = _passages(game), _words(question)[:_MOST_WORDS]
    asked = {w for w in words if _is_telling(w) and w != game.name}
    is_named = game.name in (words if sure else games_in(question).values())
    if not asked and is_named and not is_a_sample(game, question):
        return [Verbatim(passages[0].text)]
    faint = {w for w in words if is_a(w, "in many rules") or _is_notation(w)}
    having = {w: sum(bool(_fit(_stem(w), p.stems)) for p in passages) for w in asked | faint}
    known = [word for word in asked if having[word]]
    is_enough = known or (not asked and (len(faint) > 1 or any(map(_is_notation, faint))))
    if not ((is_enough if sure else 2 * len(known) > len(asked)) or is_a_sample(game, question)):
        return []
    weights = {
        _stem(word): log(1 + len(passages) / count) * (1 if word in asked else 0.5)
        for word, count in sorted(having.items())
        if count
    }
    # A help gives the main rule before its exceptions.
    by_words = [
        _score(each, weights, is_opening=not at) * (1 - at / len(passages) / 6)
        for at, each in enumerate(passages)
    ]
    most = max(by_words) or 1
    scored = [
        (score / most + _SAMPLE_WORTH * _likeness(game, question, each) ** 2, each)
        for score, each in zip(by_words, passages, strict=True)
    ]
    (top, best), *others = sorted(scored, key=lambda pair: -pair[0])[:2]
    if not top:
        return []
    close = [Verbatim(each.text) for score, each in others if score >= _CLOSE * top]
    return [Verbatim(best.text), *pictures_under(game, best.heading), *close]


def is_a_sample(game: type[Game], question: str) -> bool:
    """Whether it is all but the same as one of the game's `help_questions`."""
    return any(_likeness(game, question, each) >= _SAME for each in _passages(game))


def _score(passage: _Passage, weights: dict[str, float], *, is_opening: bool) -> float:
    """Words count for more in the heading, together in one sentence, and in several."""

    def found_in(stems: frozenset[str]) -> float:
        return sum(weight * _fit(stem, stems) for stem, weight in weights.items())

    best, *others = sorted(map(found_in, passage.sentences), reverse=True)
    total = found_in(passage.stems) + (found_in(passage.titled) + best + sum(others[:2]) / 2) / 2
    # The opening touches on everything, and advice only alludes to the rules.
    is_aside = is_opening or has(passage.heading, "heading of no rule")
    return total * (0.7 if is_aside else 1)


def _likeness(game: type[Game], question: str, passage: _Passage) -> float:
    """From 0 to 1: how much the question and the passage's nearest sample have of each other."""
    stems, weights = _stems(question, _MOST_WORDS), _weights(game)
    rarest = max(weights.values(), default=1)

    def share(these: frozenset[str], among: frozenset[str]) -> float:
        weighted = [(stem, weights.get(stem, rarest)) for stem in sorted(these)]
        return sum(w * _fit(stem, among) for stem, w in weighted) / sum(w for _, w in weighted)

    alike = (sqrt(share(stems, each) * share(each, stems)) for each in passage.samples if stems)
    return max(alike, default=0)


@cache
def _weights(game: type[Game]) -> dict[str, float]:
    """For each stem of the samples. Even "who" and "how" tell one question from another."""
    samples = [each for passage in _passages(game) for each in passage.samples]
    counts = Counter(stem for each in samples for stem in each)
    plain = _stems(" ".join(groups("in any question")))
    return {s: log(1 + len(samples) / n) * (0.6 if s in plain else 1) for s, n in counts.items()}


@cache
def _alike() -> dict[str, frozenset[str]]:
    alike = [_stems(line) for line in groups("alike in rules")]
    return {stem: group for group in alike for stem in group}


def _fit(stem: str, stems: frozenset[str]) -> float:
    if stem in stems or (len(stem) >= _LONG and any(each.endswith(stem) for each in stems)):
        return 1
    return 0 if stems.isdisjoint(_alike().get(stem, ())) else 0.8


def _is_notation(word: str) -> bool:
    return not word.isalpha() or (len(word) == 1 and word not in "ai")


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
    return [_passage(game, heading, text) for heading, text in found]


def _passage(game: type[Game], heading: str, text: str) -> _Passage:
    flat = " ".join(text.split())
    questions = "?".join(each for words, each in game.help_questions.items() if words in flat)
    samples = list(filter(None, map(_stems, questions.split("?"))))
    prose = _EXAMPLE.sub("", text)  # the players and words of an example are no rule
    sentences = [*(_stems(f"{heading} {each}") for each in re.split(r"\.\s", prose)), *samples]
    return _Passage(
        heading, text, sentences, _stems(heading), frozenset().union(*sentences), samples
    )


@lru_cache(maxsize=16)  # a question is held against each passage
def _stems(text: str, most: int | None = None) -> frozenset[str]:
    return frozenset(_stem(word) for word in _words(text)[:most] if not is_a(word, "in no rule"))


def _words(text: str) -> list[str]:
    return [folded(word) for word in words_in(text)]


def _stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", word))
