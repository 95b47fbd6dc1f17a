"""A restore gives the ids of later boards and accounts out again. No older letter reaches them."""

import time

import pytest

from tests.support.readers import prose
from tests.upgrade.releases import RELEASES, Release


@pytest.fixture
def go_back(club, mod, tmp_path):
    """Makes a backup, and returns the call that restores it."""
    club.now = time.time() + 60  # a restore dates its mail by the system's clock

    def back_up(name="monday"):
        mod("backup", tmp_path / name)

        def restore():
            mod("restore --yes", tmp_path / name)
            club.restart()
            club.collect()

        return restore

    return back_up


@pytest.mark.parametrize("line", ["Nice weather, dear", "chat Hello", "e5x/", "note\nmine", "show"])
def test_a_reply_to_a_lost_game_reaches_no_new_one(club, go_back, line):
    restore = go_back()
    lost = club.mail("alice", "octex challenge alice bob").to("alice")
    for _ in range(2):  # the second time, the restore before is itself forgotten
        restore()
        newer = club.mail("alice", "octex challenge alice carol").to("alice")
        post = club.reply(lost, line)
        assert not post.all_to("carol")
        club.reply(post.assert_refused("went back to a backup"), "resign")
        assert club.match().state == "playing"
    restore()
    club.mail("alice", "octex challenge alice bob")
    assert not club.reply(newer, line).all_to("bob")


def test_a_board_that_was_still_open_may_get_another_opponent(club, go_back):
    club.mail("alice", "octex open $ME")
    restore = go_back()
    lost = club.mail("bob", "octex join 101 $ME").to("alice")
    restore()
    club.mail("carol", "octex join 101 $ME")
    assert "went back to a backup" in prose(club.reply(lost, "chat Hello").only)


def test_a_game_that_outlives_two_restores_can_be_answered(club, go_back):
    first = club.mail("alice", "octex challenge alice bob").to("alice")
    go_back("monday")()
    second = club.mail("alice", "octi challenge alice carol").to("alice")
    go_back("tuesday")()
    assert "Hello" in club.reply(first, "chat Hello").to("bob").text
    assert "Hello" in club.reply(second, "chat Hello").to("carol").text
    fresh = club.reply(first, "e5x/").assert_refused("replied to an old mail")
    club.reply(fresh, "e5x/").assert_accepted()


def test_a_lost_accounts_letter_neither_acts_for_its_successor_nor_confirms_it(club, mod, go_back):
    club.mail("alice", "octex challenge alice bob")
    restore = go_back()
    lost = club.mail("dave", "signup dave correct-horse").only
    waiting = club.mail("dave", "waiting").only
    restore()
    club.reply(waiting, "octex 101 e5x/").assert_refused("That account is gone")
    club.mail("erin", "signup erin battery-staple dave@example.org")
    club.reply(lost, "octex challenge bob")
    assert mod.json("user show erin")["addresses"][0]["state"] == "asked"


def test_a_lost_message_is_not_answered_to_a_newcomer(club, go_back):
    restore = go_back()
    club.add("dave")
    lost = club.mail("dave", "message $ME alice", "Hello").to("alice")
    restore()
    club.add("erin")
    club.mail("erin", "message $ME alice", "Hello")
    refusal = club.reply(lost, "chat For dave alone").only
    assert not club.reply(refusal, "chat For dave alone").all_to("erin")
    assert "stands for your password" not in prose(refusal)


def test_a_lost_invitation_takes_no_seat_of_a_newer_one(club, mod, go_back):
    restore = go_back()
    lost = club.mail("alice", "invite $ME friend@example.org").to("friend")
    restore()
    club.mail("bob", "invite $ME friend@example.org")
    assert not club.reply(lost, "Fred").all_to("bob")


@pytest.mark.parametrize("version", RELEASES)
def test_a_releases_letter_reaches_its_own_game_only(version, mod, tmp_path):
    release = Release(version)
    with release.club("home.zip", tmp_path / "home") as club:
        mod.club = club
        lost = club.collect().all_to("alice")[0]  # of a game that began after the backup
        mod("restore --yes", release.folder / "backup.zip")
        club.restart()
        club.now = max(club.now, time.time())
        club.mail("alice", "octex challenge alice bob")
        assert "went back to a backup" in prose(club.reply(lost, "chat Hello").only)
        assert "Hello" in club.reply(release.sent("move"), "chat Hello").to("alice").text
        club.db.close()
