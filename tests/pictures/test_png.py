import struct

import pytest

from pbm._pictures.png import MAX_WIDTH, to_png


def picture(text="", size='width="200" height="50"', weight="normal"):
    return to_png(
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="DejaVu Sans, sans-serif">'
        f'<text x="5" y="30" font-weight="{weight}">{text}</text></svg>'
    )


def test_every_sign_is_really_drawn():
    # The last is not in our fonts, so it shows what a missing sign looks like.
    signs = ["", *"Aa1/\\♠♥♦♣", "Ж"]
    for weight in ("normal", "bold"):
        assert len({picture(sign, weight=weight) for sign in signs}) == len(signs)
    assert picture("A") != picture("A", weight="bold")


def test_system_fonts_are_not_used():
    assert picture("Ж") == picture("Ω")


@pytest.mark.parametrize(
    ("size", "pixels"),
    [
        ('width="200" height="50"', (200, 50)),
        ('width="4000" height="1000"', (MAX_WIDTH, 300)),
        ('viewBox="0 0 400 100"', (MAX_WIDTH, 300)),
    ],
)
def test_size(size, pixels):
    png = picture(size=size)
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">II", png[16:24]) == pixels


def test_what_is_no_svg_is_refused():
    with pytest.raises(ValueError, match="never closed"):
        to_png("<p>")
