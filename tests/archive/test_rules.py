"""The rules pages, and how lists count a game's length."""

import re
from html import unescape

from pbm._archive import site_rules
from pbm._archive.pages import Pages
from pbm.boards._registry import games
from tests.support.cases import for_each


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


@for_each("name", games())
def test_a_rules_page_starts_with_how_to_play_and_has_the_pictures(club, name):
    kind, page = games()[name], "".join(Pages(club.home).list_page(f"{name}/rules.html"))
    assert re.findall("<h2>(.*)</h2>", page)[0] == "How to play"
    assert page.count("<h1>") == 1
    assert page.count('<img src="data:image/svg+xml') == len(kind.illustrations) > 0
    assert "PASSWORD" not in page.partition("Playing by mail")[0]
    shown = words("".join(part.html for part in site_rules.values(kind, has_mail=True)["sections"]))
    for sign in "*_\\[]":
        assert shown.count(sign) == kind.help.count(sign)


@for_each("name", games())
def test_a_club_with_no_mail_is_not_told_to_use_it(name):
    parts = site_rules.values(games()[name], has_mail=False)["sections"]
    assert not re.findall("PASSWORD|board mail", " ".join("".join(p.html for p in parts).split()))


def test_lists_count_chess_in_its_own_moves(club):
    club.mail("alice", "chess challenge alice bob").assert_accepted()
    for name, move in ("alice", "e4"), ("bob", "e5"), ("alice", "Nf3"):
        club.mail(name, f"chess move 101 $ME {move}").assert_accepted()
    assert ">2 moves<" in "".join(Pages(club.home).list_page("chess/index.html"))
    assert "move 2: bob" in club.mail("alice", "chess games").to("alice").text
