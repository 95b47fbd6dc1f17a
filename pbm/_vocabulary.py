"""Finding the kinds of words that `vocabulary.toml` lists, in what people write.

That file explains how a phrase is written. Case, accents, hyphens and apostrophes never count.
"""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from pbm._text import nearest, plain, unaccented
from pbm.boards._registry import classic_name, game_name

_MOST_READ = 10_000
_WORD = re.compile(r"\w+(?:['.@+-]\w+)*|\N{THUMBS UP SIGN}")
_LONG_WORD = re.compile("[A-Za-z]{5,}")
_INFLECTED = re.compile(
    "[a-z]{3,}(?:ed|ing|ful|less|ous|ish|ese|ive|[ai]ble|[ts]ion|ment|ness|[ltes]ly|[ai]stic|stood)"
)
# Text is searched in a form in which each word has one sign after it: a space, a comma or the end
# of a line. A full stop stands between two sentences, so that no phrase reaches across.
_SIGNS = {
    "(": "(?:",
    ")": ")",
    "[": "(?:",
    "]": ")?",
    "|": "|",
    "+": "+",
    "^": "(?<=[,.\n])",
    "$": "(?<=[,\n])",
    "_": "(?:[^ ,.\n]+[ ,\n])",
    "~": "(?:[^ ,.\n]+[ ,\n]){0,8}",
    "...": "(?:[^ ,.\n]+[ \n]){0,3}",
}


