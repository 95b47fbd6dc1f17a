import sqlite3
import threading
from contextlib import closing
from random import Random
from zipfile import ZipFile

import pytest

from tests.support.cli import pbm
from tests.support.daemon import Daemon
from tests.support.games import begin, legal, play
from tests.support.relay import Relay


@pytest.fixture
def backup(club, mod, tmp_path):
    begin(club)
    mod("backup", tmp_path / "monday")
    return tmp_path / "monday"


def test_a_backup_is_private_and_replaces_only_a_backup(club, mod, backup):
    assert backup.stat().st_mode & 0o777 == 0o600
    mod.assert_refused("backup", backup, reason="--yes")
    mod.assert_refused("backup --yes", club.folder / "pbm.key", reason="not a pbm backup")
    mod.assert_refused("backup", backup.parent / "absent" / "file", reason="no folder")
    mod.assert_refused("backup /sys/copy", reason="cannot write in the folder /sys")  # even as root
    mod("backup --yes", backup)
    assert not list(backup.parent.glob(".*"))


def test_restore_goes_back_and_can_itself_be_undone(club, mod, tmp_path):
    old = begin(club).to("alice")
    mod("mail announce Stale --body news --yes")
    mod("backup", backup := tmp_path / "monday")
    play(club, "alice")
    mod("game show octex 101 --reveal")
    mod.assert_refused("restore", backup, reason="--yes")
    mod("restore --yes", backup)
    club.restart()
    post = club.collect()
    assert [letter.subject for letter in post] == ["Octex Board 101 alice #3"] * 2
    assert "restored from a backup" in post.to("bob").text
    assert mod.actions() == ["restore", "reveal", "backup", "mail announce"]
    club.reply(old, legal(club, "alice")).assert_refused("since then the server has been restored")
    club.reply(post.to("alice"), "resign").assert_accepted()
    mod("restore --yes", *club.folder.glob("replaced-*"))
    assert (club.match().turn, club.match().state) == (4, "playing")


def test_restore_brings_the_key_to_a_new_home(club, mod, backup, tmp_path):
    mod("restore", backup, "--home", new := tmp_path / "new")
    assert (new / "pbm.key").read_bytes() == (club.folder / "pbm.key").read_bytes()
    assert {path.stat().st_mode & 0o077 for path in [new, *new.iterdir()]} == {0}
    assert "1 game checked" in mod("check --home", new)


@pytest.mark.parametrize(
    ("name", "fault"), [("pbm.sqlite3", "not a database"), ("pbm.key", "pbm.key is damaged")]
)
def test_restore_mends_a_ruined_home_and_keeps_the_ruins(club, mod, backup, name, fault):
    club.db.close()
    (club.folder / name).write_bytes(b"ruins" * 999)
    mod("check", status=1, reason=fault)
    mod("restore --yes", backup)
    assert "1 game checked" in mod("check")
    assert next(club.folder.glob(f"replaced-*/{name}")).read_bytes().startswith(b"ruins")


@pytest.mark.parametrize(
    ("change", "cause"),
    [("PRAGMA user_version = 99", "newer pbm"), ("DROP TABLE events", "not pbm's")],
)
def test_a_newer_or_foreign_database_is_refused(mod, backup, tmp_path, change, cause):
    with ZipFile(backup) as archive:
        archive.extractall(folder := tmp_path / "parts")
    with closing(sqlite3.connect(folder / "pbm.sqlite3")) as db:
        db.execute(change)
    with ZipFile(backup, "w") as archive:
        for path in folder.iterdir():
            archive.write(path, path.name)
    mod.assert_refused("restore --yes", backup, reason=cause)


def test_a_damaged_backup_changes_nothing(club, mod, backup):
    whole, rng, files = backup.read_bytes(), Random(1), set(club.folder.iterdir())
    ruined = [b"", b"some text", whole[: len(whole) // 2], whole[200:]]
    for at in rng.sample(range(100, len(whole) - 400), 20):
        ruined.append(whole[:at] + bytes([whole[at] ^ 0x55]) * 8 + whole[at + 8 :])
    for content in ruined:
        backup.write_bytes(content)
        mod.assert_refused("restore --yes", backup, reason="damaged")
    assert set(club.folder.iterdir()) == files


@pytest.mark.slow
def test_beside_a_real_daemon(tmp_path):
    folder, backup = tmp_path / "home", str(tmp_path / "backup")

    def run(line, *more, **options):
        return pbm(folder, *line.split(), *more, **options).stdout

    with Relay() as relay, Daemon(folder, relay) as daemon:
        run("user add alice alice@example.org --password pw")
        run("user add bob bob@example.org --password pw")
        run("game start octex alice bob")
        first = relay.next_for("alice@example.org")
        daemon.wait_until_sent()  # or the backup may hold that letter as unsent
        assert '"daemon_running": true' in run("status --json")

        done = threading.Event()

        def keep_busy():
            for _ in range(200):
                daemon.send("bob@example.org", "octi challenge bob bob")
                if done.wait(0.01):
                    return

        traffic = threading.Thread(target=keep_busy)
        traffic.start()
        try:
            run("backup", backup)
        finally:
            done.set()
            traffic.join()
        daemon.send("alice@example.org", "Re: it", "a1x/", In_Reply_To=first.message_id)
        assert "alice played a1x/" in relay.next_for("alice@example.org").text
        run("restore --yes", backup, status=1, reason="Stop it")

        daemon.stop()
        run("restore --yes", backup)
        daemon.start()
        again = relay.next_for("alice@example.org")
        assert "restored from a backup" in again.text
        daemon.send("alice@example.org", "Re: it", "c3x/", In_Reply_To=first.message_id)
        assert "replied to an old mail" in relay.next_for("alice@example.org").text
        daemon.send("alice@example.org", "Re: it", "c3x/", In_Reply_To=again.message_id)
        assert "alice played c3x/" in relay.next_for("alice@example.org").text
        assert "1 game checked" in run("check")


def test_a_mistyped_home_is_not_backed_up(tmp_path):
    pbm(tmp_path / "typo", "backup", "--yes", tmp_path / "b.zip", status=1, reason="no server in")
    assert not list(tmp_path.iterdir())
