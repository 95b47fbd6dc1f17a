"""Lessons by taps, on the live site and from a folder."""

import pytest
from playwright.sync_api import expect

from pbm.boards._registry import games
from tests.support.phone import open_page, taps_for
from tests.support.web import SETTINGS, WebBoard

TAUGHT = [name for name, kind in games().items() if kind.lessons()]
_ON_SCREEN = """([x, y]) => {
    const {board} = replay;
    board.centreOn(x, y);
    byId("viewer").scrollIntoView({block: "nearest"});
    const {left, top} = board.sheet.getBoundingClientRect();
    return [left + (x - board.box[0]) * board.scale, top + (y - board.box[1]) * board.scale];
}"""


def press(page, label):
    """Playwright's own tap waits for two frames, which over all the lessons takes too long."""
    page.get_by_role("button", name=label, exact=True).dispatch_event("click")


def answer(page, attempt, move):
    row = taps_for(attempt.game, attempt.side, move)
    for choice in row:
        if choice.area and page.evaluate("replay.taps.areasFit"):
            page.touchscreen.tap(*page.evaluate(_ON_SCREEN, choice.area[:2]))
        else:
            page.evaluate("byId('more-ways').open = true")
            press(page, choice.label)
    more = attempt.game.tap_choices(attempt.side, move)
    for label in {choice.decline for choice in more} - {""}:
        press(page, label)
    if not all(choice.decline for choice in more):
        press(page, f"Play {move}")


@pytest.mark.parametrize("name", TAUGHT)
def test_every_lesson_is_played_by_taps_with_no_account(web, page, name):
    kind = games()[name]
    page.goto(f"{web.url}/{name}/learn.html")
    for number, lesson in enumerate(kind.lessons(), 1):
        expect(page.locator("#title")).to_have_text(f"Lesson {number}: {lesson.title}")
        attempt = lesson.attempt()
        while attempt:
            right = attempt.solution()
            answer(page, attempt, right.move)
            expect(page.locator("#verdict b")).to_have_text(f"Right: you played {right.move}.")
            attempt = right.following
        assert page.text_content("#diagram") == right.game.diagram(right.view)
        page.dispatch_event("#next", "click")
    link = page.get_by_role("link", name=f"Join to play {kind.title}")
    expect(link).to_have_attribute("href", f"../join?next=new%3Fgame%3D{name}")


def test_a_jump_asks_whether_to_capture_as_at_a_board(web, page):
    lesson = games()["octi"].lessons()[1]
    page.goto(f"{web.url}/octi/learn.html#{lesson.key}")
    expect(page.locator("#title")).to_contain_text(lesson.title)
    for choice in taps_for(lesson.attempt().game, "O", "33-55"):
        page.touchscreen.tap(*page.evaluate(_ON_SCREEN, choice.area[:2]))
    expect(page.locator("#choices button")).to_have_text(
        ["Capture the pod on 44", "Do not capture"]
    )
    expect(page.get_by_role("button", name="Play 33-55")).to_have_count(0)
    press(page, "Capture the pod on 44")
    expect(page.locator("#verdict b")).to_have_text("Right: you played 33-55x.")


def test_a_tap_on_the_arrow_of_a_legal_place_picks_that_place(web, page):
    page.goto(f"{web.url}/octago/learn.html")
    expect(page.locator("#prompt")).to_have_text("Tap the board.")
    east = taps_for(games()["octago"].lessons()[0].attempt().game, "R", "1e")[-1]
    page.touchscreen.tap(*page.evaluate(_ON_SCREEN, east.area[:2]))
    expect(page.locator("#answering")).to_contain_text("Right: you played 1e.")


def test_from_a_folder_in_the_dark_by_keyboard(mod, browser, tmp_path):
    mod(f"site {tmp_path / 'site'}")
    lesson = games()["octex"].lessons()[5]
    wrong = lesson.attempt().judge("a1o/")
    with open_page(browser, color_scheme="dark", has_touch=False, is_mobile=False) as page:
        page.goto(f"{(tmp_path / 'site').as_uri()}/octex/learn.html#{lesson.key}")
        page.press("#more-ways summary", "Enter")
        for label in "Spot a1", "Tile o/ on a1":
            page.get_by_role("button", name=label).press("Enter")
        expect(page.locator("#verdict")).to_contain_text(f"{wrong.answer.reason} X plays d2x/.")
        assert page.text_content("#diagram") == wrong.game.diagram(wrong.view)
        expect(page.locator("#viewer")).to_have_class("viewer dark")
        for key in "Tab", "Enter":  # Try again
            page.keyboard.press(key)
        expect(page.locator("#verdict")).to_be_empty()
        page.get_by_role("button", name="Show me").press("Enter")
        expect(page.locator("#verdict")).to_contain_text("The answer is d2o/.")
        page.press("#next", "Enter")
        expect(page.locator("#title")).to_be_focused()
        page.reload()
        expect(page.locator("#title")).to_contain_text("Lesson 7")
        expect(page.locator("#steps .done")).to_have_text("6")


def test_a_closed_club_shows_its_lessons_and_no_player_called_learn(make_club):
    club = make_club(f'{SETTINGS}[club]\nsignup = "closed"\n', players=("learn",))
    with WebBoard(club) as web:
        assert "Learn Octex" in web.client().get("octex/learn.html").assert_ok().text
        assert web.client().get("hex/learn.html").status == 404
        assert "signin" in web.client().get("players/learn.html").headers["Location"]


def test_a_first_board_and_a_lost_game_link_to_them(club, web):
    club.mail("alice", "octex challenge alice bob -size=3")
    assert 'href="learn.html"' in web.client("bob").get("octex/101.html").text
    for turn, move in enumerate(["c3o\\", "c1x/", "a1o\\", "a3o/", "b2o\\"]):
        club.mail(("alice", "bob")[turn % 2], f"octex move 101 $ME {move}")
    assert 'href="learn.html#stop-a-threat"' in web.client("bob").get("octex/101.html").text
    assert "learn.html#" not in web.client("alice").get("octex/101.html").text
