"""A double tap, a reload or a refusal must not do or send what was not meant."""

import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.commands.web.test_board_in_browser import SMALL, choose, press
from tests.commands.web.test_pages_in_browser import go_as
from tests.support import phone
from tests.support.club import password_of
from tests.support.web import SETTINGS

COUNT_TAPS = "window.taps = 0; document.addEventListener('click', () => taps++)"


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS + '[club]\nmoderators = ["carol"]\n')


@pytest.fixture
def page(browser):
    with phone.open_page(browser, **SMALL) as page:
        yield page


def centre(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_taken(page, control):
    page.evaluate(COUNT_TAPS)
    page.touchscreen.tap(*centre(control))
    return page.evaluate("taps") > 0


def test_a_double_tap_accepts_one_challenge_and_a_key_is_not_held_up(club, web, page):
    for game in ("octex", "octi"):
        club.mail("bob", f"{game} challenge bob alice").assert_accepted()
    go_as(page, web, "alice", "my")
    page.evaluate(phone.STRETCH_TIME)
    accept = page.get_by_role("button", name="Accept")
    assert is_taken(page, accept.first)
    expect(accept).to_have_count(1)
    assert not is_taken(page, accept)
    accept.press("Enter")
    expect(accept).to_have_count(0)


def test_a_double_tap_turns_a_switch_once(club, web, page):
    go_as(page, web, "alice", "settings")
    page.evaluate(phone.STRETCH_TIME)
    switch = page.locator("#switch-forced")
    assert is_taken(page, switch)
    expect(switch).to_be_checked()
    assert not is_taken(page, switch)
    page.evaluate("strayTapMs = 1")
    assert is_taken(page, switch)


def test_a_control_is_new_after_a_push_and_after_a_page_load(club, web, page):
    go_as(page, web, "carol", "my")
    page.evaluate(phone.STRETCH_TIME)
    club.mail("bob", "octex challenge bob carol").assert_accepted()
    phone.look_again(page)
    assert not is_taken(page, page.get_by_role("button", name="Accept"))
    expect(page.locator("#notice")).to_contain_text("that tap did nothing")
    page.goto(f"{web.url}/moderate")
    page.evaluate("strayTapMs = 60_000")
    assert not is_taken(page, page.locator("main a").first)


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize("has_travelled", [True, False])
def test_a_move_is_played_at_any_speed_but_not_by_a_double_tap(club, web, page, has_travelled):
    go_as(page, web, "alice", "octex/101.html")
    phone.until(page, "movePanel.taps.step")
    page.evaluate(phone.STRETCH_TIME)
    choose(page, club, "c3x/")
    expect(play := page.locator("#play-move")).to_have_text("Play c3x/")
    if not has_travelled:
        page.evaluate("([x, y]) => Object.assign(lastTap, {x, y})", list(centre(play)))
    assert is_taken(page, play) == has_travelled


@pytest.mark.usefixtures("begun")
def test_play_does_not_send_a_move_that_a_later_tap_replaces(club, web, page):
    go_as(page, web, "alice", "octex/101.html")
    choose(page, club, "c3x/")
    expect(play := page.locator("#play-move")).to_have_text("Play c3x/")
    held = []
    page.route("**/position", lambda route: held.append(route), times=1)
    with page.expect_request("**/position"):
        page.locator("#choices [aria-pressed=false]").first.tap()
    play.tap()
    expect(page.locator("#notice")).to_contain_text("Nothing is played yet")
    held[0].continue_()
    expect(play).not_to_have_text("Play c3x/")
    play.tap()
    expect(page.locator("#banner")).to_contain_text("Waiting for bob")
    assert "alice c3o" in page.text_content("main")


def test_a_tap_on_an_arrowhead_in_octago_picks_its_place(club, web, page):
    club.mail("alice", "octago challenge alice bob").assert_accepted()
    go_as(page, web, "alice", "octago/101.html")
    tile, place = phone.taps_for(club.match("octago").position.game, "R", "1e")
    phone.tap(page, [replace(tile, area=place.area)])
    expect(page.locator("#play-move")).to_have_text("Play 1e")


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize("arrives", [True, False])
def test_words_go_once_after_a_reload_while_they_are_sent(club, web, page, arrives):
    for form, path, reader in (
        ("chat", "octex/101.html", "bob"),
        ("report", "octex/101.html", "carol"),
        ("to-moderators", "my", "carol"),
    ):
        go_as(page, web, "alice", path)
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        page.evaluate("WAITS.retry = 60_000")
        page.route(
            lambda url: url.endswith(("/act", "/moderators")),
            lambda route: (arrives and route.fetch(), route.abort()),
            times=1,
        )
        page.fill(f"#{form} textarea", words := f"Some words by {form}")
        page.tap(f"#{form} button")
        expect(page.locator("#notice")).to_contain_text("No answer yet")
        page.reload()
        expect(page.locator(f"#{form} textarea")).to_have_value("")
        assert sum(words in mail.text for mail in club.collect() if reader in mail.to) == 1, form


@pytest.mark.usefixtures("begun")
def test_a_note_whose_answer_was_lost_is_no_conflict_after_a_reload(web, page):
    go_as(page, web, "alice", "octex/101.html")
    page.evaluate("WAITS.retry = 60_000")
    page.route("**/act", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_text("Private note").tap()
    page.fill("#note textarea", "My plan")
    press(page, "Keep the note")
    expect(page.locator("#notice")).to_contain_text("No answer yet")
    page.reload()
    expect(page.locator("#note textarea")).to_have_value("My plan")
    expect(page.locator("#kept-note")).to_be_hidden()


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize("is_sent", [True, False])
def test_a_comment_does_not_outlast_its_position(club, web, page, is_sent):
    go_as(page, web, "alice", "octex/101.html")
    choose(page, club, "c3x/")
    page.fill("#confirm textarea", "Take that")
    held = []
    if is_sent:
        page.route("**/act", lambda route: held.append(route), times=1)
        with page.expect_request("**/act"):
            press(page, "Play c3x/")
    club.mail("alice", "octex move 101 $ME g7x/").assert_accepted()
    expect(page.locator("#banner")).to_contain_text("Waiting for bob")
    for route in held:
        route.continue_()
    expect(page.locator("#chat textarea")).to_have_value("Take that")
    expect(page.locator("#confirm textarea")).to_have_value("")
    expect(page.locator("#notice")).to_contain_text("Its comment is in Talk's box")


@pytest.mark.parametrize("goes_on_typing", [False, True])
def test_a_form_that_is_sent_before_its_script_has_come_waits_for_it(web, page, goes_on_typing):
    posts = []
    page.route("**/forms.js*", lambda route: None)  # no answer yet
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    page.goto(f"{web.url}/signin", wait_until="commit")
    page.fill("#password [name=name]", "alice")
    page.fill("#password [name=password]", password_of("alice"))
    page.keyboard.press("Enter")
    if goes_on_typing:
        page.keyboard.type("x")
    page.unroute("**/forms.js*")  # which lets it go
    if goes_on_typing:
        page.wait_for_load_state()
        page.evaluate("new Promise((resume) => setTimeout(resume))")
        assert not posts and page.locator("#password[aria-busy]").count() == 0
        expect(page.locator("#notice")).to_contain_text("was not sent")
    else:
        expect(page.locator("a.account")).to_have_text("My games")


@pytest.mark.parametrize("seats", [2, 3])
def test_a_game_that_is_started_before_the_script_has_come_is_as_chosen(club, web, page, seats):
    go_as(page, web, "alice", "my")
    page.route("**/new-game.js*", lambda route: None)  # no answer yet
    page.goto(f"{web.url}/new", wait_until="commit")
    page.tap("label:has([name=game][value=octago])")
    if seats != 2:
        page.tap(f"label:has([name=seats][value='{seats}'])")
    page.tap("#start")
    page.unroute("**/new-game.js*")
    expect(page).to_have_url(re.compile("octago/101"))
    assert len(club.match("octago").seats) == seats


def test_a_tap_that_does_nothing_before_the_scripts_have_come_says_so(web, page):
    page.route("**/forms.js*", lambda route: None)  # no answer yet
    page.goto(f"{web.url}/signin", wait_until="commit")
    page.tap("#have-code")
    expect(page.locator("#notice")).to_contain_text("still loading")
    page.evaluate(f"{phone.STRETCH_TIME}; noteControls([])")
    page.tap("#ask .main")
    expect(page.locator("#notice")).to_contain_text("that tap did nothing")
    page.unroute("**/forms.js*")
