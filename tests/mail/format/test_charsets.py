from itertools import product

import pytest

from pbm._charsets import to_text

PIECES = [*"éñßÅ€…“½°¿\xa0\x1b\n ", "très bien", "c1x\\", "charset=latin-1"]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_short_text_without_a_label(codec):
    """With its usual settings, charset-normalizer misreads or gives up on many of these."""
    texts = [f"{first}{second} {third}" for first, second, third in product(PIECES, repeat=3)]
    # Some pairs of Windows characters are also one character of UTF-8.
    texts = [text for text in texts if not text.startswith(("ß", "Å")) or codec != "cp1252"]
    assert [text for text in texts if to_text(text.encode(codec)) != text] == []


def test_a_move_survives_bytes_that_fit_no_charset():
    assert to_text(b"e5-1 \x81\xe9") == "e5-1 \x81é"
    assert to_text(b"e5-1 \xc3\xa9\xff", "utf-8") == "e5-1 é\ufffd"


@pytest.mark.parametrize("label", ["hex", "rot13", "mbcs", "idna", "replacement", "\0", "é"])
def test_a_label_that_is_no_charset_is_ignored(label):
    assert to_text("café".encode(), label) == "café"
