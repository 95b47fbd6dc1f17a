"""A restore takes the games back, but not somebody's leaving, nor their wish for less mail."""

import json

import pytest

from pbm._accounts import addresses, blocking, invitations, users
from pbm._matches import vacations
from pbm._text import DAY
from tests.support.games import begin, play
from tests.tournaments.harness import Contest


@pytest.fixture
def backup(club, mod, tmp_path):
    begin(club, options="-publiccomments")
    play(club, "alice", comment="I live at Larch Lane")
    play(club, "bob", comment="Is alice@example.org yours?")
    club.mail("carol", "octex subscribe 101 $ME").assert_accepted()
    mod("backup", tmp_path / "monday")
    return tmp_path / "monday"


def restore(club, mod, backup):
    assert "back as they were" not in mod("restore --yes", backup)
    club.restart()
    return club.collect()


@pytest.mark.parametrize("by_herself", [False, True])
def test_whoever_has_left_stays_gone(club, mod, backup, by_herself):
    club.mail("alice", "signoff $ME") if by_herself else mod("user erase alice --yes")
    post = restore(club, mod, backup)
    assert not post.all_to("alice") and "resign" in post.to("bob").text
    assert mod.json("user show alice")["status"] == "gone"
    assert b"alice@" not in club.on_disk() and (b"Larch" in club.on_disk()) == by_herself
    mod("check")
    mod("backup --yes", backup)
    assert not restore(club, mod, backup), "nothing is done twice"


def test_a_ban_still_outlives_its_erased_account(club, mod, backup):
    mod("user ban alice --reason Spam --yes")
    mod("user erase alice --yes")
    restore(club, mod, backup)
    assert addresses.is_banned(club.home, "alice@example.org")


def test_whoever_has_stopped_their_mail_gets_none(club, mod, backup):
    with club.db.transaction():
        alice, bob = (users.named(club.home, name) for name in ("alice", "bob"))
        bob.mail, bob.broadcasts = users.Mailing.OFF, False
        bob.save(club.db)
        blocking.block(club.home, bob, alice)
        invitations.refuse_for_good(club.home, invitations.mark(club.home, "tom@example.org"))
    club.mail("carol", "octex unsubscribe 101 $ME").assert_accepted()
    assert [letter.to for letter in restore(club, mod, backup)] == ["alice@example.org"]
    assert [letter.to for letter in play(club, "alice")] == ["alice@example.org"]
    assert not users.named(club.home, "bob").broadcasts
    assert blocking.blocks(club.home, bob.id, alice.id)
    assert invitations.is_refused(club.home, "tom@example.org")


def test_an_id_that_is_somebody_elses_now_closes_no_account(club, mod, tmp_path):
    mod("backup", before := tmp_path / "before")
    club.add("dave")
    mod("backup", with_dave := tmp_path / "with dave")
    restore(club, mod, before)
    club.now += 1
    club.add("erin")
    mod("user erase erin --yes")
    restore(club, mod, with_dave)
    assert mod.json("user show dave")["status"] == "active"


def test_a_new_home_cannot_know_and_says_so(mod, backup, tmp_path):
    assert "back as they were" in mod("restore", backup, "--home", tmp_path / "new")


def test_whoever_was_banned_since_stays_banned(club, mod, backup):
    club.add("dave")
    for name in ("alice", "dave"):
        mod(f"user ban {name} --reason Spam --yes")
    post = restore(club, mod, backup)
    assert not post.all_to("alice") and "resign" in post.to("bob").text
    assert mod.json("user show alice")["status"] == "banned"
    for _ in range(2):  # the backup has no account of his
        club.mail("dave", "signup again secret").assert_refused("banned this mailbox")
        restore(club, mod, backup)


def test_a_ban_that_was_lifted_stays_lifted(club, mod, tmp_path):
    mod("user ban alice --reason Spam --yes")
    mod("backup", tmp_path / "banned")
    mod("user unban alice")
    restore(club, mod, tmp_path / "banned")
    assert mod.json("user show alice")["status"] == "active"


def test_an_address_or_a_password_that_was_given_up_stays_so(club, mod, backup):
    mod("user address alice alice@new.example --yes")
    club.mail("bob", "change password $ME n3w-secret").assert_accepted()
    post = restore(club, mod, backup)
    assert {letter.to for letter in post} == {"alice@new.example", "bob@example.org"}
    club.mail("bob", "set $ME html off").assert_refused("password")
    club.mail("bob", "set bob n3w-secret html off").assert_accepted()
    mod("user erase alice --yes")
    assert b"alice@" not in club.on_disk()


def test_whoever_has_gone_on_vacation_since_forfeits_nothing(club, mod, backup):
    club.mail("alice", "vacation $ME 28").assert_accepted()
    restore(club, mod, backup)
    club.wait(days=25)
    assert not club.match().verdict
    assert users.named(club.home, "alice").vacation_used == 28


def test_every_setting_stays_as_it_is_now(club, mod, backup):
    for setting in ("timezone Tokyo", "html off", "forced on"):
        club.mail("bob", f"set $ME {setting}").assert_accepted()
    with club.db.transaction():
        vacations.book(club.home, users.named(club.home, "bob"), club.now + 5 * DAY, 7)
    before = json.loads(mod("user export bob"))["account"]
    restore(club, mod, backup)
    assert json.loads(mod("user export bob"))["account"] == before


@pytest.mark.parametrize("started", [False, True])
def test_whoever_has_withdrawn_from_a_tournament_is_not_paired_again(club, mod, tmp_path, started):
    club.add("dave")
    cup = Contest(club, mod, "alice bob carol dave --format swiss")
    if started:
        cup.start()
    mod("backup", backup := tmp_path / "monday")
    club.mail("alice", "withdraw $ME Cup").assert_accepted()
    for _ in range(2):
        restore(club, mod, backup)
    if not started:
        cup.start()
    for board, players in cup.in_play().items():
        cup.resign(max(players), board)
    assert cup.in_play() and "alice" not in set().union(*cup.in_play().values())


def test_a_restore_keeps_whoever_came_back_or_entered_only_in_the_backup(club, mod, tmp_path):
    cup = Contest(club, mod, "alice bob --format swiss")
    mod("backup", before := tmp_path / "before")
    club.mail("carol", "enter $ME Cup").assert_accepted()
    mod("backup", with_carol := tmp_path / "with carol")
    club.mail("alice", "withdraw $ME Cup").assert_accepted()
    club.mail("alice", "enter $ME Cup").assert_accepted()
    restore(club, mod, before)
    restore(club, mod, with_carol)
    cup.start()
    assert sorted(cup.order) == ["alice", "bob", "carol"] and not cup.report["withdrawn"]
