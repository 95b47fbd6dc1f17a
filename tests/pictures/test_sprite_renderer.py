"""A pasted picture is judged against the same SVG rendered whole."""

from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFilter

from pbm._pictures import sprites, worker
from pbm._pictures.png import to_png
from pbm._pictures.sprite_renderer import from_sprites
from pbm._pictures.sprites import render
from pbm._records.position import position_after
from pbm.boards._registry import games
from pbm.boards.drawing import INK, PAPER, Svg
from tests.boards.test_pictures import record
from tests.support.sweeps import sweep


def for_mail(whole, count):
    position = position_after(whole.setup, whole.events[:count])
    return position.game.picture(replace(position.view, small=True))


def pixels(png):
    return Image.open(BytesIO(png)).convert("RGB")


def worst_difference(one, other):
    """Out of 255, and blurred, as a sprite and a crisp edge may each be half a pixel out."""
    blurred = (pixels(png).filter(ImageFilter.BoxBlur(4)) for png in (one, other))
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


def dot(shapes, colour=INK, **more):
    shapes.add("circle", r=20, fill=colour, **more)


def with_a_dot():
    svg = Svg(200, 100, "A dot")
    svg.stamp((50, 50), dot)
    return svg


@sweep(
    "name",
    [*(f"{game}-whole-game" for game in games()), "octago-whole-bag"],
    quick=["octex-whole-game", "octago-whole-game", "chess-whole-game"],
)
@sweep("moves_left", [3, 0], quick=[0])
def test_a_late_picture_is_small_and_true(name, moves_left, monkeypatch):
    whole = record(name)
    svg = for_mail(whole, len(whole.events) - moves_left)
    assert len(to_png(svg)) < (50_000 if name.endswith("bag") else 21_000)
    # Words outside stamps are drawn in another way, and have their own test.
    monkeypatch.setattr(Svg, "text", lambda *_, **__: None)
    wordless = for_mail(whole, len(whole.events) - moves_left)
    assert worst_difference(from_sprites(wordless), render(wordless)) < 45


@pytest.mark.parametrize(("count", "bits"), [(2, 4), (14, 4), (15, 8), (30, 8)])
@pytest.mark.parametrize("odd", [0, 1])
def test_the_colours_of_a_picture_stay_exact(count, bits, odd):
    colours = [
        "#ffffff",
        *(f"#{8 * n:02x}{n % 2 * 200:02x}{n % 3 * 99:02x}" for n in range(count - 1)),
    ]
    svg = Svg(50 * count + odd, 50, "Dots")
    for n, colour in enumerate(colours):
        svg.stamp((25 + 50 * n, 25), dot, colour)
    png = from_sprites(str(svg))
    Image.open(BytesIO(png)).verify()
    drawn = pixels(png)
    seen = ["#" + bytes(drawn.getpixel((x, 25))).hex() for x in range(0, 50 * count, 25)]
    assert (seen[::2], seen[1::2]) == ([PAPER] * count, colours)
    assert (drawn.width, png[24]) == (50 * count + odd, bits)


@pytest.mark.parametrize("solids", [0, 8, 14])
def test_no_see_through_mark_is_lost_for_want_of_colours(solids):
    svg = Svg(700, 100, "Marks")
    for n in range(solids):
        svg.stamp((25 + 50 * n, 25), dot, f"#{n * 9:02x}{n % 2 * 40:02x}{n % 3 * 30:02x}")
    for n, colour in enumerate(["#ff0000", "#00c000", "#0000ff", "#ffd000"]):
        svg.stamp((25 + 50 * n, 75), dot, colour, fill_opacity=0.4)
    assert worst_difference(from_sprites(str(svg)), render(str(svg))) < 25


