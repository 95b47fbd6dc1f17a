from random import Random

import pytest

from pbm._charsets import file_text, to_text
from pbm._errors import Refusal

WESTERN = [
    "Zoë Müller",
    "José Núñez",
    "Åsa Öberg",
    "Siobhán O\u2019Brien",
    "Jürgen Weiß",
    "Ann Lee",
]
OTHERS = [
    "Ann Lee\u200b",
    "\u202aBo Ng\u202c",
    "Иван Петров",
    "山田 太郎",
    "Sam 😀",
    "charset=cp1252 é",
]


def sheets(names):
    rng = Random(1)
    for _ in range(100):
        rows = [f"{rng.choice(names)},m{n}@example.org" for n in range(rng.choice([1, 2, 3, 100]))]
        yield "\r\n".join(["Name,Email", *rows, ""])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_it_was_saved(codec):
    for text in sheets(WESTERN if codec == "cp1252" else WESTERN + OTHERS):
        assert file_text(text.encode(codec)) == text


def test_a_file_in_another_alphabet_of_windows_is_refused():
    for text in sheets(["Иван Петров", "Ольга Смирнова"]):
        with pytest.raises(Refusal, match="Save it as UTF-8"):
            file_text(text.encode("cp1251"))


@pytest.mark.parametrize("label", ["", "utf-8"])
def test_a_move_survives_bytes_that_do_not_fit_the_charset(label):
    assert to_text(b"e5-1 \xc3\xa9\xff", label) == "e5-1 é\ufffd"


@pytest.mark.parametrize("label", ["hex", "rot13", "mbcs", "idna", "\0", "é"])
def test_a_label_that_is_no_charset_is_ignored(label):
    assert to_text("café".encode(), label) == "café"
