"""A vacation says that a home may be empty, so only that player's opponents learn of it."""

import re

from tests.support.club import NO_CAPS
from tests.support.games import begin
from tests.support.readers import prose
from tests.support.web import WEB, WebBoard

SETTINGS = f'{NO_CAPS}[club]\nmoderators = ["mia"]\n{WEB}'
PLAYERS = ("alice", "bob", "carol", "mia")
LOOKS = ("player alice", "octex show 101", "all show alice", "octex games", "list", "octex history")
PAGES = ("octex/101.html", "octex/101.pbm", "index.html", "players.html", "static/all-games.js")


def club_in_which_alice_is_due(make_club, *, away):
    club = make_club(SETTINGS, players=PLAYERS)
    begin(club, options="-totaltime=30 -publiccomments")
    club.mail("carol", "octex subscribe 101 $ME").assert_accepted()
    club.mail("alice", f"vacation $ME {10 * away}").assert_accepted()
    club.wait(2)
    return club


def test_nobody_else_can_tell_even_by_a_clock_that_stands_still(make_club):
    seen = []
    for away in (True, False):
        club = club_in_which_alice_is_due(make_club, away=away)
        letters = [club.mail(name, look).only for name in ("carol", "eve") for look in LOOKS]
        letters.append(club.mail("bob", "octex chat 101 $ME", "Hello?").to("carol"))
        letters.append(club.mail("eve", "octex move 101 alice wrong a1x/").only)
        texts = [prose(letter) for letter in letters]
        with WebBoard(club) as web:
            for client in (web.client(), web.client("carol")):
                texts += [client.get(page).assert_ok().text for page in PAGES]
        assert all(texts)
        seen.append([re.sub('(data-state|"version" content)=".*?"', "", text) for text in texts])
    assert seen[0] == seen[1]


def test_opponents_and_moderators_are_told(make_club):
    club = club_in_which_alice_is_due(make_club, away=True)
    for name in ("alice", "bob", "mia"):
        assert "on vacation" in " ".join(club.mail(name, "player alice").only.text.split())
    assert "on vacation" in club.mail("bob", "octex show 101").only.text
    assert "on vacation" in club.mail("mia", "moderate $ME game show octex 101").only.text
    with WebBoard(club) as web:
        assert "on vacation" in web.client("bob").get("octex/101.html").text
    club.mail("bob", "octex resign 101 $ME").assert_accepted()
    assert "vacation" not in club.mail("bob", "player alice").only.text
