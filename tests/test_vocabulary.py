"""The words that the server guesses from, and their matcher."""

import ast
import re
from random import Random

import pytest

from pbm import _vocabulary
from pbm._mail.format.wishes import Wish
from pbm._moderation import offered_actions
from pbm._vocabulary import (
    around,
    has,
    is_a,
    is_only,
    lines_with,
    opening_line,
    starts_with,
    words_in,
    yes_or_no,
)
from pbm.commands._mail.replies.everyday_wishes import Want
from tests.support.paths import ROOT

LISTED = _vocabulary._listed()
PHRASES = {kind: listed for kind, listed in LISTED.items() if isinstance(listed, list)}
#: The code puts these names together.
FAMILIES = {
    *(f"{no}wish for {want}" for want in Want for no in ("", "no ")),
    *(f"exactly {wish}" for wish in Wish),
    *(f"wish to {each}" for each in (Wish.STOP, Wish.DELETE)),
    *(f"wish to {each}" for each in ("withdraw", "enter", "challenge", "accept")),
    *(f"to {word}" for word in offered_actions.WORDS),
    *(kind for kind in LISTED if kind.startswith("question of ")),
}
_FINDERS = {"is_a", "has", "is_only", "starts_with", "around", "lines_with", "yes_or_no", "respelt"}
_READERS = {"_words", "groups"}


def kinds_in_code():
    """The texts that are given to the matcher as a kind, or to a helper or a constant for it."""
    for path in (
        *ROOT.glob("pbm/_*.py"),
        *ROOT.glob("pbm/_*/**/*.py"),
        *ROOT.glob("commands/**/*.py"),
    ):
        if "pbm._vocabulary" not in (source := path.read_text()) and path.stem != "_vocabulary":
            continue
        for node in ast.walk(ast.parse(source)):
            name = getattr(getattr(node, "func", None), "id", "")
            if name in _FINDERS or name in _READERS:
                given = [*node.args[name in _FINDERS :], *(each.value for each in node.keywords)]
                yield from ((each.value, True) for each in given if isinstance(each, ast.Constant))
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]).isupper():
                values = getattr(node.value, "elts", [node.value])
                yield from (
                    (each.value, False) for each in values if isinstance(each, ast.Constant)
                )


def test_the_code_and_the_file_name_the_same_kinds():
    found = list(kinds_in_code())
    assert not ({kind for kind, surely in found if surely} | FAMILIES) - set(LISTED)
    used = list(({kind for kind, _ in found} | FAMILIES) & set(LISTED))
    for kind in used:
        used += set(re.findall(r"\{(.+?)\}", " ".join(PHRASES.get(kind, ())))) - set(used)
    assert set(used) == set(LISTED)


def test_each_kind_compiles_and_finds_each_of_its_plain_phrases():
    for kind, listed in LISTED.items():
        assert not is_only("zzz", kind), kind
        phrases = listed if kind in PHRASES else listed.split()
        for phrase in (each for each in phrases if not re.search(r"[][(){}^$_.+~]", each)):
            for words in phrase.split("|"):
                assert is_only(words.upper(), kind), (kind, words)
                assert kind in PHRASES or is_a(words.upper(), kind), (kind, words)


@pytest.fixture
def define(monkeypatch):
    """Gives the kind "test" these phrases."""
    caches = (_vocabulary._pattern, _vocabulary._words)

    def define(*phrases):
        kinds = {"test": list(phrases), "pet": "cat dog", "two pets": ["{pet} and {pet}"]}
        monkeypatch.setattr(_vocabulary, "_listed", lambda: kinds)

    yield define
    for each in caches:
        each.cache_clear()


@pytest.mark.parametrize(
    ("phrase", "found_in", "not_in"),
    [
        ("a b", "a b|x A B x|a, b|a\nb|*a* _b_", "a|ab|a x b|xa b|a bx|a. b|a! b|a?\nb"),
        ("a (b|c d) e", "a b e|a c d e", "a e|a c e|a b c d e"),
        ("a [b|c] d", "a d|a b d|a c d", "a b c d|a x d"),
        ("a (b|c)+ d", "a b d|a c b b d", "a d|a b x d"),
        ("a {pet}", "a cat|a dog", "a pet|a cats"),
        ("a {two pets} b", "a cat and dog b", "a cat b"),
        ("a _ b", "a x b|a don't b|a 12 b", "a b|a x y b"),
        ("a ... b", "a b|a x b|a x y z b", "a w x y z b|a x. b"),
        ("^ a", "a x|x, a|x. a|x: a|x - a|x\na", "x a"),
        ("a $", "x a|a, x|a. x|a; x|a!|a\nx", "a x"),
        (
            "don't opt-out café",
            "DONT optout cafe|don\u2019t opt-out CAFE\u0301",
            "do not optout cafe",
        ),
    ],
)
def test_a_phrase_means_what_the_head_of_the_file_says(define, phrase, found_in, not_in):
    define(phrase)
    assert [text for text in found_in.split("|") if not has(text, "test")] == []
    assert [text for text in not_in.split("|") if has(text, "test")] == []


def test_each_way_to_look(define):
    define("a b", "c")
    assert is_only("A... b!", "test") and not is_only("a b c", "test")
    assert starts_with("c x", "test") and not starts_with("x c", "test")
    assert around("Wé, x. A b Y c", "test") == (["we", "x"], ["y", "c"])
    assert around("x", "test") is None
    assert lines_with("x\n\na\nb\nx.\nc.\nx", "test") == {2, 3, 5}


def test_a_long_run_of_one_phrase_is_not_matched_in_ever_more_ways():
    """If a repeated group could match one phrase in two ways, this would run into the timeout."""
    repeating = [kind for kind in PHRASES if ")+" in _vocabulary._source(kind)]
    words = set(words_in(" ".join(" ".join(PHRASES[kind]) for kind in repeating)))
    words |= {word for kind in ("yes", "thanks", "please") for word in LISTED[kind].split()}
    runs = {*words, *LISTED["with thanks"].split(), *PHRASES["assent"], "thank you very much"}
    for run in runs:
        for kind in repeating:
            assert not is_only(f"{run} " * 40 + "zzz", kind)


def test_hostile_text_never_raises():
    rng = Random(24)
    odd = [*" \n\r\t.,;:!?-_'@+()[]{}|^$\\\0\u0301\u2028\u2488\ufdfa\u0130\ud800👍", " - ", "..."]
    words = words_in(" ".join(phrase for listed in PHRASES.values() for phrase in listed))
    kinds = [kind for kind in PHRASES if not has("", kind)]  # such a one is only part of others
    for size in (*[60] * 30, 50_000):
        pieces = (
            rng.choice(rng.choice([odd, words])) + " " * rng.randrange(2) for _ in range(size)
        )
        text = "".join(pieces)[:size]
        yes_or_no(text, "play")
        assert opening_line(text) in ("", *map(_vocabulary.plain, text.split("\n")))
        for kind in kinds if size < 100 else ("agrees", "wish to delete my account"):
            lines = lines_with(text, kind)
            assert lines <= set(range(text.count("\n") + 1))
            assert has(text, kind) == (around(text, kind) is not None)
            assert has(text, kind) or not (lines or starts_with(text, kind))
            is_only(text, kind)
