import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from pbm._accounts import users
from pbm._mail.outbound import unsubscribing
from tests.records.samples import SEEDS
from tests.support import phone
from tests.support.season import HOSTILE, play_a_season

DESKTOP = {"viewport": {"width": 1280, "height": 800}, "has_touch": False, "is_mobile": False}
PAGES = """index.html games.html players.html standings.html tournaments.html tournaments/cup.html
octex/index.html octex/from-1.html octex/standings.html octi/rules.html octex/101.html
octex/102.html my nothing"""
#: Most of axe's time would go on sending back what passed.
FAULTS = """async (runOnly) => {
    const {violations} = await axe.run({resultTypes: ["violations"], ...(runOnly && {runOnly})});
    return violations.flatMap(({id, nodes}) => nodes.map((node) => [id, node.failureSummary]));
}"""
#: The other rules read only the markup, which is the same in every look.
RULES_OF_LOOK = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
NARROWEST = {"viewport": {"width": 320, "height": 568}}
#: Keeps in `unreached` each control that has not had the focus. Arrows lead to the other radios.
WATCH_FOCUS = """() => {
    document.activeElement.blur();
    const all = document.querySelectorAll("a, button, input, select, textarea, summary");
    const shown = [...all].filter((each) => each.checkVisibility({visibilityProperty: true}));
    window.unreached = new Set(shown.filter((each) => !each.matches("[type=radio]:not(:checked)")));
    addEventListener("focusin", ({target}) => unreached.delete(target));
    return shown.length;
}"""


def go_as(page, web, name, path):
    cookie, _, value = web.client(name).cookie.partition("=")
    page.context.add_cookies([{"name": cookie, "value": value, "url": web.url}])
    page.goto(f"{web.url}/{path}")


def assert_accessible(page):
    """On a desktop in dark, and on a phone in light."""
    page.wait_for_load_state()
    page.evaluate(Axe().axe_script)
    for look, scheme, rules in ((DESKTOP, "dark", None), (NARROWEST, "light", RULES_OF_LOOK)):
        page.set_viewport_size(look["viewport"])
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(FAULTS, rules) == [], (page.url, scheme)
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= look["viewport"]["width"], page.url


def assert_all_reached_by_tab(page):
    for _ in range(page.evaluate(WATCH_FOCUS) + 10):
        page.keyboard.press("Tab")
    assert page.evaluate("[...unreached].map((each) => each.outerHTML)") == [], page.url


def press(page, name, key="Tab"):
    """Reach a control by Tab alone, and press Enter."""
    focused = "document.activeElement.ariaLabel ?? document.activeElement.innerText"
    expect(
        page.get_by_text(name, exact=True).or_(page.get_by_label(name, exact=True)).first
    ).to_be_visible()
    page.wait_for_load_state()
    for _ in range(80):
        if page.evaluate(focused) == name:
            return page.keyboard.press("Enter")
        page.keyboard.press(key)
    raise AssertionError(f"{name} cannot be reached")


def test_every_page_passes_axe_and_works_by_tab(club, web, mod, page):
    play_a_season(club)
    mod("tournament create Cup octex")
    for name in ("alice", "bob", "carol"):
        club.mail(name, "enter $ME cup").assert_accepted()
    mod("tournament start Cup")
    club.mail("bob", "octrix open $ME")
    club.mail("alice", "octex chat 102 $ME", "Your turn")
    club.mail("alice", "octex move 102 $ME propose").assert_accepted()
    page.goto(f"{web.url}/signin")
    assert_accessible(page)
    phone.sign_in(page, "carol")
    carol = users.named(club.home, "carol")
    code = unsubscribing.code(club.home, carol, unsubscribing.MailKind.ALL, "carol@example.org")
    for path in (*PAGES.split(), f"unsubscribe/{code}"):
        page.goto(f"{web.url}/{path}")
        assert_accessible(page)
        assert_all_reached_by_tab(page)
    page.goto(f"{web.url}/octex/102.html")
    phone.until(page, "movePanel.taps.step")
    page.evaluate("movePanel.taps.type('a1o/')")
    expect(page.locator("#play-move")).to_be_enabled()
    assert_accessible(page)


