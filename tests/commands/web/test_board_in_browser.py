"""A game's page on a small phone, and on a bad connection."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from benchmarks.common import stage
from benchmarks.pictures import record_of
from pbm.boards import View
from tests.commands.web.test_pages_in_browser import assert_accessible, go_as
from tests.support import phone
from tests.support.web import SETTINGS, WebBoard

#: Keeps hold of the timer that ends the latest action, which saves waiting for it.
KEEP_TIME_OUT = """() => {
    const [later, fetchNow] = [setTimeout, fetch];
    let latest;
    window.setTimeout = (work, ...more) => later((latest = work), ...more);
    window.fetch = (url, options) => {
        if (url.endsWith("/act")) window.timeOut = latest;
        return fetchNow(url, options);
    };
}"""
SMALL = {"viewport": {"width": 360, "height": 640}}


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS + '[club]\nmoderators = ["carol"]\n')


@pytest.fixture
def page(browser):
    with phone.open_page(browser, **SMALL) as page:
        yield page


def choose(page, club, move, game="octex", seat=0):
    match = club.match(game)
    phone.tap(page, phone.taps_for(match.position.game, match.side_of(match.seats[seat]), move))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def each_kind_of_action(club, page, turn_to):
    """Each step does something, and gives what every page of alice's must then show, and where."""

    def write(form, words, button):
        page.locator(f"#{form}").evaluate(
            "form => form.closest('details')?.setAttribute('open', '')"
        )
        page.fill(f"#{form} textarea", words)
        press(page, button)

    club.mail("alice", "octex challenge alice house").assert_accepted()
    turn_to(102)
    press(page, "Hint")
    yield "#next-steps", "thinking of a hint"
    club.mail("bob", "octex challenge -swap bob alice").assert_accepted()
    club.mail("bob", "octex move 103 $ME e5x/").assert_accepted()
    turn_to(103)
    press(page, "Swap seats")
    yield "#banner", "Waiting for bob"
    club.mail("bob", "octex move 103 $ME propose").assert_accepted()
    press(page, "Accept")
    yield "#banner", "draw"
    turn_to(101)
    choose(page, club, "c3x/")
    write("confirm", "With the move", "Play c3x/")
    yield "#banner", "Waiting for bob"
    expect(page.locator("#confirm textarea")).to_have_value("")
    write("chat", "By itself", "Send")
    yield "#talk", "By itself"
    expect(page.locator("#chat textarea")).to_have_value("")
    write("note", "My plan", "Keep the note")
    yield "#note textarea", "My plan"
    write("report", "Rude words", "Send the report")
    yield "#talk", "By itself"  # a report shows on no board
    expect(page.locator("#report textarea")).to_have_value("")
    assert "Rude words" in club.collect().to("carol").text
    page.tap("#try")
    game = club.match().position.game.copy()
    for move in ("g7o/", "i9x/"):
        phone.tap(page, phone.taps_for(game, side := game.to_move()[0], move))
        game.play({side: move})
    press(page, "Queue this line")
    yield "[data-live=panels]", "if g7o/ then i9x/"
    press(page, "Offer a draw")
    yield "#standing", "Proposed: a draw"
    press(page, "Withdraw it")
    yield "#standing", "alice withdrew"
    press(page, "Ask for a take-back")
    yield "#standing", "Proposed: "
    press(page, "Resign")
    yield "#standing", "alice resigned"
    press(page, "Review this game")
    yield "#reviewing", "being worked out"


@pytest.mark.usefixtures("begun")
@pytest.mark.parametrize("trouble", ["lost answer", "stalled request", "restart"])
def test_each_action_is_done_once_and_shown_on_both_pages(club, page, trouble):
    with WebBoard(club) as web:
        go_as(page, web, "alice", "my")
        other, caught = page.context.new_page(), []

        def turn_to(board):
            for each in (page, other):
                each.goto(f"{web.url}/octex/{board}.html")
            page.evaluate("WAITS.retry = 20")
            page.evaluate(KEEP_TIME_OUT)
            page.bring_to_front()  # a tab in the background is slow to draw, and so to tap

        def catch_next():
            page.route("**/act", lambda route: caught.append(route), times=1)

        def cause_trouble():
            expect(page.locator("#notice")).to_contain_text("Sending…")
            while not caught:
                page.wait_for_timeout(10)
            route = caught.pop()
            if trouble == "stalled request":
                page.evaluate("window.timeOut()")
                return
            route.fetch()
            if trouble == "restart":
                web.restart()
            route.abort()

        catch_next()
        for where, words in each_kind_of_action(club, page, turn_to):
            cause_trouble()
            for each in (page, other):
                expect(each.locator(where)).to_contain_text(words)
            # The news may show the action before its second try has been answered.
            expect(page.locator("#notice")).not_to_contain_text("Sending")
            expect(page.locator("[aria-busy], #notice.bad, #offline:visible")).to_have_count(0)
            catch_next()
        press(page, "Rematch")
        cause_trouble()
        expect(page.locator("h1")).to_contain_text("Board 104")
        page.wait_for_load_state()
        expect(other.locator("#standing")).to_contain_text("You have asked for a rematch")
        talk = other.locator("#talk blockquote span")
        expect(talk).to_have_text(["With the move", "By itself"])
    assert [event.text for event in club.match(board=101).events()][2:-1] == ["c3x/"]


