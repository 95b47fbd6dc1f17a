"""A planned move to a new machine."""

import shutil
import threading
import time
from zipfile import ZipFile

import pytest

from pbm._backups import moving
from pbm._home import MOVED
from pbm._mail.inbound import parked
from pbm._matches import game_time
from pbm._moderation import backups
from pbm._reactions import open_home
from pbm._text import DAY, HOUR
from tests.support.cli import pbm
from tests.support.daemon import QUICK, Daemon
from tests.support.dovecot import PASSWORD
from tests.support.games import begin, legal, play
from tests.support.mails import mail
from tests.support.waiting import eventually
from tests.upgrade.releases import RELEASES, Release

CLOSED = "has moved to another machine"


@pytest.fixture
def box(tmp_path):
    return tmp_path / "box"


def pack(club, box, *flags):
    club.db.close()
    return pbm(club.folder, "backup", box, *flags).words


def move_in(club, box, folder, *flags):
    said = pbm(folder, "restore", box, "--moving", *flags).words
    club.folder = folder
    club.restart()
    return said


@pytest.mark.parametrize("flags", [["--moving"], []], ids=["packed", "an ordinary backup"])
def test_nobody_notices(club, mod, box, tmp_path, flags):
    board = begin(club).to("alice")
    mod("mail announce Picnic --body Sunday --yes")
    pack(club, box, *flags)
    said = move_in(club, box, tmp_path / "new")
    assert ("old home is still open" in said) == (not flags)
    assert [letter.subject for letter in club.collect()].count("PBM Announcement: Picnic") == 3
    assert club.wait(0.1) == []
    assert "alice played" in club.reply(board, legal(club, "alice")).to("bob").text
    assert "Error" not in club.reply(board, "vacation 2").to("alice").subject
    assert mod.actions()[0] == "move in"


@pytest.mark.parametrize("seconds", [HOUR, 40 * DAY])
def test_the_clocks_stand_still_meanwhile(club, box, tmp_path, seconds):
    begin(club)
    club.wait(1)
    before, seats = game_time.now(club.home), club.db.all("SELECT * FROM seats")
    pack(club, box, "--moving")
    club.now += seconds
    move_in(club, box, tmp_path / "new")
    assert club.wait(0) == []
    assert game_time.now(club.home) == before and not game_time.is_settled(club.home)
    assert club.db.all("SELECT * FROM seats") == seats
    club.wait(0.25)
    assert game_time.now(club.home) == before + 6 * HOUR


def test_the_old_home_takes_nothing_until_the_move_is_called_off(club, box):
    pack(club, box, "--moving")
    hello = mail("alice@example.org", "help")
    pbm(club.folder, "deliver", stdin=hello, status=75, reason=CLOSED)
    for line in ("tick", "serve --listen 127.0.0.1:0", "status", "doctor", f"backup {box} --yes"):
        pbm(club.folder, *line.split(), status=1, reason=CLOSED)
    (club.folder / MOVED).unlink()
    pbm(club.folder, "deliver", stdin=hello)


def test_packing_waits_for_a_command_that_is_under_way(club, box, tmp_path, monkeypatch):
    monkeypatch.setattr(moving, "WAIT_SECONDS", 0.05)
    pbm(club.folder, "backup", box, "--moving", status=1, reason="has the database open")
    assert not box.exists() and not (club.folder / MOVED).exists()
    monkeypatch.undo()
    club.db.close()
    opened = threading.Event()

    def slow_command():
        with open_home(club.folder) as home:
            opened.set()
            eventually((club.folder / MOVED).exists)
            home.db.remember("last word", "mine")

    (command := threading.Thread(target=slow_command)).start()
    opened.wait()
    pack(club, box, "--moving")
    command.join()
    move_in(club, box, tmp_path / "new")
    assert club.db.recall("last word") == "mine"


def test_a_file_that_cannot_be_written_leaves_the_home_open(club, box):
    club.db.close()
    pbm(club.folder, "backup", box / "x", "--moving", status=1, reason="no folder")
    pbm(club.folder, "check")


def test_the_settings_their_files_and_parked_mail_come_along(club, box, tmp_path):
    old, new = club.folder, tmp_path / 'the "new" one'
    (old / "password").write_text("sesame")
    (old / "pbm.toml").write_text(
        f"# Ours\n[relay]\npassword_file = '{old}/password'\nca_file = '/etc/club.pem'\n"
        f'[imap]\npassword_file = "{old}/password"\ntoken_command = "fresh"\n'
    )
    parked.park(club.home, "abc123", b"a move", "bob@example.org", "somewhere")
    said = pack(club, box, "--moving")
    assert "yourself: /etc/club.pem and what imap.token_command runs" in said
    new.mkdir()
    (new / "pbm.toml").write_text("# A first try\n")
    assert "pbm.toml.old" in move_in(club, box, new)
    settings = club.home.settings
    assert settings.relay.password_file == settings.imap.password_file == str(new / "password")
    assert (new / "password").read_text() == "sesame"
    assert (new / "pbm.toml").read_text().startswith("# Ours")
    assert (new / "pbm.toml.old").read_text() == "# A first try\n"
    assert [each.path.read_bytes() for each in parked.all_parked(club.home)] == [b"a move"]
    assert {path.stat().st_mode & 0o077 for path in new.rglob("*")} == {0}


