"""`pbm user rename`."""

import re

import pytest

from pbm._accounts import users
from pbm._moderation import moderators
from pbm._reviews import reviews
from tests.support.club import password_of
from tests.support.moderator import MODERATED
from tests.support.web import SETTINGS, WebBoard
from tests.upgrade.releases import Release

OLD = f"alice {password_of('alice')}"


@pytest.fixture
def club(make_club):
    return make_club(SETTINGS)


def test_letters_that_were_sent_before_two_renames_still_play(club, mod, begun):
    board = [letter for letter in club.everything if letter.to.startswith("alice")][-1]
    mod("user rename alice Alma")
    post = club.collect()
    assert [letter.subject for letter in post] == ["PBM You are now Alma", "PBM alice is now Alma"]
    assert post[1].to == "bob@example.org"
    mod("user rename bob Rob")
    club.collect()
    shown = club.reply(board, "c3x/").assert_accepted().to("bob")
    assert club.match().event_count == 3
    assert "Alma" in shown.text and "alice" not in shown.text
    mod("check")


def test_the_old_userid_works_and_is_nobody_elses(club, mod, begun):
    club.mail("alice", "octex submit 101 $ME c3x/").assert_accepted()
    with WebBoard(club) as web:
        browser = web.client("alice")
        mod("user rename alice Alma")
        assert browser.is_signed_in
        assert "Alma" in browser.get("players/alice.html").text
    club.mail("alice", f"octex confirm 101 {OLD}").assert_accepted()
    assert club.match().event_count == 3
    assert mod.json("user show alice")["former_names"] == ["alice"]
    club.mail("dan", "signup ALICE secret99").assert_refused("taken")
    mod.assert_refused("user rename bob alice", reason="taken")
    mod.assert_refused("user rename bob house", reason="commands use")
    mod("user rename Alma Alice")
    assert mod.json("user show alma")["former_names"] == ["Alma"]


@pytest.mark.parametrize("words", [f"resign {OLD}", f"c3x/\n{OLD}", f"chat move 101 {OLD}", OLD])
def test_a_password_after_the_old_userid_reaches_nobody(club, mod, begun, words):
    board = [letter for letter in club.everything if letter.to.startswith("alice")][-1]
    mod("user rename alice Alma")
    club.reply(board, words)
    club.mail("alice", f"octxe mvoe 101 {OLD} c3x/")
    assert not [each for each in club.everything if password_of("alice") in each.text]
    assert password_of("alice") not in "".join(club.db.conn.iterdump())


def test_a_moderator_stays_one_and_nobody_becomes_one(club, mod):
    (club.folder / "pbm.toml").write_text(MODERATED.replace('"alice"', '"alice", "maria"'))
    club.restart()
    mod("user rename alice Alma")
    assert [user.name for user in moderators.everyone(club.home)] == ["Alma"]
    mod.assert_refused("user rename bob Maria", reason="would become a moderator")


@pytest.mark.parametrize("form", ["roundrobin", "swiss", "knockout"])
def test_a_tournament_goes_on_and_ends_under_the_new_name(club, mod, form):
    mod(f"tournament create Spring octex alice bob carol --format {form}")
    mod("tournament start spring")
    name = "carol"
    while games := [game for game in mod.json("game list") if game["state"] == "playing"]:
        mod(f"user rename {name} {name}x")
        name += "x"
        players = [name if each == name[:-1] else each for each in games[0]["players"]]
        mod.rule(f"rule octex {games[0]['board']} {name if name in players else players[0]}")
    mod("user rename carol Cleo")
    shown = mod("tournament show spring")
    assert "Cleo has won" in shown and "carol" not in shown.lower()
    assert "carol" not in mod("export").lower()
    mod("check")


def test_a_replaced_player_and_their_replacement(club, mod, begun):
    board = mod.rule("replace octex 101 alice carol").to("carol")
    mod("user rename alice Alma")
    mod("user rename carol Cleo")
    club.collect()
    club.reply(board, "c3x/").assert_accepted()
    assert "replace O Cleo" in (record := mod("export")) and "Alma" in record
    mod("check")


def test_an_open_board_and_a_review(club, mod, begun):
    club.mail("bob", "octex resign 101 $ME")
    reviews.ask(club.match(), users.named(club.home, "bob"))
    club.mail("alice", "octex open $ME").assert_accepted()
    mod("user rename alice Alma")
    assert club.match().verdict == "Alma won" and reviews.is_waiting(club.match())
    assert "Alma" in club.mail("bob", "octex join 102 $ME").to("bob").subject


def test_erasing_covers_former_userids_and_a_restore_keeps_to_it(club, mod, tmp_path):
    mod("user add AnnSmith a@example.org --password secret99")
    mod("user real-name AnnSmith Ann Quillfeather")
    club.mail("a", "octex challenge AnnSmith bob").assert_accepted()
    mod("backup", backup := tmp_path / "backup.zip")
    mod("user rename AnnSmith Wren")
    mod("user rename bob Rob")
    mod("restore --yes", backup)
    assert [seat.name for seat in club.match().seats] == ["Wren", "Rob"]
    club.collect()
    mod("user erase AnnSmith --yes")
    for _ in range(2):
        club.collect()
        rows = club.db.conn.iterdump()
        assert not [row for row in rows if "AnnSmith" in row or "Quillfeather" in row]
        assert not users.find(club.home, "AnnSmith")
        mod.assert_refused("user rename carol annsmith", reason="taken")
        mod("restore --yes", backup)


def test_an_earlier_export_brings_no_second_copy(club, mod, begun, tmp_path):
    (path := tmp_path / "games.pbm").write_text(mod("export"))
    mod("user rename alice Alma")
    mod("import", path)
    assert mod("export").count("[Game ") == 1


def test_queued_moves_and_a_face_down_card_stay(club, mod, begun):
    club.mail("bob", "octex queue 101 $ME if c3x/ then g7o/").assert_accepted()
    club.mail("alice", "octrix challenge alice bob")
    game = club.match("octrix").true_position.game
    first, second = (next(iter(game.legal_moves(side))) for side in game.sides)
    club.mail("alice", f"octrix move 101 $ME {first}").assert_accepted()
    mod("user rename alice Alma")
    mod("user rename bob Rob")
    club.mail("alice", "octex move 101 $ME c3x/").assert_accepted()
    club.mail("bob", f"octrix move 101 $ME {second}").assert_accepted()
    assert (club.match().event_count, club.match("octrix").turn) == (4, 2)


def test_a_club_of_the_last_release(mod, tmp_path):
    with (release := Release("1.1.0")).club("club.zip", tmp_path / "home") as club:
        mod.club, before = club, release.folder / "club.pbm"
        rows = {row["user"]: row for row in mod.json("user list")}
        assert rows["alice"]["last_heard"] and not rows["alice"]["notes"]
        tables = [mod(f"tournament show {each['name']}") for each in mod.json("tournament list")]
        for name in rows:
            mod(f"user rename {name} {name}_9")
        mod("check")
        assert mod("export").replace("_9", "") == before.read_text()
        for each, table in zip(mod.json("tournament list"), tables, strict=True):
            now = mod(f"tournament show {each['name']}").replace("_9", "")
            assert re.findall(r"\w+", now) == re.findall(r"\w+", table)
        club.collect()
        assert club.reply(release.sent("applicant"), "approve").assert_accepted().to("fred")
