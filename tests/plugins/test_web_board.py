"""A game with no picture and no tap targets, on the web."""

from playwright.sync_api import expect

from tests.support import phone
from tests.support.web import SETTINGS, WebBoard


def test_it_gets_a_list_and_a_text_box(make_club, browser):
    club = make_club(SETTINGS)
    club.mail("alice", "corridor challenge alice bob").assert_accepted()
    match = club.match("corridor")
    first, second, *_ = match.position.game.legal_moves(match.side_of(match.seats[0]))
    with WebBoard(club) as web, phone.open_page(browser) as page:
        page.goto(f"{web.url}/signin?next=corridor/101.html")
        phone.sign_in(page, "alice")
        page.get_by_role("button", name=first, exact=True).tap()
        expect(page.locator("#play-move")).to_have_text(f"Play {first}")
        page.get_by_text("List or type a move").tap()
        for typed in ("nonsense", second.upper()):
            page.fill("[name=typed]", typed)
            page.keyboard.press("Enter")
            expect(page.locator("#notice.bad")).to_be_visible(visible=typed == "nonsense")
        page.get_by_role("button", name=f"Play {second}").tap()
        expect(page.locator("#banner")).to_contain_text("Waiting for bob")
    assert [event.text for event in club.match("corridor").events()] == [second]
