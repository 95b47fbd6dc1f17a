"""The site in a real Chromium, opened from its folder."""

import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from pbm._records.replaying import replay
from tests.records.samples import SEEDS, read
from tests.support.cli import pbm
from tests.support.club import Club
from tests.support.moderator import Moderator
from tests.support.phone import until
from tests.support.season import HOSTILE, play_a_season

WIDE = next(path for path in SEEDS if path.name == "octago-whole-game.pbm")


@pytest.fixture(scope="module")
def context(browser):
    """The static site keeps nothing in the browser, so the tests can share one."""
    return browser.new_context(viewport={"width": 360, "height": 740}, offline=True)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    club = Club(folder / "home", players=("alice", "bob", "carol"))
    play_a_season(club)
    club.add("dave")
    rulings = Moderator(club)
    club.mail("alice", "octi challenge alice bob")
    rulings.rule("replace octi 101 bob dave")
    rulings.rule("replace octi 101 dave carol")
    club.mail("alice", "octrix challenge alice bob carol dave -teams")
    club.db.close()
    crowd = "".join(f'[Game "octex"]\n[Players "al guest{n}"]\n' for n in range(60))
    pbm(club.folder, "import", WIDE, "-", stdin=crowd)
    pbm(club.folder, "site", folder / "www")
    return (folder / "www").as_uri()


@pytest.fixture
def page(context):
    with context.new_page() as page:
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        yield page
    assert not faults


def test_stepping_through_a_game(page, site):
    page.goto(f"{site}/octex/101.html")
    now = page.locator("#now")
    expect(now).to_contain_text("alice won")
    page.click("#first")
    page.keyboard.press("ArrowRight")
    expect(now).to_contain_text(HOSTILE)
    assert page.evaluate("window.hacked") is None
    page.click("#forward")
    expect(now).to_contain_text("2. bob c1x/")
    expect(page).to_have_url(f"{site}/octex/101.html#2")
    page.locator("#slider").fill("3")
    expect(now).to_contain_text("Still there?")
    page.click("#moves a[href='#4']")
    expect(now).to_contain_text("3. alice e1o/")
    page.click("#play")
    expect(now).to_contain_text("bob resigned")


def test_a_link_opens_the_very_position(page, site):
    (record,) = read(WIDE.read_bytes())
    position = next(position for _, position in replay(record) if position.event_count == 40)
    page.goto(f"{site}/octago/101.html#40")
    expect(page.locator("#picture")).not_to_have_js_property("naturalWidth", 0)
    svg = unquote(page.get_attribute("#picture", "src").partition(",")[2])
    assert svg == position.game.picture(position.view)
    page.click("#look")
    expect(page.locator("#diagram")).to_be_visible()
    assert page.text_content("#diagram") == position.game.diagram(position.view)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_filtering_and_paging(page, site):
    page.goto(f"{site}/games.html")
    entries = page.locator(".entry")
    expect(entries).to_have_count(50)
    page.click("#older")
    expect(entries).to_have_count(15)
    expect(page.locator("#older")).to_be_focused()
    page.fill("[name=player]", "AL")
    expect(page.locator("#found")).to_have_text("60 games")
    page.goto(f"{site}/games.html?player=alice&game=octex")
    page.select_option("[name=state]", "playing")
    entries.click()
    expect(page.locator("h1")).to_have_text("Octex Board 102")


def test_the_filter_knows_games_teams_and_replaced_players(page, site):
    page.goto(f"{site}/games.html")
    for words, found in [
        ("Octex 102", "Octex 102alice v carol"),
        ("octi bob", "Octi 101alice v carol"),
        ("octex board #102", "Octex 102alice v carol"),
        ("dave, octi", "Octi 101alice v carol"),
        ("octrix", "Octrix 101alice & carol v bob & dave"),
    ]:
        page.fill("[name=player]", words)
        expect(page.locator(".entry")).to_contain_text([found])
        expect(page.locator("#found")).to_have_text("1 game")


def test_pages_say_what_they_are_and_how_to_start(page, site):
    page.goto(f"{site}/octrix/101.html")
    expect(page).to_have_title(re.compile("alice & carol v bob & dave"))
    assert "chance" not in page.text_content("#moves")
    page.goto(f"{site}/octi/standings.html")
    expect(page.locator("h1")).to_have_text("Octi standings")
    assert page.get_attribute("footer a", "href").startswith("mailto:pbm@localhost?")


def test_a_table_or_a_diagram_that_is_too_wide_says_so(page, site):
    page.goto(f"{site}/players.html")
    for width in (900, 180):
        page.set_viewport_size({"width": width, "height": 600})
        expect(page.locator(".sign")).to_be_visible(visible=width == 180)
    page.goto(f"{site}/octi/rules.html")
    expect(page.locator(".sign").first).to_be_visible()


def test_a_wide_diagram_scrolls_by_key(page, site):
    page.goto(f"{site}/octago/101.html#60")
    for key in "d++":
        page.press("#stage", key)
    before = page.evaluate("stage.scrollLeft")
    page.press("#stage", "ArrowRight")
    until(page, "before => stage.scrollLeft > before", before)
    assert page.evaluate("replay.event") == 60


def test_every_kind_of_page_fits_a_phone(page, site):
    for name in ("index", "games", "players", "standings", "octex/101", "octi/rules"):
        page.goto(f"{site}/{name}.html")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name


@pytest.mark.parametrize("size", [(360, 640), (390, 844), (844, 390), (1280, 800)])
def test_a_step_shows_the_board_the_buttons_and_the_move_together(page, site, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto(f"{site}/octago/101.html#40")
    page.locator("#viewer").evaluate("viewer => viewer.scrollIntoView()")
    page.click("#forward")
    on_top = """part => {
        const {x, y, width, height} = part.getBoundingClientRect();
        return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    for name in ("#sheet", "#slider", "#forward", "#now > a"):
        assert page.locator(name).evaluate(on_top), name
    # It keeps the scale of a taller picture before it, and so need not fill the stage.
    assert page.locator("#sheet").bounding_box()["height"] >= 360
