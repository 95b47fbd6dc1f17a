"""Entering, withdrawing and climbing in a real browser, over a connection that fails."""

import pytest
from playwright.sync_api import expect

from pbm._accounts import users
from pbm._tournaments import entries, tournaments
from tests.commands.web.test_board_in_browser import KEEP_TIME_OUT
from tests.commands.web.test_pages_in_browser import DESKTOP, assert_accessible, go_as, press
from tests.commands.web.test_people import win
from tests.support import phone
from tests.support.club import NO_CAPS
from tests.support.peers import free_port
from tests.support.web import WebBoard
from tests.tournaments.harness import Contest, members

LADDER = "tournaments/cup.html"
#: Each button in turn, what the page then says, and whether carol is then in and her games.
STEPS = [
    ("Enter", "You are entered", (True, 0)),
    ("Challenge bob", "board 101", (True, 1)),
    ("Withdraw", "You have withdrawn", (False, 1)),
]


@pytest.fixture
def club(make_club):
    return make_club(f'{NO_CAPS}[web]\nlisten = "127.0.0.1:{free_port()}"\n')


@pytest.fixture
def ladder(club, mod):
    (ladder := Contest(club, mod, "alice bob --format ladder")).start()
    return ladder


def stored(ladder):
    home = ladder.club.home
    is_in = entries.is_in(home, tournaments.named(home, "cup"), users.named(home, "carol"))
    return is_in, len(ladder.games())


def tap(page, label):
    page.evaluate("WAITS.retry = 100")
    page.get_by_role("button", name=label, exact=True).tap()


def assert_settled(page, words):
    """A challenge that is answered at its first try leads to its board."""
    shown = page.get_by_role("region", name="Your part").filter(has_text=words)
    expect(shown.or_(page.get_by_role("heading", name="Octex Board 101"))).to_be_visible()
    expect(page.locator("#notice")).not_to_contain_text("Sending")
    expect(page.locator("#notice.bad")).to_have_count(0)
    page.wait_for_load_state()


def test_a_lost_answer_acts_once_and_the_page_says_what_holds(ladder, web, page):
    def lose(route):
        assert route.fetch().ok
        route.abort()

    go_as(page, web, "carol", LADDER)
    for label, words, after in STEPS:
        page.route("**/act", lose, times=1)
        tap(page, label)
        assert_settled(page, words)
        assert stored(ladder) == after
        if label.startswith("Challenge"):
            expect(page.locator("h1")).to_contain_text("Board 101")  # as the first answer said
            page.goto(f"{web.url}/{LADDER}")


def test_a_stalled_request_is_sent_again(ladder, web, page):
    go_as(page, web, "carol", LADDER)
    for label, words, after in STEPS:
        page.goto(f"{web.url}/{LADDER}")
        page.route("**/act", lambda _: None, times=1)
        page.evaluate(KEEP_TIME_OUT)
        with page.expect_request("**/act"):
            tap(page, label)
        expect(page.locator("#notice")).to_contain_text("Sending")
        page.evaluate("window.timeOut()")
        assert_settled(page, words)
        assert stored(ladder) == after


def test_a_tap_waits_for_the_server_to_start_again(club, ladder, page):
    for label, words, after in STEPS:
        with WebBoard(club) as web:
            go_as(page, web, "carol", LADDER)
        tap(page, label)
        expect(page.locator("#notice")).to_contain_text("No answer yet")
        with WebBoard(club):
            assert_settled(page, words)
        assert stored(ladder) == after


def test_a_second_page_follows_and_doubles_nothing(ladder, web, page):
    go_as(page, web, "carol", LADDER)
    other = page.context.new_page()
    other.on("dialog", lambda dialog: dialog.accept())
    other.goto(page.url)
    for label, words, after in STEPS:
        page.goto(other.url)
        other.route(other.url, lambda route: route.abort())  # so that it stays out of date
        tap(page, label)
        assert_settled(page, words)
        with other.expect_response("**/act") as answer:
            tap(other, label)
        assert ("still being played" in answer.value.text()) == (label == "Challenge bob")
        other.unroute(other.url)
        phone.look_again(other)
        expect(other.get_by_role("region", name="Your part")).to_contain_text(words)
        assert stored(ladder) == after
    ladder.club.mail("carol", "enter $ME cup").assert_accepted()
    expect(other.get_by_role("button", name="Withdraw")).to_be_visible()


def test_by_keyboard_and_with_axe(club, ladder, web, mod, browser):
    Contest(club, mod, "-teams", "octrix", "Pairs")
    club.mail("bob", "enter $ME pairs with carol").assert_accepted()
    with phone.open_page(browser, **DESKTOP) as page:
        go_as(page, web, "carol", "tournaments/pairs.html")
        assert_accessible(page)
        for label, words, after in STEPS:
            page.goto(f"{web.url}/{LADDER}")
            press(page, label)
            assert_settled(page, words)
            assert stored(ladder) == after
        expect(page.locator("[data-live=entering]")).to_be_focused()
        assert_accessible(page)
        win(club, 102, "bob", "carol")
        press(page, "bob")
        expect(page.get_by_role("img", name="The Octex rating went from")).to_be_visible()
        assert_accessible(page)
        press(page, "Challenge")
        page.wait_for_url("**/new?opponent=bob")


def test_a_cross_table_keeps_its_heading_on_top_and_its_place(club, web, mod, page):
    members(club, *(more := ["dave", "erin", "frank", "grace", "heidi", "ivan", "judy"]))
    Contest(club, mod, f"alice bob carol {' '.join(more)} --format league --division 10").start()
    go_as(page, web, "carol", LADDER)
    page.set_viewport_size({"width": 360, "height": 640})
    table = page.locator(".scroll")
    scrolled = table.evaluate("box => (box.scrollLeft = 999, box.scrollLeft)")
    heading = page.get_by_role("columnheader", name="Player")
    heading.scroll_into_view_if_needed()
    is_clear = """cell => {
        const {left, width, bottom} = cell.getBoundingClientRect();
        const onTop = (x) => document.elementFromPoint(left + x * width, bottom - 20);
        return [.2, .4, .6, .8].every((x) => onTop(x) === cell);
    }"""
    assert heading.evaluate(is_clear)
    assert page.evaluate("async () => putParts(await (await fetch(location)).text())")
    assert table.evaluate("box => box.scrollLeft") == scrolled > 0
    club.mail("judy", "withdraw $ME cup").assert_accepted()
    phone.look_again(page)
    expect(page.get_by_text("Withdrawn:")).to_be_visible()
    expect(page.get_by_text("Scroll sideways")).to_be_visible()
