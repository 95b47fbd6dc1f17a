"""The pages of players and tournaments, read and acted on without a browser."""

import re
from html import unescape

import pytest

from tests.support.cli import pbm
from tests.support.readers import prose
from tests.support.web import SETTINGS
from tests.tournaments.harness import Contest, members


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS + 'url = "http://games.example.org"\n')


def words(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.assert_ok().text)).split())


def win(club, board, winner, loser):
    """A rated game, which takes a move from each."""
    club.mail(winner, f"octex challenge {winner} {loser}").assert_accepted()
    club.mail(winner, f"octex move {board} $ME e5x/").assert_accepted()
    club.mail(loser, f"octex move {board} $ME a1o/").assert_accepted()
    club.mail(loser, f"octex resign {board} $ME").assert_accepted()


def test_a_page_has_ratings_results_my_score_and_a_challenge(club, web):
    for board, players in enumerate(["alice bob", "alice bob", "bob alice", "bob carol"], 101):
        win(club, board, *players.split())
    page = web.client("alice").get("players/Bob.html")
    assert "Your score against bob: 2 won, 0 drawn, 1 lost." in words(page)
    assert "Lost Octex 4 2 0 2" in words(page) and 'href="../new?opponent=bob"' in page.text
    points = re.search('points="(.*?)"', page.text)[1].split()
    start, *after = (float(point.split(",")[1]) for point in points)
    assert start < after[0] < after[1] > after[2] > after[3], "down twice, then up twice"
    assert "against bob: 0 won, 0 drawn, 1 lost." in words(
        web.client("carol").get("players/bob.html")
    )
    assert "Your score" not in words(web.client().get("players/bob.html"))
    assert "Challenge" not in words(web.client("bob").get("players/bob.html"))
    for path in ("players.html", "standings.html", "octex/101.html"):
        assert 'players/bob.html"' in web.client().get(path).text


def test_only_opponents_see_a_vacation(club, web, mod, tmp_path):
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    club.mail("bob", "octex move 101 $ME accept")
    club.mail("bob", "vacation $ME 7").assert_accepted()
    readers = ("alice", "carol", None)
    seen = ["vacation" in words(web.client(name).get("players/bob.html")) for name in readers]
    assert seen == [True, False, False]
    mod("site", tmp_path / "www")
    static = (tmp_path / "www/players/bob.html").read_text()
    assert "vacation" not in static and "http://games.example.org/new?opponent=bob" in static
    assert not (tmp_path / "www/players/carol.html").exists(), "no other page names her"


def test_the_house_is_one_player_and_in_no_list(club, web):
    club.mail("alice", "octrix challenge alice house house house").assert_accepted()
    client = web.client("alice")
    assert re.findall(r'class="name"><a[^>]*>(\w+)', client.get("players.html").text) == ["alice"]
    assert 'players/house.html">house3' in client.get("octrix/101.html").text
    assert "Lost Octrix 1 0 0 0" in words(client.get("players/house.html"))


def test_an_imported_name_has_a_page_and_an_applicant_has_none(club, web):
    record = '[Game "octex"]\n[Players "Old.Timer 7é"]\n\nO a1o/\n'
    pbm(club.folder, "import", "-", stdin=record)
    client = web.client("alice")
    page = words(client.get("players/old.timer.html"))
    assert "Old.Timer This name is from imported games" in page and "Challenge" not in page
    assert "games.html?player=7%C3%A9" in client.get("players.html").text
    with club.home.db.transaction():
        club.home.db.run("UPDATE users SET status = 'applicant' WHERE name = 'carol'")
    for name in ("carol", "nobody"):
        client.get(f"players/{name}.html").assert_refused(404, "no such page")


def test_partners_find_each_other(club, web, mod):
    Contest(club, mod, "-teams", "octrix")
    alice, bob, act = web.client("alice"), web.client("bob"), "tournaments/cup/act"
    alice.post(act, do="enter", partner="zed").assert_refused(400, "not that of any player")
    assert "You are not entered" in words(alice.get("tournaments/cup.html"))
    alice.post(act, do="enter", partner=" Bob ").assert_ok()
    assert "have asked bob to be your partner" in words(alice.get("tournaments/cup.html"))
    assert "Play with alice" in words(bob.get("tournaments/cup.html"))
    bob.post(act, do="enter", partner="alice").assert_ok()
    assert "Entered: alice + bob" in words(web.client().get("tournaments/cup.html"))
    bob.post(act, do="withdraw").assert_ok()
    assert "bob has withdrawn" in prose(club.collect().all_to("alice")[-1])