@pytest.mark.parametrize(
    "more",
    [
        lambda svg: svg.add("path", d="M100 10h50v50z", fill=INK),
        lambda svg: svg.add("rect", width="50%", height=10, fill=INK),
        lambda svg: svg.stamp((150, 50), dot, "teal"),
        lambda svg: svg.stamp((150, 50), dot, transform="scale(2)"),
        lambda svg: svg.stamp((150, 50), lambda shapes: None),
        lambda svg: svg.text(150, 50, "wide", letter_spacing=20),
        lambda svg: [svg.stamp((5 * n, 50), dot, f"#0000{6 * n:02x}") for n in range(40)],
    ],
)
def test_what_cannot_be_pasted_is_rendered_whole(more):
    svg = with_a_dot()
    more(svg)
    assert to_png(str(svg)) == render(str(svg), background="white")


def test_so_is_a_picture_with_markup_of_its_own_or_with_no_stamps():
    hidden = f'<defs><circle r="90" fill="{INK}"/></defs></svg>'
    for svg in (str(with_a_dot()).replace("</svg>", hidden), str(Svg(200, 100, "Bare"))):
        assert to_png(svg) == render(svg, background="white")


@pytest.mark.parametrize(
    "more",
    [
        lambda svg: svg.add("rect", x=100, width=50, height=50, fill="none"),
        lambda svg: svg.add("rect", x=-10, y=60.5, width=150, height=30, fill=INK),
        lambda svg: svg.add("text", x=100, y=50),
        lambda svg: svg.text(150, 50, "none", 30, fill="none"),
        lambda svg: svg.text(150, 50, "heavy", 30, font_weight=700),
    ],
)
def test_an_unusual_box_or_text_is_pasted_as_it_would_be_rendered(more):
    svg = with_a_dot()
    more(svg)
    assert worst_difference(from_sprites(str(svg)), render(str(svg))) < 40


def test_a_drawing_does_not_change_with_what_is_drawn_after_it():
    svg = with_a_dot()
    before = str(svg)
    svg.stamp((150, 50), dot)
    assert to_png(before) == to_png(str(with_a_dot())) != to_png(str(svg))


@pytest.mark.parametrize("anchor", ["start", "middle", "end"])
@pytest.mark.parametrize("weight", ["normal", "bold"])
def test_words_lie_where_they_would_be_rendered(anchor, weight):
    svg = Svg(400, 100, "Words")
    svg.stamp((0, 0), dot, PAPER)
    svg.text(200, 30, "<b>   & ♠ gy", 22.5, text_anchor=anchor, font_weight=weight)
    svg.text(200, 70, "")
    pasted, whole = (
        pixels(png).convert("L").point(lambda shade: shade < 128).getbbox()
        for png in (from_sprites(str(svg)), render(str(svg)))
    )
    assert pasted == pytest.approx(whole, abs=3)


def test_only_the_sprites_in_use_are_kept(monkeypatch):
    monkeypatch.setattr(sprites, "_MOST_PIXELS", 2500)
    kept = sprites.Sprites()

    def square():
        return sprites.Sprite(Image.new("L", (30, 30)), 0, 0)

    first = {key: kept.of(key, square) for key in ("used", "unused", "used", "new")}
    assert kept.of("used", square) is first["used"]
    assert kept.of("unused", square) is not first["unused"]


def test_a_picture_does_not_depend_on_those_before_it():
    """As after a move, an earlier position, and a restore that reuses the match's id."""
    stacking, path = record("octex-stacking"), record("octex-path-over-a-tile")
    renamed = replace(path, setup=replace(path.setup, players=("carol", "dave")))
    for whole, count in ((stacking, 2), (stacking, 4), (stacking, 3), (path, 5), (renamed, 6)):
        events = [(event.side, event.text) for event in whole.events[:count]]
        assert worker.draw(1, whole.setup, events, "-", frozenset()) == to_png(
            for_mail(whole, count)
        )


def test_a_tall_picture_leaves_its_sprites_for_the_next(monkeypatch):
    svg = for_mail(record("octago-whole-bag"), 240)
    first = to_png(svg)
    monkeypatch.setattr(sprites, "render", lambda *_: pytest.fail("a sprite was drawn again"))
    assert to_png(svg) == first