def test_signing_in_by_code_starting_and_moving_by_keyboard(club, web, browser):
    with phone.open_page(browser, **DESKTOP) as page:
        page.goto(f"{web.url}/index.html")
        press(page, "I play here already")
        page.fill("#ask input", "alice@example.org")
        phone.submit(page)
        expect(page.locator("[name=code]")).to_be_focused()
        page.reload()
        page.fill("[name=code]", re.search(r"\n  (\w{4} .*)", club.collect().only.text)[1])
        page.keyboard.press("Enter")
        press(page, "Start a game")
        press(page, "Start")
        for name in ("List or type a move", "Spot e5", "Tile x/ on e5", "Play e5x/"):
            press(page, name)
        expect(page.locator("#banner")).to_contain_text("Waiting for house")
        expect(page.locator("#next-board")).to_be_focused()
        press(page, "Replay and zoom")
        press(page, "Start (Home)", "Shift+Tab")
        expect(page.locator("#now")).to_contain_text("Start")
        expect(page.locator("#first")).to_be_focused()
    assert club.match().options == "house=1"


@pytest.mark.usefixtures("begun")
def test_a_line_is_tried_stepped_back_and_queued(club, web, page):
    go_as(page, web, "bob", "octex/101.html")
    page.tap("#try")
    game = club.match().position.game.copy()

    def try_out(move, *, kept=True):
        side = game.to_move()[0]
        phone.tap(page, phone.taps_for(game, side, move))
        expect(page.locator("#prompt")).to_contain_text(f"{move}.")
        if kept:
            game.play({side: move})

    try_out("c3x/")
    try_out("i9o/", kept=False)
    page.get_by_role("button", name="Step back").tap()
    expect(page.locator("#prompt")).not_to_contain_text("i9")
    try_out("g7o/")
    page.keyboard.press("ArrowLeft")  # which would step through the game, and lose the line
    assert club.match().turn == 3
    page.get_by_role("button", name="Queue this line").tap()
    expect(page.locator("[data-live=panels]")).to_contain_text("if c3x/ then g7o/")


@pytest.mark.usefixtures("begun")
def test_news_keeps_what_is_typed_and_a_stale_choice_is_not_played(club, web, page):
    go_as(page, web, "alice", "octex/101.html")
    game = club.match().position.game
    phone.tap(page, phone.taps_for(game, game.to_move()[0], "c3x/"))
    page.fill("#confirm textarea", "half a thought")
    club.mail("bob", "octex chat 101 $ME", HOSTILE)
    phone.look_again(page)
    expect(page.locator("[data-live=talk]")).to_contain_text(HOSTILE)
    expect(page.locator("#play-move")).to_have_text("Play c3x/")
    assert page.evaluate("window.hacked") is None

    page.route("**/news", lambda route: route.abort())
    phone.look_again(page)
    club.mail("alice", "octex move 101 $ME g7x/")
    club.mail("bob", "octex move 101 $ME i9o/")
    page.tap("#play-move")
    expect(page.locator("#notice")).to_contain_text("has changed")
    page.unroute("**/news")
    phone.look_again(page)
    expect(page.locator("#now")).to_contain_text("bob i9o/")
    expect(page.locator("#chat textarea")).to_have_value("half a thought")
    assert club.match().turn == 5


def test_a_double_tap_on_a_card_does_not_play_it(club, web, page):
    club.mail("alice", "octrix challenge alice bob")
    go_as(page, web, "alice", "octrix/101.html")
    expect(card := page.locator("#choices button").first).to_be_visible()
    page.evaluate(phone.STRETCH_TIME)
    card.tap()
    # As on a phone where Play comes up under the finger.
    expect(play := page.locator("#play-move")).to_be_visible()
    box = play.bounding_box()
    middle = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    page.evaluate("middle => Object.assign(lastTap, middle)", middle)
    play.tap()
    assert page.get_attribute("#confirm", "aria-busy") is None
    assert not club.match("octrix").seats[0].face_down
    page.evaluate(phone.TAKE_EVERY_TAP)
    page.tap("#play-move")
    expect(page.locator("#prompt")).to_contain_text("Your face-down move is")


