"""`pbm deliver`, `pbm send` and `pbm tick`, with no daemon."""

import os
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from pbm._mail import flow
from pbm._mail.format.limits import MAX_MAIL_BYTES
from pbm._reactions import open_home
from pbm._runtime import lock_retry
from pbm.boards.octex import Octex
from pbm.commands._cli import shared
from tests.support.cli import pbm
from tests.support.club import in_maildir
from tests.support.daemon import QUICK
from tests.support.mails import ADDRESS, mail
from tests.support.players import ALICE, BOB
from tests.support.plugins import plugins

#: `pbm`, which dies if it draws a picture itself. A worker is a new process, and can draw.
DIES_OF_DRAWING = """
import os, signal
from pbm._pictures import png
from pbm.commands._cli import main

png.to_png = lambda _: os.kill(os.getpid(), signal.SIGKILL)
main()
"""


class Foreign(Octex):
    name, aliases = "foreign", ()


def delivered(folder):
    return sorted(letter.subject for letter in in_maildir(folder))


def use(folder, relay):
    (folder / "pbm.toml").write_text(f'{QUICK}[relay]\nhost = "127.0.0.1"\nport = {relay.port}\n')


def test_deliver_takes_a_mail_once_and_sends_the_replies_and_the_houses_move(folder):
    raw = mail(ALICE, "octex challenge house alice").replace(b"\r\n", b"\n")
    envelope = f"From {ALICE} Mon Jan  1 00:00:00 2024\n".encode()
    for _ in range(2):
        assert pbm(folder, "deliver", stdin=envelope + raw).words == ""
    assert delivered(folder) == ["New Octex Board 101 house", "Octex Board 101 alice #2"]


@pytest.mark.parametrize(
    ("size", "reason"), [(0, "no mail"), (MAX_MAIL_BYTES + 1, "bytes at most")]
)
def test_deliver_refuses_no_mail_and_too_much(folder, size, reason):
    pbm(folder, "deliver", stdin=b"x" * size, status=os.EX_DATAERR, reason=reason)


@pytest.mark.parametrize(
    ("name", "named"), [("pbm.toml", "pbm.toml"), ("pbm.sqlite3", "not a database")]
)
def test_deliver_asks_for_another_try_when_the_home_is_broken(folder, name, named):
    (folder / name).write_text("broken " * 100)
    pbm(folder, "deliver", stdin=mail(ALICE, "help"), status=os.EX_TEMPFAIL, reason=named)


@pytest.mark.parametrize(
    ("command", "status"), [("deliver", 75), ("tick", 1), ("status", 1), ("serve", 1)]
)
def test_no_empty_server_takes_the_place_of_a_lost_database(folder, command, status):
    (folder / "pbm.sqlite3").unlink()
    pbm(folder, command, stdin=mail(ALICE, "help"), status=status, reason="pbm restore")
    assert not (folder / "pbm.sqlite3").exists()


def test_the_refusal_of_a_lost_database_names_the_folder_of_the_backups(folder, tmp_path_factory):
    away = tmp_path_factory.mktemp("away")
    (folder / "pbm.toml").write_text(f'[backup]\nfolder = "{away}"\n')
    (folder / "pbm.sqlite3").unlink()
    for command in "status", "doctor", "backup":
        pbm(folder, command, status=1, reason=f"a backup from {away}.")


def test_a_lost_database_can_be_restored(folder, tmp_path_factory):
    pbm(folder, "backup", backup := str(tmp_path_factory.mktemp("away") / "backup"))
    (folder / "pbm.sqlite3").unlink()
    pbm(folder, "doctor", status=1, reason="pbm.sqlite3 is missing")
    pbm(folder, "restore", backup, "--yes")
    pbm(folder, "deliver", stdin=mail(ALICE, "help"))


def test_a_home_is_made_on_first_use(tmp_path):
    pbm(tmp_path / "new", "deliver", stdin=mail(ALICE, "help"))
    assert len(delivered(tmp_path / "new")) == 1


def test_a_home_with_only_its_settings_takes_mail(tmp_path):
    (tmp_path / "pbm.toml").write_text("[clock]\nprobe = true\n")
    pbm(tmp_path, "status", status=2, reason="the server has yet to run")
    pbm(tmp_path, "tick")
    pbm(tmp_path, "status", status=2, reason="no mail has come in yet")
    pbm(tmp_path, "deliver", stdin=mail(ALICE, "help"))
    assert delivered(tmp_path).count("PBM Help") == 1
    pbm(tmp_path, "status")


