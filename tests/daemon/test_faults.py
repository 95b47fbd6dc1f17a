"""Nothing is lost and nothing acts twice, whatever fails."""

import asyncio
import logging
import resource
import smtplib
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

import pytest

from pbm._errors import TryLater
from pbm._home import Home
from pbm._mail.inbound import desk
from pbm.commands._mail.answering import answer
from tests.club import address_of, password_of
from tests.daemon.games import ALICE, BOB, MOVES, move_mail
from tests.daemon.harness import eventually, mail, pbm


def insist(daemon, sender, raw):
    """Offer a mail until it is acknowledged, as a mail server does."""

    def offer():
        try:
            daemon.send_raw(sender, raw)
        except smtplib.SMTPResponseException as refusal:
            assert refusal.smtp_code < 500
            return False
        except OSError:
            return False
        return True

    eventually(offer, 60)


def test_kills_at_random_moments_under_load(daemon, relay):
    rng, boards = Random(4), range(101, 107)
    for _ in boards:
        daemon.send(ALICE, "octex challenge alice bob")

    def play(board):
        for turn, move in enumerate(MOVES):
            name = ("alice", "bob")[turn % 2]
            insist(daemon, address_of(name), move_mail(name, board, move))

    def played():
        return daemon.query("SELECT count(*) FROM events")[0][0]

    with ThreadPoolExecutor(len(boards)) as senders:
        games = senders.map(play, boards)
        for moment in sorted(rng.sample(range(len(boards) * len(MOVES)), 6)):
            eventually(lambda moment=moment: played() > moment)
            time.sleep(rng.random() / 100)
            daemon.kill()
            daemon.start()
        list(games)
    daemon.wait_until_sent()

    events = daemon.query("SELECT text FROM events ORDER BY match_id, number")
    assert [text for (text,) in events] == MOVES * len(boards)
    for address in (ALICE, BOB):
        letters = {each.message_id: each.subject for each in relay.all_for(address)}
        assert len(letters) == len(set(letters.values())) == len(boards) * (len(MOVES) + 1)
        assert not any("Error" in subject for subject in letters.values())
    assert daemon.query("PRAGMA integrity_check") == [("ok",)]


def test_mail_is_taken_while_the_relay_is_down_and_leaves_when_it_is_back(daemon, relay):
    daemon.send(ALICE, "help")
    relay.next_for(ALICE)
    relay.stop()
    daemon.send(ALICE, "octex challenge alice bob")
    eventually(lambda: "held" in daemon.log)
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
    move = move_mail("alice", 101, MOVES[0])
    for _ in range(4):  # more often than it takes to park a mail that raises
        with pytest.raises(smtplib.SMTPDataError, match="451"):
            daemon.send_raw(ALICE, move)
    eventually(lambda: "cannot be brought up to date" in daemon.log)
    resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, before)
    daemon.send_raw(ALICE, move)
    daemon.wait_until_sent()
    assert daemon.query("SELECT text FROM events") == [(MOVES[0],)]
    assert len(relay.received) == 4


def test_a_mail_waits_for_a_locked_database_while_the_daemon_stays_awake(daemon, relay):
    with closing(sqlite3.connect(daemon.home / "pbm.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(1) as sender, closing(daemon.connect()) as second:
            sending = sender.submit(daemon.send, ALICE, "help")
            assert all(second.noop()[0] == 250 for _ in range(300))
            assert not sending.done()
            other.rollback()
            sending.result()
    assert "help" in relay.next_for(ALICE).text


def test_a_lasting_lock_puts_the_mail_off(home, monkeypatch, caplog):
    monkeypatch.setattr(desk, "LOCK_SECONDS", 0.05)
    locked = pytest.raises(TryLater, match="locked")
    with Home(home) as server, Home(home) as other, other.db.transaction(), locked:
        asyncio.run(desk.Desk(server, answer).receive(mail(ALICE, "help")))
    (line,) = caplog.messages
    assert line.startswith(f"from {ALICE}: put off")


def test_a_mail_that_keeps_raising_is_put_off_then_parked_and_never_quoted(home, caplog):
    def broken(request):
        raise ValueError(request.mail.subject)

    caplog.set_level(logging.INFO, "pbm")
    raw = move_mail("alice", 101, MOVES[0])
    with Home(home) as server:
        for _ in range(2):
            with pytest.raises(TryLater):
                asyncio.run(desk.Desk(server, broken).receive(raw))
        assert asyncio.run(desk.Desk(server, broken).receive(raw)) == "parked"
    assert "ValueError" in caplog.text and password_of("alice") not in caplog.text


def test_the_program_writes_beside_the_daemon(daemon, relay):
    challenge = "octex challenge alice bob"
    with ThreadPoolExecutor(3) as programs:
        runs = [
            programs.submit(pbm, daemon.home, "send", "--from", ALICE, challenge),
            programs.submit(pbm, daemon.home, "deliver", input=mail(ALICE, challenge)),
            programs.submit(pbm, daemon.home, "tick"),
        ]
        asked = 0
        while not all(run.done() for run in runs):
            daemon.send("carol@example.org", "octex standings")
            asked += 1
            time.sleep(0.02)
    assert [run.result().returncode for run in runs] == [0, 0, 0]
    assert runs[0].result().stdout.count(b"Subject: New Octex Board") == 2
    daemon.wait_until_sent()
    assert len(relay.received) == 4 + asked
    assert not (daemon.home / "Maildir").exists()
