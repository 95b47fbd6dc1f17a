"""A review under the replay, in a static site and a real Chromium."""

import re
from urllib.parse import quote

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.reviews.samples import lose_at_octex
from tests.support.cli import pbm
from tests.support.club import Club
from tests.support.daemon import QUICK
from tests.support.paths import ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviews")
    club = Club(folder / "home", QUICK, ("alice", "bob", "carol"))
    lose_at_octex(club)
    club.mail("alice", "octex challenge alice bob")
    club.db.close()
    four = (ROOT / "seeds/octrix-first-trick.pbm").read_text()
    pbm(club.folder, "import", "-", stdin=f"{four}\n! rule P1\n")
    pbm(club.folder, "site", folder / "www", "--reviews")
    return folder / "www"


def test_only_finished_games_are_reviewed(site):
    reviewed = [path for path in site.glob("*/10?.html") if 'id="review"' in path.read_text()]
    assert sorted(reviewed) == [site / "octex/101.html", site / "octrix/101.html"]


def step_through_the_lines(page):
    def shows(words):
        expect(page.locator("#picture")).to_have_attribute("src", re.compile(quote(words, safe="")))

    shows("outlined: c3o")
    link = page.locator("ol.review-points [data-better]").last
    link.click()
    shows(f"outlined: {link.inner_text().removeprefix('Show ')}")
    assert not Axe().run(page, context="#now").violations_count
    page.locator("#now .line", has_text="How it loses").get_by_role("button").first.click()
    shows("outlined: c3o")
    page.click("#forward")
    shows("alice wins")
    expect(page.locator("#now [aria-pressed=true]")).to_have_text("7. d4o/")
    page.get_by_role("button", name="Back to the game").click()
    shows("alice to move")


def test_the_graph_on_a_phone(site, browser):
    page = browser.new_page(viewport={"width": 390, "height": 740})
    for name, scheme in (("octrix", "light"), ("octex", "dark")):
        page.emulate_media(color_scheme=scheme)
        page.goto((site / name / "101.html").as_uri())
        found = Axe().run(page, context="#review")
        assert not found.violations_count, found.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
    expect(page.locator("#now")).to_contain_text("alice won")
    page.locator(".review-mark").last.click()
    expect(page.locator("#now")).to_contain_text("Turn 6: a losing move by bob")
    expect(page.locator("#stage")).to_be_in_viewport()
    expect(page.locator("#moves [aria-current] .fault")).to_have_text("losing move")
    step_through_the_lines(page)
    page.get_by_role("link", name="Before the move").last.click()
    expect(page.locator("#now")).to_contain_text("Turn 6: bob (X) to move")
    expect(page.locator("#now")).to_contain_text("loses by force to d4o/")
    page.get_by_role("link", name="After c3o\\").press("Enter")
    expect(page.locator("#now")).to_contain_text("Turn 7: alice (O) to move")