@pytest.mark.usefixtures("begun")
def test_offline_the_words_stay_with_their_picture_and_the_page_catches_up(club, web, page):
    go_as(page, web, "alice", "octex/101.html")
    press(page, "Replay and zoom")
    page.context.set_offline(True)
    phone.look_again(page)
    page.tap("#back")
    expect(page.locator("#notice.bad")).to_be_visible()
    phone.until(page, "replay.event === 2")
    expect(page.locator("#picture")).to_have_attribute("alt", "The position after 2. bob a1o/")
    expect(page.locator("#offline")).to_be_visible()
    club.mail("alice", "octex move 101 $ME c3x/")
    page.context.set_offline(False)
    expect(page.locator("#banner")).to_contain_text("Waiting for bob")
    expect(page.locator("#offline")).to_be_hidden()


@pytest.mark.usefixtures("begun")
def test_an_offer_keeps_the_move_and_a_newer_note_is_shown_before_it_is_replaced(club, web, page):
    go_as(page, web, "alice", "octex/101.html")
    page.get_by_text("Private note").tap()
    page.fill("#note textarea", "Typed here")
    page.reload()
    choose(page, club, "c3x/")
    expect(page.locator("#play-move")).to_have_text("Play c3x/")
    club.mail("alice", "octex note 101 $ME", "Sent by mail")
    club.mail("bob", "octex move 101 $ME propose")
    expect(page.locator("#standing .row")).to_contain_text("bob proposes a draw")
    expect(page.locator("#kept-note")).to_contain_text("Sent by mail")
    assert_accessible(page)
    press(page, "Keep the note")
    expect(page.locator("#notice")).to_contain_text("changed elsewhere")
    press(page, "Play c3x/")
    expect(page.locator("#standing")).to_contain_text("lapsed")
    press(page, "Keep the note")
    expect(page.locator("#kept-note")).to_be_hidden()
    assert "Typed here" in web.client("alice").get("octex/101.html").text


def test_four_players_have_large_cards_and_see_the_others_lay(club, web, page):
    club.add("dave")
    club.mail("alice", "octrix challenge alice bob carol dave").assert_accepted()
    go_as(page, web, "alice", "octrix/101.html")
    expect(cards := page.locator("#choices button:has(img)")).to_have_count(8)
    assert all(min(box["width"], box["height"]) > 36 for box in map(_box, cards.all()))
    cards.last.tap()
    expect(cards.last).to_have_attribute("aria-pressed", "true")
    before, match = page.get_attribute("#picture", "src"), club.match("octrix")
    card = next(match.position.game.legal_moves(match.side_of(match.seats[1])))
    club.mail("bob", f"octrix move 101 $ME {card}").assert_accepted()
    expect(page.locator("#banner")).to_contain_text("Your move")
    expect(page.locator("#picture")).not_to_have_attribute("src", before)
    for part in (cards.first, cards.last, *page.locator("#viewer, #banner, #play-move").all()):
        expect(part).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") == 0


def test_the_second_pod_of_a_stack_is_tapped_on_the_preview(club, web, page):
    club.mail("alice", "octi challenge alice bob")
    for number, move in enumerate(["33+a", "37+e", "33", "57+e", "33+b", "77+e"]):
        club.mail(("alice", "bob")[number % 2], f"octi move 101 $ME {move}").assert_accepted()
    go_as(page, web, "alice", "octi/101.html")
    game = club.match("octi").position.game
    both = game.check("O", "33a-34,33b-44")
    *before, second, last = phone.taps_for(game, "O", both)
    phone.tap(page, before)
    expect(page.locator("#play-move")).to_be_visible()
    assert second.area == before[0].area and page.evaluate("movePanel.taps.areasFit")
    phone.tap(page, [second, last])
    expect(page.locator("#play-move")).to_have_text(f"Play {both}")


