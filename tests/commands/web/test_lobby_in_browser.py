"""A member's own pages in a real browser, with a network that fails."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from pbm._accounts import addresses, passwords, users
from pbm._matches import queries
from pbm._requests import joining
from tests.commands.web.test_pages_in_browser import (
    DESKTOP,
    assert_accessible,
    assert_all_reached_by_tab,
    go_as,
    press,
)
from tests.commands.web.test_signin import code_in
from tests.support import phone
from tests.support.club import password_of
from tests.support.played_once import played_once
from tests.support.web import SETTINGS, WebBoard


def user(club):
    return users.named(club.home, "alice")


def accept(club, page, other):
    page.get_by_role("button", name="Accept").click()
    yield
    assert club.match().unanswered_for is None
    for each in (page, other()):
        expect(each.locator("#asks section")).to_have_count(0)


def answer_question(club, page, other):
    page.get_by_role("button", name="Yes, stop").click()
    yield
    for each in (page, other()):
        expect(each.locator("#questions section")).to_have_count(0)
    assert user(club).mail_is_off


def take_seat(club, page, other):
    page.get_by_role("button", name="Take a seat").click()
    yield
    for each in (page, other()):
        expect(each.locator(".seats")).to_contain_text("alice")


def start_game(club, page, other):
    page.click("#start")
    yield
    expect(page).not_to_have_url(re.compile("/new"))
    assert queries.count_against_house(club.home, user(club).id) == 1


def challenge(club, page, other):
    page.check("[name=against][value=players]")
    page.check("[name='player carol']")
    page.click("#start")
    yield
    expect(page).not_to_have_url(re.compile("/new"))
    assert len(queries.active_of(club.home, users.named(club.home, "carol").id)) == 1


def switch(club, page, other):
    page.click("#switch-forced")
    yield
    for each in (page, other()):
        expect(each.locator("#switch-forced")).to_be_checked()


def change_password(club, page, other):
    page.get_by_text("Change my password").click()
    page.fill("#new-password [name=password]", password_of("alice"))
    page.fill("#new-password [name=new]", "n3w-one")
    page.keyboard.press("Enter")
    yield
    expect(page.locator("#new-password")).to_be_hidden()
    for each in (page, other()):
        expect(each.locator("h1")).to_have_text("Settings")
    assert passwords.is_right("n3w-one", user(club).password_hash)


def add_address(club, page, other):
    page.get_by_text("Change my addresses").click()
    page.fill("#addresses [name=add]", "new@example.net")
    page.fill("#addresses [name=password]", password_of("alice"))
    page.keyboard.press("Enter")
    yield
    for each in (page, other()):
        expect(each.locator(".addresses")).to_contain_text("new@example.net")
    assert [letter.to for letter in club.collect()].count("new@example.net") == 1


def delete_account(club, page, other):
    alice = user(club)
    page.get_by_text("Delete my account").click()
    page.fill("#delete [name=password]", password_of("alice"))
    page.keyboard.press("Enter")
    yield
    for each in (page, other()):
        expect(each.locator("h1")).to_have_text("Sign in")
    assert not users.by_id(club.home, alice.id).is_active


def join(club, page, other):
    with club.home.db.transaction():
        joining.mail_code(club.home, "dave@example.net")
    page.fill("#ask [name=name]", "dave")
    page.fill("#ask [name=address]", "dave@example.net")
    page.click("#have-code")
    page.fill("[name=code]", code_in(club.collect().only))
    page.keyboard.press("Enter")
    yield
    for each in (page, other()):
        expect(each.locator("a.account")).to_have_text("My games")
    (dave,) = addresses.owners(club.home, "dave@example.net")
    assert queries.count_against_house(club.home, dave) == 1


ACTIONS = {
    accept: "my",
    answer_question: "my",
    take_seat: "octrix/101.html",
    start_game: "new",
    challenge: "new",
    switch: "settings",
    change_password: "settings",
    add_address: "settings",
    delete_account: "settings",
    join: "join",
}


@pytest.fixture
@played_once
def busy(club):
    letter = club.mail("bob", "octex challenge bob alice").to("alice")
    club.reply(letter, "please stop sending me all these mails")
    club.mail("bob", "octrix open $ME -players=3").assert_accepted()


@pytest.mark.usefixtures("busy")
@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.__name__)
def test_an_action_outlives_a_stall_a_lost_answer_and_a_restart(club, page, action):
    """It is done once, and a second open page comes to show it."""
    held = []
    with ExitStack() as first:
        web = first.enter_context(WebBoard(club))
        if action is join:
            page.goto(f"{web.url}/join")
        else:
            go_as(page, web, "alice", ACTIONS[action])
        (second := page.context.new_page()).goto(page.url)
        page.bring_to_front()
        page.evaluate("Object.assign(WAITS, {answer: 700, retry: 50})")
        page.route("**/*", lambda r: held.append(r) if r.request.method == "POST" else r.fallback())
        steps = action(club, page, lambda: phone.look_again(second) or second)
        next(steps)
        expect(page.locator("#notice")).to_contain_text("No answer yet")  # it has stalled
        while not (sent := [each.request for each in held if '"once"' in each.request.post_data]):
            page.wait_for_timeout(10)
        client, request = web.client(), sent[0]
        client.cookie = "".join(map("{name}={value}".format_map, page.context.cookies()))
        path = request.url.removeprefix(f"{web.url}/")
        client.request("POST", path, request.post_data).assert_ok()  # and its answer is lost
    (club.folder / "pbm.toml").write_text(SETTINGS.replace(":0", f":{web.port}"))
    page.evaluate("WAITS.answer = 10000")  # with a server, the page may leave at any moment
    with WebBoard(club):
        page.unroute_all(behavior="ignoreErrors")
        expect(page.locator("#notice")).not_to_contain_text("Sending")
        next(steps, None)
        page.wait_for_load_state()  # with some of its scripts cut off, the others would fail


@pytest.mark.usefixtures("busy")
def test_each_page_passes_axe(club, web, page):
    page.goto(f"{web.url}/join")
    assert_accessible(page)
    club.mail("carol", "invite $ME alice@example.org")
    club.mail("alice", "octi challenge alice bob")
    go_as(page, web, "alice", "my")
    for path in ("my", "new?opponent=bob", "settings", "octrix/101.html"):
        page.goto(f"{web.url}/{path}")
        page.evaluate("for (const each of document.querySelectorAll('details')) each.open = true")
        assert_accessible(page)
        assert_all_reached_by_tab(page)
    go_as(page, web, "carol", "next")
    assert_accessible(page)
    assert_all_reached_by_tab(page)


def test_the_lobby_says_when_it_may_be_out_of_date(web, page):
    go_as(page, web, "alice", "my")
    page.context.set_offline(True)
    for _ in range(2):
        phone.look_again(page)
    expect(page.locator("#notice")).to_contain_text("Not connected")
    page.context.set_offline(False)
    expect(page.locator("#notice")).to_be_empty()


def test_joining_in_another_tab_and_all_the_rest_by_keyboard(club, web, browser):
    with phone.open_page(browser, **DESKTOP) as page:
        (closed := page.context.new_page()).goto(f"{web.url}/join?next=new")
        closed.focus("#ask [name=name]")
        closed.keyboard.type("dave")
        closed.keyboard.press("Tab")
        closed.keyboard.type("dave@example.net\n")
        expect(closed.locator("[name=code]")).to_be_focused()
        closed.close()
        page.goto(f"{web.url}/join?next=new")
        page.fill("[name=code]", code_in(club.collect().only))
        page.keyboard.press("Enter")
        expect(page.locator("h1")).to_have_text("New game")

        page.check("[value=brisk]")
        page.focus("[name=against]:checked")
        page.keyboard.press("ArrowLeft")
        page.focus("[name=game]:checked")
        page.keyboard.press("ArrowRight")  # the choices stay
        game = page.input_value("[name=game]:checked")
        assert game != "octex"
        press(page, "Open a board")
        expect(page.locator(".seats")).to_contain_text("dave")
        assert club.match(game).options == "nagtime=1 forfeittime=3"
        press(page, "Close this board")
        expect(page.locator("h1")).to_have_text("dave's games")

        club.mail("bob", "octex challenge bob dave")
        press(page, "Accept")  # the page finds it by itself
        expect(page.locator("#asks section")).to_have_count(0)
        press(page, "Settings", "Shift+Tab")
        press(page, "Others may challenge me")
        expect(page.locator("#switch-challenges")).not_to_be_checked()
        expect(page.locator("#switch-challenges")).to_be_focused()


def test_a_sign_in_code_works_in_a_new_tab(club, web, page):
    (closed := page.context.new_page()).goto(f"{web.url}/signin")
    closed.fill("#ask input", "alice")
    closed.keyboard.press("Enter")
    expect(closed.locator("[name=code]")).to_be_focused()
    closed.close()
    page.goto(f"{web.url}/my")
    page.fill("[name=code]", code_in(club.collect().only))
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("alice's games")


@pytest.mark.usefixtures("busy")
def test_joining_in_a_new_tab_leads_to_the_board_that_one_came_for(club, web, page):
    page.goto(f"{web.url}/join?next=octrix/101.html")
    page.fill("#ask [name=name]", "dave")
    page.fill("#ask [name=address]", "dave@example.net")
    page.keyboard.press("Enter")
    expect(page.locator("#code")).to_be_visible()
    page.goto(f"{web.url}/join")
    page.fill("[name=code]", code_in(club.collect().to("dave@example.net")))
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Take a seat")).to_be_visible()