def test_a_file_whose_members_would_leave_the_home_is_no_backup(club, box, tmp_path):
    pack(club, box, "--moving")
    with ZipFile(box, "a") as archive:
        archive.writestr("../stray", "x")
    pbm(tmp_path / "new", "restore", box, "--moving", status=1, reason="not a pbm backup")


def test_a_forgotten_flag_is_caught(club, box, tmp_path):
    pack(club, box, "--moving")
    pbm(tmp_path / "new", "restore", box, status=1, reason="was made for a move")
    assert not list((tmp_path / "new").iterdir())


@pytest.mark.parametrize("by", ["mail", "a ruling"])
def test_a_move_never_undoes_what_came_after_its_file(club, mod, box, tmp_path, by):
    begin(club)
    pack(club, box, "--moving")
    move_in(club, box, tmp_path / "new")
    club.mail("carol", "help") if by == "mail" else mod.rule("undo octex 101 1")
    mod.assert_refused("restore --moving --yes", box, reason="that this file lacks")
    mod("restore --yes", box)
    assert "restored from a backup" in club.collect().to("bob").text


def test_a_later_file_replaces_an_earlier_one_and_the_server_can_move_back(club, box, tmp_path):
    old, new = club.folder, tmp_path / "new"
    begin(club)
    pack(club, box)
    pbm(new, "restore", box, "--moving")
    club.restart()
    play(club, "alice")
    pack(club, box, "--moving", "--yes")
    move_in(club, box, new, "--yes")
    board = play(club, "bob").to("alice")
    pack(club, box, "--moving", "--yes")
    pbm(old, "restore", box, "--moving", status=1, reason="runs nowhere else")
    move_in(club, box, old, "--yes")
    club.reply(board, legal(club, "alice")).assert_accepted()
    assert club.match().turn == 6


def test_the_backups_missed_on_the_way_alarm_nobody(club, mod, box, tmp_path):
    club.now = time.time() - 10 * DAY
    for _ in range(3):
        club.now += DAY
        mod("backup --yes", tmp_path / "nightly")
    pack(club, box, "--moving")
    move_in(club, box, tmp_path / "new")
    club.now = time.time() + DAY
    assert backups.trouble(club.home) == ""
    club.now += 2 * DAY
    assert "check the job" in backups.trouble(club.home)


@pytest.mark.parametrize("version", RELEASES)
def test_a_server_can_move_from_each_release(make_club, tmp_path, version):
    club, release = make_club(players=()), Release(version)
    club.db.close()
    club.now = release.seen["time"] + HOUR
    move_in(club, release.folder / "backup.zip", tmp_path / "new")
    assert not any("restored" in letter.text for letter in club.collect())
    assert "bob played g7x/" in club.reply(release.sent("move"), "g7x/").to("alice").text


def test_with_a_real_mailbox_and_a_relay_that_was_down(folder, dovecot, relay, box, tmp_path):
    alice, bob, new = "alice@example.org", "bob@example.org", tmp_path / "new"
    dovecot.start().put(mail(alice, "an old mail"))
    (folder / "password").write_text(PASSWORD)
    imap = dovecot.settings(password=None, password_file=folder / "password")
    with Daemon(folder, relay, QUICK + imap) as daemon:
        eventually(lambda: "mailbox: reading" in daemon.log)
        pbm(folder, "game", "start", "octex", "alice", "bob")
        board = relay.next_for(alice)
        relay.next_for(bob)
        relay.refusals["MAIL"] = "451 Not now"
        pbm(folder, "mail", "announce", "Picnic", "--body", "Sunday", "--yes")
        pbm(folder, "backup", box, "--moving", status=1, reason="Stop it first")
        pbm(folder, "backup", box)
        pbm(new, "restore", box, "--moving", status=1, reason="while the server was running")
        daemon.stop()
    pbm(folder, "backup", box, "--moving", "--yes")
    shutil.rmtree(folder)
    dovecot.put(mail(alice, f"Re: {board.subject}", "e5x/", In_Reply_To=board.message_id))
    relay.refusals.clear()
    pbm(new, "restore", box, "--moving")
    with Daemon(new, relay, settings=None) as daemon:
        eventually(lambda: dovecot.subjects("pbm-done"))
        daemon.wait_until_sent()
    # Bulk mail goes last, so the move overtakes the announcement if the mailbox is read in time.
    picnic, move = sorted(relay.all_for(bob)[1:], key=lambda letter: "Picnic" not in letter.subject)
    assert "Picnic" in picnic.subject and "alice played e5x/" in move.text
    eventually(lambda: dovecot.subjects() == ["an old mail"])
