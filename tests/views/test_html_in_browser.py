"""Every kind of letter in a real Chromium, at the size of a phone."""

import re

import pytest

from pbm._views import blocks
from tests.support.gallery import every_kind
from tests.support.pages import page_of
from tests.views.test_html import rendered

#: What juts out of the screen or is clipped by a box. Only a diagram's drawing may.
CUT_OFF = """() => {
    const screen = document.documentElement.clientWidth, cut = [];
    if (document.documentElement.scrollWidth > screen) cut.push("the page scrolls sideways");
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; text = texts.nextNode(); ) {
        const parent = text.parentElement, range = document.createRange();
        if (parent.tagName === "PRE") continue;
        let left = 0, right = screen;
        for (let box = parent; box; box = box.parentElement) {
            if (getComputedStyle(box).overflowX === "visible") continue;
            left = Math.max(left, box.getBoundingClientRect().left);
            right = Math.min(right, box.getBoundingClientRect().right);
        }
        range.selectNode(text);
        for (const line of range.getClientRects())
            if (line.left < left - 1 || line.right > right + 1) cut.push(text.data);
    }
    for (const image of document.images)
        if (!image.naturalWidth || image.getBoundingClientRect().right > screen)
            cut.push(image.alt);
    return cut;
}"""
#: The lowest contrast of any text, by WCAG's measure, and that text.
FAINTEST = """(page) => {
    const rgba = (colour) => [...colour.match(/[\\d.]+/g).map(Number), 1];
    const mix = (top, alpha, under) => under.map((part, n) => top[n] * alpha + part * (1 - alpha));
    const light = (colour) => colour.map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, n) => sum + part * [0.2126, 0.7152, 0.0722][n], 0.05);
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    for (let text; text = texts.nextNode(); ) {
        if (!text.data.trim() || !text.parentElement.checkVisibility()) continue;
        const looks = [];
        for (let box = text.parentElement; box; box = box.parentElement)
            looks.unshift(getComputedStyle(box));
        let ground = page, opacity = 1;
        for (const look of looks) {
            ground = mix(rgba(look.backgroundColor), rgba(look.backgroundColor)[3], ground);
            opacity *= look.opacity;
        }
        const ratio = light(mix(rgba(looks.at(-1).color), opacity, ground)) / light(ground);
        found.push([Math.max(ratio, 1 / ratio), text.data]);
    }
    return found.sort((one, other) => one[0] - other[0])[0];
}"""
DRAWINGS = """() => [...document.querySelectorAll("pre")].flatMap(
    (diagram) => [...diagram.childNodes].map((node) => node.data || "")).join("\\n")"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    letters = every_kind(tmp_path_factory.mktemp("gallery") / "club")
    return {name: page_of(letter) for name, letter in letters.items()}


@pytest.fixture(scope="module")
def tab(pages, browser):  # in this order: pictures need an event loop, which Playwright then holds
    return browser.new_context(offline=True).new_page()


def show(tab, page, width, scheme="light"):
    tab.set_viewport_size({"width": width, "height": 700})
    tab.emulate_media(color_scheme=scheme)
    tab.set_content(page)


def without_sheet(page):
    bare, count = re.subn("<style>.*</style>", "", page)
    assert count == 1
    return bare


def test_every_kind_of_letter_can_be_read_whole(tab, pages):
    for name, page in pages.items():
        show(tab, page, 320)
        assert (name, tab.evaluate(CUT_OFF)) == (name, [])
        contrast, text = tab.evaluate(FAINTEST, [255, 255, 255])
        assert contrast >= 4.5, (name, text)


@pytest.mark.parametrize("width", [390, 900])
def test_boards_fit_wider_screens_and_the_dark(tab, pages, width):
    for name in ("octex first", "octrix first", "octago late", "the end", "waiting boards"):
        show(tab, pages[name], width, "dark")
        assert (name, tab.evaluate(CUT_OFF)) == (name, [])
        contrast, text = tab.evaluate(FAINTEST, [18, 18, 18])
        assert contrast >= 4.5, (name, text)


def test_the_checks_find_what_they_look_for(tab):
    long = "A line that is far too long for any phone to show in one piece."
    show(tab, f'<div style="overflow-x:auto;white-space:pre;color:#ccc">{long}</div>', 320)
    assert tab.evaluate(CUT_OFF) == [long]
    assert tab.evaluate(FAINTEST, [255, 255, 255])[0] < 2


def test_help_has_no_sentence_in_a_drawing(tab, pages):
    for name, page in pages.items():
        if name.startswith("help") and "<pre" in page:
            show(tab, page, 320)
            lines = tab.evaluate(DRAWINGS).split("\n")
            assert not [line for line in lines if " the " in line or line.endswith("s.")], name


@pytest.mark.parametrize("name", ["octex late", "octrix late", "octago late"])
def test_buttons_are_large_enough_for_a_thumb(tab, pages, name):
    show(tab, pages[name], 320)
    boxes = tab.eval_on_selector_all("a", "all => all.map(a => a.getBoundingClientRect().toJSON())")
    assert min(box["width"] for box in boxes) >= 36 and min(box["height"] for box in boxes) >= 42


SIDES = ["n", "ne", "e", "se", "s", "sw", "w"]
KEYPAD = blocks.Keypad(
    [
        (tile, [(side, tile + side) for side in SIDES[: len(tile) + 4]])
        for tile in ("1", "12", "120")
    ]
)
LABELS = ["d3", "11-15", "24/20* 6/4(2)", "bar/22* 24/21 13/10 8/5 6/3"]


@pytest.mark.parametrize("keys", [KEYPAD, *(blocks.Buttons([(x, x)] * 20) for x in LABELS)])
def test_keys_fit_a_phone_and_a_thumb_and_can_be_read_with_no_style_sheet(tab, keys):
    show(tab, rendered(keys), 320)
    boxes = [key.bounding_box() for key in tab.locator("a").all()]
    assert min(box["width"] for box in boxes) >= 36 and min(box["height"] for box in boxes) >= 42
    for page in rendered(keys), without_sheet(rendered(keys)):
        for scheme, ground in ("light", 255), ("dark", 18):
            show(tab, page, 320, scheme)
            assert tab.evaluate(CUT_OFF) == []
            assert tab.evaluate(FAINTEST, [ground] * 3)[0] >= 4.5


def test_with_no_style_sheet_a_finger_on_a_keys_cell_hits_that_key(pages, browser):
    """The link is then only its label, but a phone moves a tap to the link under the finger."""
    with browser.new_context(offline=True, has_touch=True, is_mobile=True) as phone:
        tab = phone.new_page()
        show(tab, without_sheet(rendered(KEYPAD)), 375)
        tab.evaluate("void (onclick = (tap) => { tap.preventDefault(); hit = tap.target.href })")
        touch = phone.new_cdp_session(tab)
        for number, (right, down) in enumerate([(14, 16), (-6, 16), (14, -16), (-6, -16)]):
            key = tab.locator(".keys a").nth(4 + number)
            key.evaluate("key => key.scrollIntoView({block: 'center'})")
            box = key.bounding_box()
            x, y = box["x"] + box["width"] / 2 + right, box["y"] + box["height"] / 2 + down
            finger = {"x": x, "y": y, "radiusX": 12, "radiusY": 12}
            for kind, points in ("touchStart", [finger]), ("touchEnd", []):
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            tab.wait_for_function("href => window.hit === href", arg=key.get_attribute("href"))
