"""`pbm status` and `pbm doctor` pass nothing that is wrong."""

import errno
import os
import shutil

import pytest

from pbm._mail import flow
from pbm._mail.outbound import deliveries, outbox
from pbm._runtime.locks import DAEMON, Lock
from pbm._text import DAY, HOUR
from pbm.commands._cli import doctor, shared
from tests.support.club import tick
from tests.support.games import begin
from tests.support.moderator import MODERATED
from tests.support.plugins import plugins
from tests.support.returns import not_sent


@pytest.fixture
def both_say(mod, monkeypatch):
    """Both pass at first, and must then fail with the reason."""
    monkeypatch.setattr(doctor, "open_home", lambda folder, _: shared.open_home(folder))
    mod("status")
    mod("doctor")

    def both_say(reason, status=1):
        assert reason in " ".join(mod.json("status", status=status, reason=reason)["problems"])
        assert reason in mod.run("doctor", status=1, reason=reason).words

    return both_say


def test_a_full_disk(both_say, monkeypatch):
    def no_space(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    usage = shutil.disk_usage("/")._replace(free=3 * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    both_say("3 MB are left")
    monkeypatch.setattr(os, "fsync", no_space)
    both_say("No space left on device", status=2)


def test_a_refused_letter(club, mod, both_say):
    tick(club.home)
    mod("mail announce Hello --body Hello --yes")
    mod("status")
    letter = outbox.next_due(club.home, [], [])
    deliveries.record(club.home, deliveries.Attempt(letter, deliveries.Fate.REFUSED, "554 Nein"))
    both_say("refuses 1 mail to alice (554 Nein)")


def test_a_letter_that_came_back(club, mod):
    club.deliver(not_sent(club, club.mail("alice", "help").only))
    mod("status", status=1, reason="1 mail did not arrive")
    club.now += DAY + HOUR
    mod("status")


def test_a_stopped_daemon_with_mail_waiting(club, mod, both_say):
    flow.report_entrance(club.home, flow.Entrance.LISTENER)
    tick(club.home)
    mod("mail announce Hello --body Hello --yes")
    both_say("No daemon is running to send 3 waiting mails")


def test_a_daemon_that_runs_and_takes_no_mail(club, mod, both_say):
    flow.report_entrance(club.home, flow.Entrance.LISTENER)
    tick(club.home)
    club.now += HOUR
    mod("status", status=2, reason="the daemon is not running")
    mod("doctor")  # which is run before a daemon is started
    with Lock(club.folder / DAEMON) as lock:
        assert lock.take()
        both_say("the daemon has not reported lately", status=2)


def test_ticks_that_are_too_far_apart(club, both_say):
    for _ in range(4):
        club.now += 2 * HOUR
        tick(club.home)
    both_say("more often than clock.max_step_minutes")


def test_a_plugin_that_fails_to_import(both_say, tmp_path):
    with plugins(tmp_path, {"lost": "pbm_lost:Lost"}):
        both_say("The game lost cannot be loaded: ModuleNotFoundError")


def test_games_in_play_without_their_plugin(club, both_say):
    begin(club)
    club.db.run("UPDATE matches SET game = 'gone'")
    both_say("Games of gone are in play")


@pytest.mark.parametrize("every", [1, 7])
def test_a_backup_job_that_has_stopped(club, mod, both_say, tmp_path, every):
    for _ in range(3):
        mod("backup --yes", tmp_path / "copy")
        club.now += every * DAY
    mod("status")
    club.now += every * DAY + HOUR
    both_say(f"The last backup was made {2 * every} days")


def test_a_backup_that_fails(mod, both_say, tmp_path):
    mod("backup", tmp_path / "nowhere" / "copy", status=1, reason="There is no folder")
    both_say("The last backup failed")
    mod("backup", tmp_path / "copy")
    mod("status")


def test_the_only_moderator_has_turned_her_mail_off(club, mod, both_say):
    (club.folder / "pbm.toml").write_text(MODERATED)
    club.restart()
    club.mail("alice", "set $ME mail off").assert_accepted()
    both_say("Nobody gets alerts, since the mail of alice is off")
    assert "ok club" not in mod.run("doctor", status=1, reason="Nobody").words
    club.mail("alice", "set $ME mail all").assert_accepted()
    mod("status")