def test_a_new_turn_brings_every_legal_place_into_view(club, web, page):
    club.mail("alice", "octago challenge alice bob")
    go_as(page, web, "bob", "octago/101.html")
    phone.until(page, "replay.drawing")
    page.evaluate("replay.board.zoomTo(8, 0, 0)")
    club.mail("alice", "octago move 101 $ME 1e").assert_accepted()
    expect(page.locator("#banner")).to_contain_text("Your move")
    expect(marks := page.locator("#marks .line")).not_to_have_count(0)
    for mark in marks.all():
        expect(mark).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("way", ["e", "s"])
def test_the_preview_of_a_tile_that_widens_the_table_stays_close(club, web, page, way):
    record = record_of("octago-random")
    match = stage(club.home, record.setup, record.events[:109])
    game, (side,) = match.position.game, match.position.to_move
    places = [p for tile in game.tap_choices(side) for p in game.tap_choices(side, tile.text)]
    place = max(places, key=lambda each: each.area.x if way == "e" else each.area.y)
    assert not place.keeps_layout
    go_as(page, web, match.position.names[side], "octago/101.html")
    tile, place = phone.taps_for(game, side, place.text)
    phone.tap(page, [tile])
    phone.until(page, "replay.board.zoom > 1.5")
    zoom = page.evaluate("replay.board.zoom")
    phone.tap(page, [place])
    expect(page.locator("#play-move")).to_have_text(f"Play {place.text}")
    assert page.evaluate("replay.board.zoom") == zoom
    after = game.copy()
    after.play({side: place.text})
    new_tile = ElementTree.fromstring(after.picture(View())).find("{*}text[.='58']")
    scale = page.evaluate("replay.board.scale")
    sheet, seen = _box(page.locator("#sheet")), _box(page.locator("#stage"))
    for axis, length in (("x", "width"), ("y", "height")):
        assert 15 < sheet[axis] + float(new_tile.get(axis)) * scale - seen[axis] < seen[length] - 15


@pytest.mark.parametrize("words", ["", "propose"])
def test_however_much_is_told_no_choice_is_under_play(club, web, page, words):
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/", "Welcome to the club! " * 9)
    if words:
        club.mail("alice", f"octex move 101 $ME {words}").assert_accepted()
    go_as(page, web, "bob", "octex/101.html")
    choose(page, club, "c3x/", seat=1)
    expect(page.locator("#play-move")).to_be_in_viewport(ratio=1)
    tile, play = _box(page.locator("#choices button").last), _box(page.locator("#play-move"))
    told = _box(page.locator("#standing"))
    assert told["y"] + told["height"] <= _box(page.locator(".choice-bar"))["y"]
    assert tile["y"] + tile["height"] <= play["y"] and page.evaluate("scrollY") == 0


def _box(locator):
    return locator.bounding_box()


def test_a_jump_asks_about_its_capture_and_the_board_keeps_its_size(club, web, page):
    club.mail("alice", "octi challenge alice bob")
    for number, move in enumerate(["33+c", "37+e", "53+g", "57+e", "53-43", "77+e"]):
        club.mail(("alice", "bob")[number % 2], f"octi move 101 $ME {move}").assert_accepted()
    go_as(page, web, "alice", "octi/101.html")
    phone.until(page, "movePanel.taps.step")
    width = _box(page.locator("#sheet"))["width"]
    choose(page, club, "33-53", "octi")
    expect(page.get_by_role("button", name="Capture your own pod on 43")).to_be_in_viewport(ratio=1)
    expect(page.locator("#play-move")).to_be_hidden()
    press(page, "Do not capture")
    expect(page.locator("#play-move")).to_be_in_viewport(ratio=1)
    assert _box(page.locator("#sheet"))["width"] == width


@pytest.mark.usefixtures("begun")
def test_in_the_dark_only_the_paper_and_its_words_change(web, page):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{web.url}/octex/101.html")
    expect(page.locator("#viewer.dark")).to_be_visible()
    dark = page.evaluate("decodeURIComponent(byId('picture').src)")
    assert 'fill="#fbf8f1"' not in dark and re.search('fill="#f1eee6"[^>]*>alice', dark)
    assert 'fill="#22252a">c3<' in dark  # on the board's wood
