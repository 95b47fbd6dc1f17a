"""Tables and brackets on the site."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.tournaments.harness import Contest, members

TOURNAMENTS = {
    "cup": ("octex", "knockout"),
    "open": ("octex", "swiss"),
    "steps": ("octex", "ladder"),
    "tables": ("octago", "roundrobin --table 3"),
    "pairs": ("octrix", "roundrobin -teams"),
    "seasons": ("octi", "league --division 2"),
}


@pytest.fixture
def www(club, mod, tmp_path):
    others = ["dave", "erin", "Wwwwwwwwwmmmmmmmmmm1"]
    members(club, *others)
    for name, (game, kind) in TOURNAMENTS.items():
        event = Contest(
            club, mod, f"alice bob carol {' '.join(others)} --format {kind}", game, name
        )
        event.start()
        if kind == "ladder":
            club.mail("bob", "climb $ME alice").assert_accepted()
        for board, entries in list(event.in_play().items())[:3]:
            mod.rule(f"rule {game} {board} {min(entries).partition('+')[0]}")
    Contest(club, mod, "alice", name="soon")
    mod("site", tmp_path / "www")
    return tmp_path / "www"


def test_each_format_has_a_page_that_links_its_games_and_suits_a_phone(www, browser):
    for name, (game, _) in TOURNAMENTS.items():
        boards = re.findall(
            r'href="\.\./(\w+/\d+\.html)"', (www / f"tournaments/{name}.html").read_text()
        )
        assert boards and all(b.startswith(f"{game}/") and (www / b).is_file() for b in boards)
    assert "Semi-final" in (www / "tournaments/cup.html").read_text()
    assert "Season 2, division 3" in (www / "tournaments/seasons.html").read_text()
    keyed = [
        name for name in TOURNAMENTS if "= draw" in (www / f"tournaments/{name}.html").read_text()
    ]
    assert keyed == ["pairs", "seasons"]
    assert "enter soon" in (www / "tournaments/soon.html").read_text()
    page = browser.new_page(viewport={"width": 390, "height": 800})
    for path in [www / "tournaments.html", *sorted(www.glob("tournaments/*.html"))]:
        page.goto(path.as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, path.name
        for scheme in ("light", "dark") if path.stem in ("cup", "pairs") else ("light",):
            page.emulate_media(color_scheme=scheme)
            found = Axe().run(page)
            assert not found.violations_count, found.generate_report()
