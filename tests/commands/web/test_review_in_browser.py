"""A review's lines and a beginner's help, on the live board."""

from urllib.parse import unquote

from playwright.sync_api import expect

from pbm._matches.actors import House
from pbm._matches.perform import perform
from pbm._matches.turns import Move
from pbm._reviews import analysis, reviews
from tests.commands.web.test_pages_in_browser import go_as
from tests.reviews.samples import lose_at_octex
from tests.support.phone import until


def keep_review(club):
    match = club.match()
    with club.db.transaction():
        reviews.keep(match, analysis.review(match.setup, match.true_events(), 0, 2000))


def test_a_review_that_arrives_can_be_stepped_through(club, web, page):
    lose_at_octex(club)
    go_as(page, web, "bob", "octex/101.html")
    expect(page.get_by_role("link", name="Another game")).to_be_visible()
    keep_review(club)
    page.locator("#moves a", has_text="losing move").last.tap()
    page.locator("#now").get_by_role("button", name="6. c3o\\").tap()
    until(page, "byId('picture').alt.includes('review')")
    page.tap("#forward")
    expect(page.locator("#picture")).to_have_attribute("alt", "The review's position after 7. d4o/")
    assert "alice wins" in unquote(page.get_attribute("#picture", "src"))
    page.get_by_role("button", name="Back to the game").tap()
    assert "alice to move" in unquote(page.get_attribute("#picture", "src"))


def test_a_line_that_is_tapped_while_its_position_is_on_its_way_is_shown(club, web, page):
    lose_at_octex(club)
    keep_review(club)
    go_as(page, web, "bob", "octex/101.html")
    until(page, "replay.drawing")
    page.route("**/position", lambda route: None)  # no answer yet
    page.locator("#moves a", has_text="losing move").last.tap()
    page.locator("#now").get_by_role("button", name="6. c3o\\").tap()
    page.unroute("**/position")  # which lets it go
    until(page, "replay.drawing")
    shown = "The review's position after 6. c3o\\"
    expect(page.locator("#picture")).to_have_attribute("alt", shown)


def test_the_better_move_is_shown_though_its_position_has_to_be_fetched(club, web, page):
    lose_at_octex(club)
    keep_review(club)
    go_as(page, web, "bob", "octex/101.html")
    until(page, "true")
    link = page.locator("ol.review-points [data-better]").last
    link.tap()
    until(page, "replay.drawing")
    better = link.inner_text().removeprefix("Show ")
    shown = f"The review's position after 6. {better}"
    expect(page.locator("#picture")).to_have_attribute("alt", shown)


def test_the_threat_and_how_to_play_are_by_the_board(club, web, page):
    club.mail("alice", "connect4 challenge alice house -house=1")
    for column in "aag":
        club.mail("alice", f"connect4 move 101 $ME {column}")
        with club.db.transaction():
            perform(club.match("connect4"), House(1), Move("d"))
    go_as(page, web, "alice", "connect4/101.html")
    expect(page.locator(".gist")).to_contain_text("The house threatens to win with d.")
    page.get_by_text("How to play").tap()
    page.get_by_role("link", name="All the rules").tap()
    expect(page.get_by_role("link", name="Play Connect4")).to_be_visible()
