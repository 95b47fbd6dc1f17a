"""The live site of a club that is not public."""

import re

import pytest
from playwright.sync_api import expect

from pbm.commands._web import server
from tests.support.club import password_of
from tests.support.season import play_a_season
from tests.support.web import SETTINGS, WebBoard


def configure(club, lines):
    (club.folder / "pbm.toml").write_text(f"{SETTINGS}[club]\n{lines}\n")
    club.restart()
    return club


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        ("", 200),
        ('signup = "approve"', 303),
        ('signup = "closed"', 303),
        ("public = false", 303),
        ('signup = "closed"\npublic = true', 200),
    ],
)
def test_who_may_read(club, begun, lines, status):
    with WebBoard(configure(club, lines)) as web:
        assert web.client().get("octex/101.html").status == status
        web.client("carol").get("octex/101.html").assert_ok()


def test_a_visitor_cannot_tell_a_busy_club_from_an_empty_one(make_club, club, mod, tmp_path):
    play_a_season(club)
    mod("site", www := tmp_path / "www")
    paths = [str(path.relative_to(www)) for path in www.rglob("[!.]*.*")]
    assert "static/all-games.js" in paths
    paths += ["", "my", "signin", "nothing", "octex/101/version", "octex/999.html"]
    seen = []
    for each in (club, make_club(players=())):
        with WebBoard(configure(each, 'signup = "approve"')) as web:
            answers = [web.client().get(path) for path in paths]
            answers += [web.client().position("show", event="1"), web.client().act("x", state="")]
            seen.append([(a.status, a.headers["Location"], a.text) for a in answers])
    assert seen[0] == seen[1]
    assert not re.search(r'href="(games|players)\.html"', seen[0][paths.index("signin")][2])


def test_a_new_page_is_for_members_unasked(club, monkeypatch):
    async def page(visit):
        return visit.page("error.html", {"reason": "The minutes", "status": 200})

    monkeypatch.setattr(server, "_ROUTES", [("GET", "/minutes", page), *server._ROUTES])
    with WebBoard(configure(club, 'signup = "closed"')) as web:
        assert web.client().get("minutes").headers["Location"] == "signin?next=minutes"
        assert "The minutes" in web.client("bob").get("minutes").text


def test_a_ban_ends_reading_at_once(club, mod):
    with WebBoard(configure(club, 'signup = "closed"')) as web:
        bob = web.client("bob")
        mod("user ban bob --yes --reason spam")
        assert bob.get("players.html").status == 303


@pytest.mark.parametrize("path", ["octex/101.html#1", "games.html?player=bob", "octex/"])
def test_signing_in_leads_back_to_the_page(club, begun, page, path):
    with WebBoard(configure(club, 'signup = "closed"')) as web:
        page.goto(f"{web.url}/{path}")
        page.fill("#password [name=name]", "carol")
        page.fill("[name=password]", password_of("carol"))
        page.keyboard.press("Enter")
        expect(page).to_have_url(f"{web.url}/{path}")
        expect(page.locator(".account")).to_have_text("My games")
        page.wait_for_load_state()  # with some of its scripts cut off, the others would fail


def test_a_board_that_is_left_open_goes_to_sign_in_when_its_session_ends(club, begun, page):
    with WebBoard(configure(club, 'signup = "closed"')) as web:
        carol = web.client("carol")
        name, _, value = carol.cookie.partition("=")
        page.context.add_cookies([{"name": name, "value": value, "url": web.url}])
        page.goto(f"{web.url}/octex/101.html")
        carol.post("signout").assert_ok()
        expect(page.locator("h1")).to_have_text("Sign in")
        page.wait_for_load_state()
