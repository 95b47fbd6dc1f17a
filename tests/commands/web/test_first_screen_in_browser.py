"""On a small phone, whatever a move, an offer or a rematch needs is in view and uncovered."""

import pytest
from playwright.sync_api import expect

from tests.commands.web.test_board_in_browser import SMALL, choose, press
from tests.commands.web.test_pages_in_browser import go_as
from tests.support import phone
from tests.support.club import password_of

#: It leaves a stack on 54, which bob can jump.
OCTI = "53+a 57+e 53+b 57-56 53-54 56-55 53 37+e 53+a 77+e 53-54"
_OUT_OF_REACH = """() => {
    byId("notice").style.pointerEvents = "auto"; // or it would cover things unnoticed
    const banner = document.querySelector(".choosing .offer") ? ".offer span" : "#banner b";
    const needed = banner + ", a.account, #standing button, .choice-bar :is(button, textarea)";
    return [...document.querySelectorAll(needed)].filter((each) => {
        const {left, right, top, bottom} = each.getBoundingClientRect();
        const isAt = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
        return each.checkVisibility() && ![top + 2, bottom - 2].every(isAt);
    }).map((each) => each.ariaLabel ?? each.textContent);
}"""

_SHOWS = """(part, words) => {
    const [text, range] = [part.lastChild, new Range()];
    range.setStart(text, 0);
    range.setEnd(text, text.data.indexOf(".", text.data.indexOf(words)));
    const bottom = (each) => each.getBoundingClientRect().bottom;
    return text.data.includes(words) && bottom(range) <= bottom(part) + 1;
}"""


@pytest.fixture
def page(browser):
    with phone.open_page(browser, **SMALL) as page:
        yield page


def assert_in_reach(page, *names):
    page.evaluate("scrollTo(0, 0)")  # Playwright scrolls when it has to try a tap again
    for name in names:
        expect(page.get_by_role("button", name=name, exact=True)).to_be_in_viewport(ratio=1)
    assert page.evaluate(_OUT_OF_REACH) == []


def test_an_offer_a_lost_connection_a_capture_and_a_rematch(club, web, page):
    club.mail("alice", "octi challenge alice bob")
    for number, move in enumerate(OCTI.split()):
        club.mail(("alice", "bob")[number % 2], f"octi move 101 $ME {move}").assert_accepted()
    club.mail("alice", "octi move 101 $ME propose", "It looks even to me. " * 5).assert_accepted()
    go_as(page, web, "bob", "octi/101.html")
    phone.until(page, "movePanel.taps.step")
    page.route("**/position", lambda route: route.abort(), times=1)
    page.evaluate("movePanel.type('55-53')")
    expect(page.locator("#notice")).to_contain_text("does not answer")
    assert_in_reach(page, "Accept", "Reject")
    phone.look_again(page)
    expect(page.locator("#notice")).to_be_empty()
    choose(page, club, "55-53", "octi", seat=1)
    assert_in_reach(page, "Capture the pod with prong a on 54", "Do not capture", "Back")
    press(page, "Capture the whole stack on 54")
    assert_in_reach(page, "Play 55-53x", "Back", "More")
    expect(page.locator("#prompt")).to_contain_text("If you play it:")
    expect(page.locator("#choices button")).to_have_count(0)
    page.evaluate("scrollTo(0, 300)")
    press(page, "Play 55-53x")
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    phone.until(page, "scrollY === 0")
    assert_in_reach(page, "Rematch")
    expect(page.locator("#controls")).to_be_hidden()
    assert "lapsed" not in page.inner_text("#standing")
    club.mail("alice", "octi rematch 101 $ME").assert_accepted()
    expect(page.get_by_text("alice asks for a rematch")).to_be_in_viewport(ratio=1)
    assert_in_reach(page, "Go to the rematch")