@pytest.mark.parametrize(
    "error", [PermissionError(13, "Denied"), sqlite3.OperationalError("readonly database")]
)
def test_deliver_asks_for_another_try_when_the_home_is_not_its_own(folder, monkeypatch, error):
    # File modes would not stop a test that runs as root.
    monkeypatch.setattr(os, "access", lambda *_: False)
    monkeypatch.setattr(shared, "open_home", Mock(side_effect=error))
    reason = f"You cannot write to {folder}"
    pbm(folder, "deliver", stdin=mail(ALICE, "help"), status=os.EX_TEMPFAIL, reason=reason)


def test_deliver_asks_for_another_try_when_the_database_is_locked(folder, monkeypatch):
    monkeypatch.setattr(lock_retry, "LOCK_SECONDS", 0)
    with open_home(folder) as other, other.db.transaction():
        pbm(folder, "deliver", stdin=mail(ALICE, "help"), status=os.EX_TEMPFAIL, reason="locked")


def test_a_fault_after_the_mail_was_taken_asks_for_no_other_try(folder, monkeypatch):
    monkeypatch.setattr(flow, "report_entrance", lambda *_: 1 / 0)
    pbm(folder, "deliver", stdin=mail(ALICE, "help"))
    assert len(delivered(folder)) == 1


@pytest.mark.slow
def test_deliver_says_once_that_the_relay_is_down(folder, relay):
    use(folder, relay)
    relay.stop()
    # The house has the first move, and thinks long, so the outbox is tried twice.
    raw = mail(ALICE, "octex challenge house alice -size=3 -level=4")
    (line,) = pbm(folder, "deliver", stdin=raw, own_process=True).stderr.splitlines()
    assert line.startswith("Mail waits in the outbox.")


def test_deliver_succeeds_with_the_relay_down_and_tick_catches_up(folder, relay):
    use(folder, relay)
    relay.stop()
    pbm(folder, "deliver", stdin=mail(ALICE, "help"))
    assert pbm(folder, "tick").stderr.count("Mail waits in the outbox") == 1
    relay.start()
    result = pbm(folder, "tick")
    assert (result.stderr, len(relay.received)) == ("", 1)
    with open_home(folder) as home:
        assert home.db.recall("ticked") and home.db.recall("pipe worked")


@pytest.mark.slow
def test_pipes_at_the_same_moment_send_each_reply_once(folder, relay):
    use(folder, relay)
    mails = [mail(ALICE, "octex challenge alice bob") for _ in range(4)]
    with ThreadPoolExecutor(4) as pipes:
        list(pipes.map(lambda raw: pbm(folder, "deliver", stdin=raw, own_process=True), mails))
    assert len(relay.received) == len({each.message_id for each in relay.received}) == 8


def deliver_fragile(folder, raw):
    (folder / "pbm.toml").write_text("")  # pictures are on
    command = [sys.executable, "-c", DIES_OF_DRAWING, "--home", folder, "deliver"]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(command, input=raw, env=env, timeout=60).returncode


@pytest.mark.slow
def test_a_picture_that_ends_deliver_holds_its_letter_only_until_the_next_mail(folder):
    raw = mail(ALICE, "octex challenge alice bob")
    assert [deliver_fragile(folder, raw) for _ in range(2)] == [-signal.SIGKILL, 0]
    assert [bool(letter.part("image/png")) for letter in in_maildir(folder)] == [True, True]


@pytest.mark.slow
def test_a_plugins_picture_cannot_end_deliver(folder, tmp_path):
    with plugins(tmp_path, {"foreign": f"{__name__}:Foreign"}):
        assert deliver_fragile(folder, mail(ALICE, "foreign challenge alice bob")) == 0
    assert [bool(letter.part("image/png")) for letter in in_maildir(folder)] == [True, True]


def test_send_prints_and_delivers_every_reply(folder):
    for board in (101, 102):
        result = pbm(
            folder,
            "send",
            "--from",
            f"Al <{ALICE}>",
            "octex challenge alice bob",
            "--body",
            "Grüß!",
        )
        assert f"To: {BOB}\nSubject: New Octex Board {board} alice" in result.stdout
        assert "Grüß!" in result.stdout
    assert len(delivered(folder)) == 6  # each time two boards, and the question about the words


def test_send_shows_the_houses_answer(folder):
    result = pbm(folder, "send", "--from", ALICE, "octex challenge house alice")
    assert "Subject: Octex Board 101 alice #2" in result.stdout


def test_send_says_why_there_is_no_reply(folder):
    result = pbm(folder, "send", "--from", ADDRESS, "lovely weather")
    assert result.stdout.startswith("There is no reply. What became of the mail: ignored")


def test_send_keeps_text_out_of_the_headers(folder):
    pbm(folder, "send", "--from", "alice", "help", status=2, reason="give one address")
    result = pbm(folder, "send", "--from", ALICE, f"help\nFrom: {BOB}")
    assert result.stdout.startswith(f"To: {ALICE}\n")
