"""A person with a phone at the web board, in a real Chromium."""

from contextlib import contextmanager

from playwright.sync_api import Error, expect

from tests.support.club import password_of

PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
#: A test taps a control as soon as it is there, which a page would take for a stray tap.
TAKE_EVERY_TAP = "window.strayTapMs = 0"
#: From now on a control stays new for a minute, so that a slow machine's taps are quick enough.
STRETCH_TIME = "earlierPages = []; strayTapMs = 60_000"
_ON_SCREEN = """([x, y]) => {
    const {board} = replay;
    board.centreOn(x, y);
    const place = () => {
        const {left, top} = board.sheet.getBoundingClientRect();
        return [left + (x - board.box[0]) * board.scale, top + (y - board.box[1]) * board.scale];
    };
    if (place()[1] < 0 || place()[1] > innerHeight) replay.showStage();
    return place();
}"""
_UNTIL = """async (value) => {
    for (let tries = 0; tries < 3000; tries++) {
        const found = (SCRIPT);
        if (typeof found === "function" ? found(value) : found) return true;
        await new Promise((resume) => setTimeout(resume, 10));
    }
}"""


@contextmanager
def open_page(browser, **options):
    """It agrees to every question, and fails on any error of a script or of the content policy."""
    with browser.new_context(**PHONE | options) as context:
        context.add_init_script(TAKE_EVERY_TAP)
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        yield page
    faults = [fault for fault in map(str, faults) if "Failed to load resource" not in fault]
    assert not faults, faults


def submit(page):
    """Press Enter. A page is shown before the script that sends its forms has arrived."""
    page.wait_for_load_state()
    page.keyboard.press("Enter")


def sign_in(page, name):
    """On the page for signing in."""
    page.fill("#password [name=name]", name)
    page.fill("#password [name=password]", password_of(name))
    submit(page)
    expect(page.locator("a.account")).to_have_text("My games")
    page.wait_for_load_state()


def look_again(page):
    """As on coming back to the tab, which makes the page ask for its state."""
    try:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    except Error as error:
        if "context was destroyed" not in error.message:  # it has looked by itself, and is leaving
            raise


def taps_for(game, side, move):
    """The shortest row of choices that makes this move."""
    rows = [[choice] for choice in game.tap_choices(side)]
    for row in rows:
        if row[-1].whole and row[-1].text == move:
            return row
        rows += [[*row, choice] for choice in game.tap_choices(side, row[-1].text)]
    raise AssertionError(f"{move} cannot be tapped")


def tap(page, choices):
    """Touch the picture where a choice has a place on it, and its button otherwise."""
    for choice in choices:
        offered = "text => movePanel.taps.step?.choices.some((choice) => choice.text === text)"
        until(page, offered, choice.text)
        if choice.area and not choice.icon and page.evaluate("movePanel.taps.areasFit"):
            page.touchscreen.tap(*page.evaluate(_ON_SCREEN, choice.area[:2]))
        else:
            if page.locator("#listed button:not(:visible)", has_text=choice.label).count():
                page.get_by_text("List or type a move").tap()
            page.get_by_role("button", name=choice.label, exact=True).tap()


def until(page, script, value=None):
    """Playwright's own wait needs `eval`, which the content policy forbids."""
    page.wait_for_selector("body.stepping")
    page.wait_for_load_state()  # for the scripts that follow the one that steps
    held = page.evaluate(_UNTIL.replace("SCRIPT", script), value)
    assert held, f"{script} never held for {value}: {page.inner_text('main')}"


def play(page, game, side, move, words=""):
    tap(page, taps_for(game, side, move))
    until(page, "move => movePanel.taps.step.move === move", move)
    if page.is_visible("#decline"):
        page.tap("#decline")
    expect(page.locator("#play-move")).to_have_text(f"Play {move}")
    if words:
        page.fill("#confirm textarea", words)
    state = page.get_attribute("#banner", "data-state")
    page.tap("#play-move")
    expect(page.locator("#banner")).not_to_have_attribute("data-state", state)
    until(page, "!movePanel.isPlayed && !byId('confirm').getAttribute('aria-busy')")