def test_what_cannot_be_done_is_refused_in_the_pages_words(club, web, mod):
    Contest(club, mod, "alice bob --format ladder").start()
    carol, act = web.client("carol"), "tournaments/cup/act"
    web.client().post(act, do="enter").assert_refused(401, "not signed in")
    carol.post("tournaments/none/act", do="enter").assert_refused(404, "no tournament")
    carol.post(act, do="climb", rival="bob").assert_refused(400, "You are not entered in Cup.")
    web.client("alice").post(act, do="climb", rival="bob").assert_refused(400, "nobody above")
    mod("tournament cancel Cup")
    carol.post(act, do="enter").assert_refused(400, "cancelled")
    assert "<form" not in carol.get("tournaments/cup.html").assert_ok().text


def test_a_league_marks_who_goes_up_and_down(club, web, mod):
    def marked():
        text = web.client("bob").get("tournaments/cup.html").text
        return re.findall(r'<tr class="(up|down)">.*?<a[^>]*>(\w+)', text)

    members(club, "dave")
    league = Contest(club, mod, "alice bob carol dave --format league --division 2 --seasons 2")
    league.start()
    for board, players in league.in_play().items():
        if "alice" in players:
            mod.rule(f"rule octex {board} bob")
    assert marked() == [("down", "alice"), ("up", "carol")]
    assert re.search(r"alice[ 0-9]+down", prose(club.mail("bob", "tournament cup").only))
    for board in league.in_play():
        mod.rule(f"rule octex {board} dave")
    assert marked() == [("down", "alice"), ("up", "dave")], "none for the last season"


def test_a_request_for_a_partner_waits_in_the_lobby(club, web, mod):
    Contest(club, mod, "-teams", "octrix")
    bob, act = web.client("bob"), "tournaments/cup/act"
    for name in ("alice", "carol"):
        web.client(name).post(act, do="enter", partner="bob").assert_ok()
    assert "alice would like you as a partner Cup" in words(bob.get("my"))
    assert "as a partner" not in words(web.client("alice").get("my"))
    bob.post(act, do="enter", partner="carol").assert_ok()
    assert "as a partner" not in words(bob.get("my"))


def test_a_request_for_a_partner_can_be_declined(club, web, mod):
    Contest(club, mod, "-teams", "octrix")
    alice, bob, act = web.client("alice"), web.client("bob"), "tournaments/cup/act"
    alice.post(act, do="enter", partner="bob").assert_ok()
    club.collect()
    assert all('data-do="decline"' in bob.get(p).text for p in ("my", "tournaments/cup.html"))
    web.client("carol").post(act, do="decline", partner="alice").assert_refused(400, "not asking")
    bob.post(act, do="decline", partner="alice").assert_ok()
    assert "bob has declined to be your partner." in club.collect().only.text
    assert "as a partner" not in words(bob.get("my"))
    assert "You are not entered." in words(bob.get("tournaments/cup.html"))
    assert "have no partner yet" in words(alice.get("tournaments/cup.html"))


def test_the_lobby_lists_the_tournaments_that_one_can_enter(club, web, mod):
    cup = Contest(club, mod, "alice bob --format roundrobin")
    carol = web.client("carol")
    assert "Tournaments taking entries Cup" in words(carol.get("my"))
    assert "taking entries" not in words(web.client("alice").get("my"))
    cup.start()
    assert "taking entries" not in words(carol.get("my"))


def test_ones_games_in_a_tournament_go_by_the_opponent(club, web, mod):
    Contest(club, mod, "alice bob carol --format roundrobin").start()
    page = words(web.client("alice").get("tournaments/cup.html"))
    assert sorted(re.findall(r"board \d+ against (\w+)", page)) == ["bob", "carol"]
