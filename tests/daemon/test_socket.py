"""`pbm deliver` and `pbm status` hand their work to a daemon that is running."""

import json
import os
import signal
import stat

import pytest

from pbm._backups.moving import copy_home
from pbm._runtime.locks import SOCKET
from pbm.commands._cli import daemon_socket, shared
from tests.support.cli import pbm
from tests.support.club import Club
from tests.support.daemon import QUICK
from tests.support.mails import mail
from tests.support.players import ALICE


@pytest.fixture
def folder(peer_folder):
    Club(peer_folder / "home", QUICK, ("alice", "bob")).db.close()
    return peer_folder / "home"


def boards(daemon):
    return daemon.query("SELECT count(*) FROM matches")[0][0]


def test_neither_command_opens_the_home_itself(folder, daemon, relay, monkeypatch):
    monkeypatch.setattr(shared, "open_home", None)
    raw = mail(ALICE, "octex challenge alice bob")
    for _ in range(2):
        assert pbm(folder, "deliver", stdin=raw).words == ""
    assert "New Octex Board 101" in relay.next_for(ALICE).subject
    facts = json.loads(pbm(folder, "status", "--json").stdout)
    assert (facts["daemon_running"], facts["games_in_play"]) == (True, 1)
    assert "Players: 2" in pbm(folder, "status").words
    assert stat.S_IMODE((folder / SOCKET).stat().st_mode) == 0o600
    daemon.stop()
    assert not (folder / SOCKET).exists()


def test_status_shows_a_fault_in_settings_that_the_daemon_has_not_read(folder, daemon):
    (folder / "pbm.toml").write_text("broken")
    pbm(folder, "status", status=1, reason="pbm.toml")


def test_a_frozen_daemon_loses_no_mail_and_plays_none_twice(folder, daemon, monkeypatch):
    monkeypatch.setattr(daemon_socket, "SECONDS", 0.1)
    daemon.wait_until_sent()
    with Club(folder, QUICK, ()).db.transaction():  # so that it is not frozen with the lock
        os.kill(daemon.process.pid, signal.SIGSTOP)
    pbm(folder, "deliver", stdin=mail(ALICE, "octex challenge alice bob"))
    assert boards(daemon) == 1
    os.kill(daemon.process.pid, signal.SIGCONT)
    daemon.send(ALICE, "octex challenge alice house")
    daemon.wait_until_sent()
    assert boards(daemon) == 2


def test_the_socket_of_a_killed_daemon_stops_nothing(folder, daemon, monkeypatch):
    daemon.kill()
    pbm(folder, "deliver", stdin=mail(ALICE, "octex challenge alice bob"))
    copy_home(folder, folder.with_name("moved"))
    daemon.start()
    monkeypatch.setattr(shared, "open_home", None)
    assert "Games in play: 1" in pbm(folder, "status").words
