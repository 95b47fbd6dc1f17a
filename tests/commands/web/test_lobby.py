"""The lobby, the way to the next board, new games and open boards."""

import re

import pytest

from pbm._matches.open_boards import LAPSE_DAYS


def asks(client):
    return re.findall("<h2>(.*?)</h2>", client.get("my").text.partition('data-live="waits"')[0])


def start(client, **fields):
    usual = {"game": "octex", "seats": "2", "level": "1", "against": "house"}
    return client.post("my/new", **usual | fields)


@pytest.mark.usefixtures("begun")
def test_what_needs_an_answer_stands_at_the_top(club, web):
    club.mail("alice", "octex move 101 $ME propose").assert_accepted()
    club.mail("carol", "octrix challenge carol bob alice")
    club.mail("alice", "invite $ME bob@example.org")
    club.mail("carol", "invite $ME bob@example.org")
    bob = web.client("bob")
    bob.post("my/block", name="carol").assert_ok()
    assert asks(bob) == ["carol challenges you", "alice invites you", "alice proposes a draw"]
    bob.act("accept", "octrix/101").assert_ok()
    bob.post("my/invitations/1", do="no").assert_ok()
    bob.act("reject").assert_ok()
    assert asks(bob) == []
    assert asks(web.client("alice")) == ["carol challenges you"]


def test_next_goes_round_and_says_when_nothing_is_left(club, web):
    alice = web.client("alice")
    assert "Nothing is left" in alice.get("next").text
    club.mail("alice", "octex challenge alice bob -forfeittime=5")
    assert "No other board waits" in alice.get("next?after=octex/101").text
    club.mail("alice", "octi challenge alice bob -forfeittime=2")
    club.mail("carol", "octex challenge carol alice")
    ring = ["", "octi/101", "octex/101", "octex/102"]
    found = [alice.get(f"next?after={board}").headers["Location"] for board in ring]
    assert found == [f"{board}.html" for board in (*ring[1:], "octi/101")]


def test_a_small_board_is_kept_only_under_its_own_mark(club, begun, web):
    alice = web.client("alice")
    path = re.search('src="(octex/101/small.*?)"', alice.get("my").text)[1]
    before = alice.get(path).assert_ok()
    assert "<svg" in before.text and "max-age" in before.headers["Cache-Control"]
    alice.act("move", move="c3x/").assert_ok()
    after = alice.get(path)
    assert path not in alice.get("my").text
    assert (after.text != before.text, after.headers["Cache-Control"]) == (True, "no-store")


def test_a_pace_and_a_listed_opponent(club, web):
    alice = web.client("alice")
    assert 'name="player carol" checked' in alice.get("new?opponent=Carol").text
    fields = {"player carol": True, "player bob": False, "option totaltime": "9"}
    start(alice, against="players", pace="brisk", **fields).assert_ok()
    assert (club.match().players, club.match().options) == (
        "alice carol",
        "nagtime=1 forfeittime=3",
    )


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"option size": "99"}, "“Holes along each side of the board” must be a whole number"),
        ({"option increment": "2"}, "“Days added to the total time by each move”"),
        ({"game": "octrix", "seats": "3", "option swap": True}, "“The second of two"),
        ({"against": "players", "players": "a@"}, "not one address"),
    ],
)
def test_a_refusal_names_a_field_and_no_mail_option(web, fields, words):
    error = start(web.client("alice"), **fields).json["error"]
    assert words in error and not re.search(r"(^| )-\w|password", error)


def test_an_open_board_has_a_page_that_becomes_the_games(club, web):
    assert (
        start(web.client("alice"), against="anyone", pace="steady").json["go"] == "octex/101.html"
    )
    page = web.client().get("octex/101.html").assert_ok().text
    assert "Sign in to take a seat" in page and "7 days a move" in page
    web.client("bob").post("octex/101/act", do="join").assert_ok()
    assert "A free seat" not in web.client().get("octex/101.html").assert_ok().text
    web.client().get("octex/102.html").assert_refused(404, "No game")


@pytest.mark.slow
def test_an_open_board_lapses_only_when_its_owner_has_gone(club, web):
    assert "example.org/octex/101.html" in club.mail("alice", "octex open $ME").only.text
    club.mail("bob", "octex open $ME")
    club.mail("carol", "octex open $ME")
    club.wait(LAPSE_DAYS - 1)
    club.reply(club.mail("carol", "octi challenge carol bob").to("carol"), "33+a")
    web.client("bob").get("octex/102.html").assert_ok()
    assert "lapsed" in club.wait(2).to("alice").text
    assert [club.match(board=n).state for n in (101, 102, 103)] == ["withdrawn", "open", "open"]
    assert "was closed" in web.client().get("octex/101.html").text
