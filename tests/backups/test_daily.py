"""The backup that the server makes by itself."""

import shutil
from dataclasses import replace

import pytest

from pbm._backups import daily, files
from pbm._runtime.locks import BACKUP, Lock
from pbm._settings import BackupSettings, Settings, quoted
from pbm._text import DAY, HOUR
from pbm.commands._cli import doctor, init_system, shared
from tests.support.cli import ANY
from tests.support.club import NO_CAPS, in_maildir
from tests.support.daemon import QUICK, Daemon
from tests.support.games import begin
from tests.support.moderator import MODERATED, Moderator
from tests.support.waiting import eventually, wait_until_ended


@pytest.fixture
def settle(club):
    def settle(others=NO_CAPS, **backup):
        lines = "".join(f"{name} = {quoted(value)}\n" for name, value in backup.items())
        (club.folder / "pbm.toml").write_text(f"{others}[backup]\n{lines}")
        club.restart()

    return settle


def days_in(folder):
    return sorted(path.name[4:14] for path in folder.glob("pbm-*.zip"))


@pytest.mark.slow
def test_by_default_a_week_is_kept_and_each_can_be_restored(club, mod, tmp_path):
    begin(club)
    for _ in range(9):
        mod("tick")
        first = daily.kept(club.home)[0].stat()
        club.now += HOUR
        mod("tick")
        assert daily.kept(club.home)[0].stat().st_ino == first.st_ino, "one a day"
        club.now += DAY - HOUR
    folder = club.folder / "backups"
    assert days_in(folder) == [f"2030-03-{day}" for day in range(19, 26)]
    assert {path.stat().st_mode & 0o077 for path in [folder, *folder.iterdir()]} == {0}
    assert mod.json("status", status=ANY)["last_backup"].startswith("2030-03-25")
    mod("restore", daily.kept(club.home)[0], "--home", tmp_path / "new")
    assert "1 game checked" in mod("check --home", tmp_path / "new")


def test_only_this_servers_own_are_pruned(club, mod, settle, tmp_path):
    settle(folder=str(shared_folder := tmp_path / "shared"), keep=1)
    mod("tick")
    (ours,) = shared_folder.iterdir()
    others = ["pbm-2001-01-01-000000.zip", "Mon.backup", ours.name.replace("2030-03", "9999-99")]
    for name in others:
        shutil.copy(ours, shared_folder / name)
    club.now += DAY
    mod("tick")
    newest = ours.name.replace("03-17", "03-18")
    assert {path.name for path in shared_folder.iterdir()} == {*others, newest}


def test_a_jump_of_the_clock_neither_stops_backups_nor_keeps_one_for_ever(club, mod, settle):
    settle(keep=2)
    for days in (0, 400, -399):
        club.now += days * DAY
        mod("tick")
    assert days_in(club.folder / "backups") == ["2030-03-17", "2030-03-18"]


def test_a_restore_does_not_cost_the_newest_backup(club, mod):
    mod("tick")
    club.now += DAY
    begin(club)
    mod("tick")
    newest, older = daily.kept(club.home)
    before = newest.read_bytes()
    mod("restore --yes", older)
    mod("tick")
    assert newest.read_bytes() == before


def test_keep_0_turns_them_off(club, mod, settle):
    settle(keep=0)
    mod("tick")
    assert not (club.folder / "backups").exists()
    mod.assert_refused("backup", reason="backup.keep is 0")
    assert "the server makes none" in mod.run("doctor").words


@pytest.mark.parametrize("word", ["{}", "'{}'", '"{}"'])
def test_the_path_is_one_word_and_never_code(club, mod, settle, word):
    settle(folder='it\'s "a" $(touch hacked); `touch hacked` *', command=f"cp {word} copy")
    mod("tick")
    assert files.is_backup(club.folder / "copy") and not list(club.folder.rglob("hacked"))


def test_a_command_that_takes_the_file_away_runs_once_a_day(club, mod, settle):
    settle(command='echo "to {}" >>runs; rm {}')
    for _ in range(3):
        mod("tick")
        club.now += HOUR
    (run,) = (club.folder / "runs").read_text().splitlines()
    assert run.startswith(f"to {club.folder}/backups/pbm-2030-03-17")


def test_a_failed_command_is_told_of_and_tried_again_each_hour(club, mod, settle):
    settle(MODERATED, command="echo >>runs; test -e online")
    for _ in range(7):
        mod("tick")
        club.now += HOUR / 3
    assert (club.folder / "runs").read_text() == "\n" * 3
    (alert,) = [each for each in in_maildir(club.folder) if "Alert" in each.subject]
    assert "backup.command ended with status 1" in " ".join(alert.text.split())
    mod("backup", status=1, reason="backup.command ended with status 1")
    (club.folder / "online").touch()
    club.now += HOUR
    mod("tick")
    mod("status")


