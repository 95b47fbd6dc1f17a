"""Since version 1.1: a home in which each feature that it brought is half-way through."""

import sqlite3
from contextlib import closing

import pytest

from pbm._home import DATABASE
from pbm._reactions import open_home
from pbm._tournaments import tournaments
from tests.support.web import WebBoard
from tests.upgrade.releases import RELEASES, Release


@pytest.fixture(params=RELEASES[1:])
def release(request):
    return Release(request.param)


@pytest.fixture
def club(release, tmp_path):
    with release.club("club.zip", tmp_path / "home") as club:
        yield club


def test_it_is_whole(release, club, mod):
    assert "games checked" in mod("check")
    assert mod("export") == (release.folder / "club.pbm").read_text()


def test_its_record_file_opens_whole(release, mod, make_club):
    mod.club = make_club()
    mod("import", release.folder / "club.pbm")
    assert mod("export") == (release.folder / "club.pbm").read_text()


def test_a_note_and_held_words_reach_their_player(club):
    assert "Guard the left" in club.mail("alice", "octex showas $ME 101").only.text
    assert "Nice weather" in "".join(letter.text for letter in club.wait(1).all_to("dave"))


def test_an_invitation_and_an_application_go_on(release, club, mod):
    club.reply(release.sent("invitation"), "Erin").assert_accepted()
    mod("user approve Erin")
    assert "New Octex Board" in club.collect().to("bob").subject
    assert club.reply(release.sent("applicant"), "approve").assert_accepted().to("fred")


def test_a_review_is_not_worked_out_again(release, club):
    text = club.mail("carol", "octex review 102").only.text
    assert text.partition("Ref:")[0] == release.seen["club"]["review"].partition("Ref:")[0]


def test_a_swiss_goes_on_as_it_would_have(release, club, mod):
    assert mod.json("tournament show Winter") == release.seen["club"]["swiss before"]
    for board in (101, 102):
        mod.rule(f"rule octilite {board} draw")
    mod("tick")
    assert mod.json("tournament show Winter") == release.seen["club"]["swiss after"]


@pytest.mark.parametrize("ended", [None, 1.0])
def test_a_tournament_of_1_1_keeps_its_terms_and_a_finished_one_its_tie_breaks(tmp_path, ended):
    Release("1.1.0").unpack("club.zip", tmp_path)
    with closing(sqlite3.connect(tmp_path / DATABASE)) as db, db:
        db.execute("UPDATE tournaments SET ended = ?", [ended])
    with open_home(tmp_path) as home:
        terms = tournaments.named(home, "Winter").terms
    assert (terms.vacation, terms.plain_tie_breaks) == (None, bool(ended))


def test_a_browser_is_still_signed_in(release, club):
    with WebBoard(club) as web:
        browser = web.client()
        browser.cookie = release.seen["club"]["cookie"]
        assert "Guard the left" in browser.get("octex/101.html").assert_ok().text
