"""Nothing is lost and nothing acts twice, whatever fails."""

import resource
import smtplib
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from tests.support.cli import pbm
from tests.support.kills import WAYS, Kills
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, MOVES, move
from tests.support.waiting import eventually


@pytest.mark.slow
def test_kills_at_random_moments_under_load(tmp_path):
    counts = Kills(tmp_path).run(4)
    assert all(counts[f"moves {way}"] for way in WAYS), counts


def test_mail_is_taken_while_the_relay_is_down_and_leaves_when_it_is_back(daemon, relay):
    daemon.send(ALICE, "help")
    relay.next_for(ALICE)
    relay.stop()
    daemon.send(ALICE, "octex challenge alice bob")
    eventually(lambda: "held" in daemon.log)
    daemon.stop()
    daemon.start()
    eventually(lambda: "cannot be reached" in daemon.log.rpartition("listening on")[2])
    relay.start()
    assert relay.next_for(BOB).subject.startswith("New Octex")
    daemon.wait_until_sent()
    assert daemon.query("SELECT value FROM state WHERE key = 'relay trouble'") == [(None,)]


def test_a_slow_address_and_a_refused_one_hold_up_nobody(daemon, relay):
    relay.slow.add(ALICE)
    relay.refusals["RCPT", "gone@example.org"] = "550 5.1.1 No such user"
    for sender in [ALICE] * 12 + ["gone@example.org", BOB]:
        daemon.send(sender, "help")
    relay.next_for(BOB)
    assert not relay.all_for(ALICE)
    relay.slow.clear()
    daemon.wait_until_sent()
    assert len(relay.received) == 13


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_full_disk_puts_mail_off_and_repeats_no_letter(daemon, relay):
    relay.slow.add(BOB)
    daemon.send(ALICE, "octex challenge alice bob")
    before = resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (1, before[1]))
    relay.slow.clear()
    first = move(1)
    for _ in range(4):  # more often than it takes to park a mail that raises
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            daemon.send_raw(ALICE, first)
    eventually(lambda: "cannot be brought up to date" in daemon.log)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, before)
    daemon.send_raw(ALICE, first)
    daemon.wait_until_sent()
    assert daemon.query("SELECT text FROM events") == [(MOVES[0],)]
    assert len(relay.received) == 4


def test_a_mail_waits_for_a_locked_database_while_the_daemon_stays_awake(daemon, relay):
    with closing(sqlite3.connect(daemon.folder / "pbm.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(1) as sender, closing(daemon.connect()) as second:
            sending = sender.submit(daemon.send, ALICE, "help")
            assert all(second.noop()[0] == 250 for _ in range(300))
            assert not sending.done()
            other.rollback()
            sending.result()
    assert "help" in relay.next_for(ALICE).text


def test_the_program_writes_beside_the_daemon(daemon, relay):
    challenge = "octex challenge alice bob"
    beside = partial(pbm, daemon.folder, own_process=True)
    with ThreadPoolExecutor(3) as programs:
        runs = [
            programs.submit(beside, "send", "--from", ALICE, challenge),
            programs.submit(beside, "deliver", stdin=mail(ALICE, challenge)),
            programs.submit(beside, "tick"),
        ]
        asked = 0
        while not all(run.done() for run in runs):
            daemon.send("carol@example.org", "octex standings")
            asked += 1
            time.sleep(0.02)
    sent, _, _ = (run.result() for run in runs)
    assert sent.stdout.count("Subject: New Octex Board") == 2
    daemon.wait_until_sent()
    assert len(relay.received) == 4 + asked
    assert not (daemon.folder / "Maildir").exists()