@pytest.mark.usefixtures("begun")
def test_the_address_keeps_its_position_and_a_reload_keeps_up(club, web, page):
    page.goto(f"{web.url}/octex/101.html")
    expect(page).to_have_url(link := f"{web.url}/octex/101.html#2")
    club.mail("alice", "octex move 101 $ME g7x/")
    page.reload()
    expect(page.locator("#now")).to_contain_text("alice g7x/")
    other = page.context.new_page()
    other.goto(link)
    expect(other.locator("#now")).to_contain_text("bob a1o/")
    other.tap("#to-latest")
    expect(other.locator("#now")).to_contain_text("alice g7x/")


@pytest.mark.usefixtures("begun")
def test_a_phone_shows_what_is_needed_beside_the_board(club, web, page):
    page.goto(f"{web.url}/octex/101.html")
    expect(page.locator("#sign-in")).to_be_in_viewport(ratio=1)
    page.tap("#sheet")
    expect(page.locator("#notice")).to_have_text("To move, sign in first.")

    go_as(page, web, "alice", "octex/101.html")
    expect(page.locator("#back")).to_be_hidden()
    page.tap("#show-controls")
    place = page.locator("#back").bounding_box()
    page.tap("#back")
    expect(page.locator("#banner")).to_be_hidden()
    expect(page.locator("#now > a")).to_be_in_viewport()
    assert page.locator("#back").bounding_box() == place

    page.get_by_role("button", name="Offer a draw").tap()
    expect(page.get_by_role("button", name="Withdraw it")).to_be_in_viewport(ratio=1)


def test_a_pinch_zooms_and_a_drag_then_pans(web, mod, page):
    mod("import", next(seed for seed in SEEDS if seed.name == "octago-whole-bag.pbm"))
    page.goto(f"{web.url}/octago/101.html#280")
    expect(page.locator("#sheet")).to_be_visible()
    fingers = page.context.new_cdp_session(page)

    def gesture(*frames):
        for number, xs in enumerate([*frames, ()]):
            kind = "touchEnd" if not xs else "touchMove" if number else "touchStart"
            points = [{"x": x, "y": 400, "id": n} for n, x in enumerate(xs)]
            fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    drag = [(x,) for x in range(300, 99, -25)]
    gesture(*drag)
    expect(page).to_have_url(re.compile("#281$"))
    gesture(*((195 - gap, 195 + gap) for gap in range(30, 121, 15)))
    assert page.locator("#sheet").bounding_box()["width"] > 3 * 390
    before = page.evaluate("stage.scrollLeft")
    gesture(*drag)
    phone.until(page, "before => stage.scrollLeft > before + 100", before)
    assert page.evaluate("[replay.event, visualViewport.scale]") == [281, 1]


def test_a_code_whose_answer_was_lost_works_again_even_after_a_reload(club, web, browser):
    def lose(route):
        web.client().request("POST", "signin/code", route.request.post_data).assert_ok()
        route.abort()

    with phone.open_page(browser) as page:
        page.goto(f"{web.url}/my")
        page.fill("#ask input", "alice")
        page.keyboard.press("Enter")
        expect(page.locator("[name=code]")).to_be_focused()
        code = re.search(r"\n  (\w{4} .*)", club.collect().only.text)[1]
        page.route("**/signin/code", lose, times=1)
        page.evaluate("WAITS.retry = 60_000")
        page.fill("[name=code]", code)
        page.keyboard.press("Enter")
        expect(page.locator("#notice")).to_contain_text("No answer yet")
        page.reload()
        page.fill("[name=code]", code)
        page.keyboard.press("Enter")
        expect(page.locator("a.account")).to_have_text("My games")