def test_the_end_of_a_round_of_cards(club, web, page):
    club.add("dave")
    club.mail("alice", "octrix challenge alice bob carol dave").assert_accepted()
    for _ in range(7):
        match = club.match("octrix")
        for seat in match.seats:
            card = next(match.position.game.legal_moves(match.side_of(seat)))
            club.mail(seat.name, f"octrix move 101 $ME {card}").assert_accepted()
    go_as(page, web, "alice", "octrix/101.html")
    expect(cards := page.locator("#choices button")).to_have_count(8)
    assert page.inner_text(".gist").startswith("Round 1 is over: alice scored")
    assert page.locator(".gist").evaluate(_SHOWS, "the last with")
    assert_in_reach(page, "More")
    press(page, "More")
    assert page.locator(".gist").evaluate("(all) => all.scrollHeight === all.clientHeight")
    press(page, "Less")
    cards.first.tap()
    page.tap("#play-move")
    expect(page.locator("#notice")).to_contain_text("is in")
    expect(page.locator("#prompt")).to_contain_text("Your face-down move")
    expect(page.locator("#choices [aria-pressed=true]")).to_have_count(1)
    expect(cards.first).to_have_attribute("aria-pressed", "true")
    cards.last.tap()
    expect(page.locator("#play-move")).to_be_visible()
    assert_in_reach(page, "Back")


@pytest.mark.usefixtures("begun")
def test_an_offer_that_comes_during_a_preview_can_be_answered(club, web, page):
    go_as(page, web, "alice", "octex/101.html")
    choose(page, club, "c3x/")
    club.mail("bob", "octex move 101 $ME propose").assert_accepted()
    expect(page.get_by_text("If you move, it lapses.")).to_be_in_viewport(ratio=1)
    assert_in_reach(page, "Accept", "Reject", "Play c3x/")


def test_no_games_name_is_broken(web, page):
    go_as(page, web, "alice", "new")
    heights = page.locator(".games b").evaluate_all(
        "all => Object.fromEntries(all.map((name) => [name.textContent, name.offsetHeight]))"
    )
    assert heights["Backgammon"] == heights["Octi"]


def test_a_forms_answer_stands_below_it(club, web, page):
    go_as(page, web, "alice", "settings")
    page.get_by_text("Change my addresses").tap()
    page.fill("#addresses [name=add]", "new@example.net")
    for password, answer in [("wrong", "not your password"), (password_of("alice"), "Reply to")]:
        page.fill("#addresses [name=password]", password)
        press(page, "Save my addresses")
        expect(notice := page.locator("#notice")).to_contain_text(answer)
        expect(notice).to_be_in_viewport(ratio=0.9)
        form = page.locator("#addresses").bounding_box()
        assert 0 <= notice.bounding_box()["y"] - form["y"] - form["height"] < 30


def test_eight_cards_and_play_fit_the_narrowest_phone(club, web, page):
    club.mail("alice", "octrix challenge alice bob carol").assert_accepted()
    page.set_viewport_size({"width": 320, "height": 568})
    go_as(page, web, "alice", "octrix/101.html")
    height = page.locator(".top").bounding_box()["height"]
    page.locator(".brand").evaluate("(name) => name.lastChild.after(' of Elm Street and beyond')")
    assert page.locator(".top").bounding_box()["height"] == height
    expect(cards := page.locator("#choices button")).to_have_count(8)
    cards.last.tap()
    expect(page.locator("#play-move")).to_be_in_viewport(ratio=1)
    assert cards.first.bounding_box()["y"] == cards.last.bounding_box()["y"]
    assert_in_reach(page, "Back")


def test_a_challenge_names_its_opponent_at_the_top_and_on_its_button(web, page):
    go_as(page, web, "alice", "new?opponent=bob")
    expect(page.get_by_text("Game against bob")).to_be_in_viewport()
    expect(page.locator("#start")).to_have_text("Challenge bob")
    page.tap("[name=against][value=house]")
    expect(page.locator("legend").first).to_have_text("Game")
    expect(page.locator("#start")).to_have_text("Start")