@pytest.mark.slow
def test_a_command_that_hangs_is_ended_with_its_children(club, mod, settle, monkeypatch):
    monkeypatch.setattr(daily, "COMMAND_SECONDS", 1)
    settle(command="sleep 60 & echo $! >pid; wait")
    mod("tick")
    wait_until_ended(int((club.folder / "pid").read_text()))
    mod("status", status=1, reason="backup.command was ended after")


def test_without_moderators_status_and_doctor_tell_of_a_failure(club, mod, settle, monkeypatch):
    monkeypatch.setattr(doctor, "open_home", lambda folder, _: shared.open_home(folder))
    (club.folder / "backups").write_text("a file in the way")
    mod("tick")
    for command in ("status", "doctor"):
        mod(command, status=1, reason="The daily backup failed.")
    (club.folder / "backups").unlink()
    assert "Wrote" in mod("backup")
    mod("status")
    club.now += 3 * DAY
    mod("status", status=1, reason="The last backup was made 3 days ago")


def test_a_server_that_takes_mail_and_never_ticks_is_told(club, mod):
    club.now += 2 * DAY
    mod("status")
    club.mail("alice", "help")
    mod("status", status=1, reason="No backup has ever been made")


def test_a_nearly_full_disk_gets_no_more_and_loses_no_backup(club, mod, monkeypatch):
    mod("tick")
    usage = shutil.disk_usage("/")._replace(free=20 * 2**20 + 1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    monkeypatch.setattr(files, "write", lambda *_: pytest.fail("it must not even try"))
    club.now += DAY
    mod("tick")
    assert days_in(club.folder / "backups") == ["2030-03-17"]
    mod("status", status=1, reason="has too little room")


def test_only_one_runs_at_a_time(club, mod):
    with Lock(club.folder / BACKUP) as lock:
        assert lock.take()
        mod("tick")
        mod.assert_refused("backup", reason="is running")
    assert not daily.kept(club.home)


@pytest.mark.slow
def test_the_daemon_serves_mail_while_the_command_runs_and_ends_it_on_stopping(folder, relay):
    settings = f'{QUICK}[backup]\ncommand = "cp {{}} copy; echo $$ >p; mv p pid; exec sleep 60"\n'
    with Daemon(folder, relay, settings) as daemon:
        for first in (True, False):  # what a stop cut short is taken up at the next start
            eventually((folder / "pid").exists)
            daemon.send("alice@example.org", "help")
            relay.next_for("alice@example.org")
            assert daemon.stop() == 0
            wait_until_ended(int((folder / "pid").read_text()))
            (folder / "pid").unlink()
            if first:
                daemon.start()
    assert files.is_backup(folder / "copy") and "failed" not in daemon.log


def test_the_service_may_write_to_a_folder_outside_the_home(tmp_path):
    settings = replace(Settings(), backup=BackupSettings(folder="/mnt/usb disk"))
    assert f'ReadWritePaths={tmp_path} "-/mnt/usb disk"\n' in init_system.service(
        tmp_path, settings, "pbm"
    )
    assert f"ReadWritePaths={tmp_path}\n" in init_system.service(tmp_path, Settings(), "pbm")


def test_a_failed_commands_own_words_are_shown_in_the_shell_only(club, mod, settle, monkeypatch):
    monkeypatch.setattr(doctor, "open_home", lambda folder, _: shared.open_home(folder))
    settle(MODERATED, command="rclonex copy {} remote:pbm")
    for _ in range(3):
        mod("tick")
        club.now += HOUR
    mod("status", status=1, reason="a program that it names was not found")
    mod("backup", status=1, reason="rclonex: not found")
    found = mod.run("doctor", status=1, reason="rclonex: not found").words
    assert "FIX backups The daily" in found and "ok backups" not in found
    assert "FIX database" not in found
    (alert,) = [each for each in in_maildir(club.folder) if "Alert" in each.subject]
    assert "not found" in " ".join(alert.text.split()) and "rclonex" not in alert.text


def test_one_that_is_asked_for_never_costs_a_days_first(club, mod, settle):
    settle(keep=2)
    mod("tick")
    club.now += DAY
    mod("tick")
    firsts = {path: path.read_bytes() for path in daily.kept(club.home)}
    begin(club)
    for _ in range(daily.MOST_A_DAY + 6):
        mod("backup")
    assert {path: path.read_bytes() for path in firsts} == firsts and len(firsts) == 2
    newest, *others = daily.kept(club.home)
    assert newest.name.endswith("-12.zip") and len(others) == daily.MOST_A_DAY


def test_the_first_backup_waits_until_the_club_has_something_to_keep(make_club):
    club = make_club(players=[])
    mod = Moderator(club)
    mod("tick")
    assert not daily.kept(club.home)
    club.add("alice")
    mod("tick")
    (file,) = daily.kept(club.home)
    assert "with 1 member and 0 games" in mod("restore", file, "--home", club.folder / "new")