def words_in(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", plain(text)))


def folded(text: str) -> str:
    return (text if text.isascii() else unaccented(text)).lower().replace("'", "").replace("-", "")


def is_a(word: str, *kinds: str) -> bool:
    """For kinds that list single words."""
    word = folded(word)
    return any(word in _words(kind) for kind in kinds)


def groups(kind: str) -> list[str]:
    """For a kind that lists single words, a group to a line."""
    return str(_listed()[kind]).splitlines()


def has(text: str, kind: str) -> bool:
    return bool(_pattern(kind).search(_searchable(text)))


def is_only(text: str, kind: str) -> bool:
    """Whether the whole text is of that kind, whatever its punctuation."""
    return bool(_pattern(kind).fullmatch(_as_one_clause(text), 1))


def starts_with(text: str, kind: str) -> bool:
    return bool(_pattern(kind).match(_searchable(text), 1))


def around(text: str, kind: str) -> tuple[list[str], list[str]] | None:
    """The words before the first phrase of that kind, and those after it, folded."""
    if not (found := _pattern(kind).search(text := _searchable(text))):
        return None
    return _WORD.findall(text[: found.start()]), _WORD.findall(text[found.end() :])


def lines_with(text: str, kind: str, skipping: str = "") -> set[int]:
    """The numbers, from 0, of the lines that hold a phrase of that kind or a part of one.

    The words of any phrase of the kind `skipping` do not count.
    """
    text, numbers = _searchable(text), set[int]()
    if skipping:
        text = _pattern(skipping).sub(lambda found: re.sub(r"\w+", "x", found[0]), text)
    for found in _pattern(kind).finditer(text):
        first = text.count("\n", 0, found.start())
        numbers.update(range(first, first + found[0][:-1].count("\n") + 1))
    return numbers


def respelt(text: str, kind: str) -> str:
    """With each slip for a word of that kind put right. "Deleted" is no slip for "delete"."""

    def meant(word: str) -> str:
        typed = word.lower()
        alike = [each for each in _words(kind) if each[0] == typed[0]]
        near = nearest(typed, alike, cutoff=0.82)
        is_word = near and (typed in (f"{near}d", f"{near}s", f"{near}ing") or near == f"{typed}s")
        return near if near and not (is_word or is_ordinary(typed)) else word

    spellings = {word: meant(word) for word in set(_LONG_WORD.findall(text))}
    return _LONG_WORD.sub(lambda found: spellings[found[0]], text)


def number_of(word: str) -> int | None:
    """For "one" to "ten"."""
    return _words("number").get(folded(word))


def is_rare_game(word: str) -> bool:
    """Whether it is the name of a game here, and nothing else. "Go" and "chess" are not."""
    return bool(game_name(word)) and not classic_name(word)


def games_in(text: str) -> dict[str, str]:
    """The words that name a game here, each with that game's name, in the order written.

    A well-known name counts only where the words around it speak of playing that game.
    """
    text = text[:_MOST_READ]
    words = dict.fromkeys(word.lower().removesuffix("'s") for word in words_in(text))
    named = {word: name for word in words if (name := game_name(word))}
    return {w: name for w, name in named.items() if is_rare_game(w) or _is_meant_as_game(w, text)}


def _is_meant_as_game(word: str, text: str) -> bool:
    def marked(spelling: str) -> str:
        """Only inside a clause, since a phrase would reach across a comma."""
        return re.sub(rf"(?<=\w) +{spelling}\b", " gamename", text)

    any_case = f"(?i:{word})"
    if [each.lower() for each in words_in(opening_line(text))] == [word]:
        return True
    if is_a(word, "verb and game"):
        return has(marked(any_case), "game for sure") or has(marked(word.title()), "likely game")
    whole = re.sub(rf"\b{any_case}\b", "gamename", text)
    return has(marked(any_case), "likely game") or has(whole, "game at the start")


def is_courtesy(word: str) -> bool:
    """Whether the text is only good manners, and adds nothing to an answer."""
    return is_a(word, "greeting", "thanks", "yes", "agreement", "courtesy") or is_rare_game(word)


def is_ordinary(word: str) -> bool:
    return is_courtesy(word) or is_a(word, "no", "stop", "everyday", "playing", "joining")


def may_be_a_remark(word: str) -> bool:
    """No list has every word, so the endings of English adjectives and participles count too."""
    return is_a(word, "remark") or bool(_INFLECTED.fullmatch(word.lower()))


def is_sentence(line: str) -> bool:
    """Whether it has a sign of prose, which no command has."""
    return line.endswith(("!", "?")) or has(line, "prose")


def asks(text: str) -> bool:
    """Whether it holds a question, with or without its mark."""
    return bool(re.search(r"\?(?!\w)", text)) or has(text[:_MOST_READ], "question")


def opening_line(text: str) -> str:
    """The first that is more than a greeting such as "Hi Bob,"."""
    lines = map(plain, text.split("\n", 10)[:10])
    return next((line for line in lines if line and not _only_greets(line)), "")


def below_opening(text: str) -> str:
    lines = text.split("\n")
    opening = opening_line(text)
    return "\n".join(lines[list(map(plain, lines[:10])).index(opening) + 1 :]) if opening else ""


def has_second_thoughts(text: str) -> bool:
    """Whether the lines below its opening take that back, or set a condition."""
    return has(below_opening(text)[:_MOST_READ], "second thoughts")


def is_doubtful(text: str) -> bool:
    """Whether a yes at its opening is a scoff, or has second thoughts."""
    return has(opening_line(text), "scoffing") or has_second_thoughts(text)


def opens_with_no(text: str) -> bool:
    """As "No, keep it" does. Unlike for `yes_or_no`, any words may follow."""
    line = opening_line(text)
    return starts_with(line, "start of a no") and not (has(line, "no refusal") or asks(line))


def yes_or_no(text: str, also_yes: str = "") -> bool | None:
    """The answer that the text opens with, or None. `also_yes` is a kind that fits the question.

    A yes with second thoughts is none.
    """
    if "?" in (line := opening_line(text)):
        return None
    if also_yes and (rest := around(line, also_yes)):
        line = " ".join([*rest[0], "yes", *rest[1]])
    if is_only(line, "agrees"):
        return None if has_second_thoughts(text) else True
    return False if is_only(line, "declines") else None


def _only_greets(line: str) -> bool:
    """As "Hi Bob," does, and "Hi, stop" does not."""
    return is_only(line, "salutation") and not has(line, "answer")


@cache
def _listed() -> dict[str, str | list[str]]:
    return tomllib.loads((files("pbm") / "vocabulary.toml").read_text("utf-8"))


@cache
def _words(kind: str) -> dict[str, int]:
    """Each with its place in the list, from 1."""
    listed = _listed()[kind]
    assert isinstance(listed, str), f"{kind} lists phrases"
    return {word: place for place, word in enumerate(folded(listed).split(), 1)}


@cache
def _pattern(kind: str) -> re.Pattern[str]:
    return re.compile(f"(?<=[ ,.\n]){_source(kind)}")


def _source(kind: str) -> str:
    def part(token: str) -> str:
        if token.startswith("{"):
            return _source(token[1:-1])
        return _SIGNS.get(token) or f"{folded(token)}[ ,\n]"

    if isinstance(listed := _listed()[kind], str):
        return f"(?:(?:{'|'.join(_words(kind))})[ ,\n])"
    phrases = (re.findall(r"\{.+?\}|\.\.\.|[\w'-]+|\S", phrase) for phrase in listed)
    return f"(?:{'|'.join(''.join(map(part, tokens)) for tokens in phrases)})"


@lru_cache(maxsize=16)
def _as_one_clause(text: str) -> str:
    return _searchable(" ".join(words_in(text)))


@lru_cache(maxsize=16)  # one text is searched for many kinds in a row
def _searchable(text: str) -> str:
    def clause(words: str) -> str:
        return " ".join(folded(word).strip("_").replace(".", "") for word in words_in(words))

    def sentence(words: str) -> str:
        return ",".join(filter(None, map(clause, re.split("[,;:]| - ", words))))

    def line(words: str) -> str:
        said = ",.".join(filter(None, map(sentence, re.split(r"[.!?]+(?!\w)", words))))
        return said + ",." * bool(said and words.endswith((".", "!", "?")))

    return "." + "".join(f"{line(plain(each))}\n" for each in text.split("\n"))
