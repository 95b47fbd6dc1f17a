import pytest
from playwright.sync_api import expect

from tests.commands.web.test_pages_in_browser import DESKTOP, assert_accessible, go_as, press
from tests.support import phone
from tests.support.club import password_of
from tests.support.moderating import PAGES, SETTINGS
from tests.support.season import HOSTILE

UNFOLD = "for (const each of document.querySelectorAll('details')) each.open = true"


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


def give_password(page, form):
    page.fill(f"{form} [name=password]", password_of("alice"))
    page.keyboard.press("Enter")


def test_every_page_passes_axe_and_fits_a_small_phone(club, web, mod, page):
    mod("tournament create Cup octex bob carol"), mod("tournament create Later octi --format swiss")
    mod("tournament start Cup"), mod.rule("pause octex 101")
    web.client("bob").act("report", words=HOSTILE + "x" * 80).assert_ok()
    go_as(page, web, "alice", "moderate")
    expect(page.locator("blockquote")).to_contain_text(HOSTILE)
    more = ("games/octex/101", "tournaments/Cup", "tournaments/Later")
    for path in (*PAGES, *(f"moderate/{each}" for each in more)):
        page.goto(f"{web.url}/{path}")
        page.evaluate(UNFOLD)
        assert_accessible(page)
        page.set_viewport_size({"width": 320, "height": 600})
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, path


def test_an_import_and_a_tournament_by_keyboard(club, web, browser):
    with phone.open_page(browser, **DESKTOP) as page:
        go_as(page, web, "alice", "my")
        for name in ("Moderate", "Members", "Add by address"):
            press(page, name)
        expect(page.locator("h1")).to_have_text("Add members")
        page.wait_for_load_state()
        sheet = "Name;E-mail\nZoë Lee;zoe@example.net\n".encode()
        page.set_input_files("#chooser", {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})
        expect(page.locator("#plan")).to_contain_text("Zoë Lee")
        expect(page.locator("#plan")).to_be_focused()
        assert_accessible(page)
        give_password(page, "#enrol")
        expect(page.locator("#roster")).to_contain_text("zoe@example.net")

        page.goto(f"{web.url}/moderate/new-tournament")
        page.select_option("[name=game]", "octex")
        page.fill("[name=name]", "Spring Cup")
        press(page, "Make it")
        press(page, "Enter members yourself")
        for name in ("bob", "carol"):
            page.press(f"[name='player {name}']", "Space")
        press(page, "Enter them")
        expect(page.locator("#players h2")).to_have_text("2 players")
        press(page, "Start it now")
        expect(page.locator("#notice")).to_contain_text("has started, with 1 game")


def test_a_grave_act_asks_first_and_a_lost_answer_does_it_once(club, web, mod, browser):
    club.mail("bob", "octex challenge bob carol")
    with browser.new_context(**phone.PHONE) as context:
        context.add_init_script(phone.TAKE_EVERY_TAP)
        page, asked = context.new_page(), []
        page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
        go_as(page, web, "alice", "moderate/members/bob#ban")
        page.fill("#ban [name=words]", "Rude to all")
        give_password(page, "#ban")
        assert asked == ["Ban bob, and resign all their games?"] and mod.json("audit") == []

        page.get_by_text("They have lost their password").tap()
        page.route("**/password-link", lambda route: (route.fetch(), route.abort()), times=1)
        give_password(page, "[action$=password-link]")
        expect(page.locator(".to-copy button")).to_be_focused()
        link = page.input_value(".to-copy textarea").partition("/password/")[2]
        web.client().get(f"password/{link}").assert_ok()
        assert len(mod.json("audit")) == 1
