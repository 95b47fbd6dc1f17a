"""Ordinary words, by which prose is told from a name and from a command. `words.txt` has them."""

import re
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from pbm._accounts.userids import unaccented
from pbm._text import plain
from pbm.boards._registry import find_game

_WORD = re.compile(r"\w+(?:['.@+-]\w+)*")
_INFLECTED = re.compile(
    "[a-z]{3,}(?:ed|ing|ful|less|ous|ish|ese|ive|[ai]ble|[ts]ion|ment|ness|[ltes]ly|[ai]stic|stood)"
)


def words_in(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", plain(text)))


def folded(word: str) -> str:
    return unaccented(word).lower().replace("'", "")


@cache
def _kinds() -> dict[str, frozenset[str]]:
    listed = tomllib.loads((files(__package__) / "words.txt").read_text("utf-8"))
    return {kind: frozenset(map(folded, text.split())) for kind, text in listed.items()}


def is_a(word: str, *kinds: str) -> bool:
    return any(folded(word) in _kinds()[kind] for kind in kinds)


def is_courtesy(word: str) -> bool:
    """It adds nothing to an answer but good manners."""
    return is_a(word, "greeting", "yes", "agreement", "courtesy") or bool(find_game(word))


def is_ordinary(word: str) -> bool:
    return is_courtesy(word) or is_a(word, "no", "stop", "everyday", "playing", "joining")


def may_be_a_remark(word: str) -> bool:
    """No list has every word, so the endings of English adjectives and participles count too."""
    return is_a(word, "remark") or bool(_INFLECTED.fullmatch(word.lower()))


def is_senders_own(word: str, display_name: str, address: str) -> bool:
    """Whether the From header has this word, as it has most people's names."""
    local = address.partition("@")[0]
    own = [*words_in(display_name), local, *re.findall("[a-z]+", local)]
    return folded(word) in map(folded, own)
