import asyncio
import logging
import threading
from types import SimpleNamespace

import pytest

from pbm._accounts import passwords
from pbm._errors import TryLater
from pbm._mail.format import read
from pbm._mail.inbound import receiver
from pbm._reactions import open_home
from pbm._runtime import lock_retry
from pbm.commands._mail import answering
from tests.support.club import password_of
from tests.support.mails import mail
from tests.support.players import ALICE, move


def test_a_lasting_lock_puts_the_mail_off(folder, monkeypatch, caplog):
    monkeypatch.setattr(lock_retry, "LOCK_SECONDS", 0.05)
    locked = pytest.raises(TryLater, match="locked")
    with (
        open_home(folder, on_loop=True) as home,
        open_home(folder) as other,
        other.db.transaction(),
        locked,
    ):
        asyncio.run(receiver.Receiver(home, answering).receive(mail(ALICE, "help")))
    (line,) = caplog.messages
    assert line.startswith(f"from {ALICE}: put off")


def test_a_mail_that_keeps_raising_is_put_off_then_parked_and_never_quoted(folder, caplog):
    def broken(request):
        raise ValueError(request.mail.subject)

    caplog.set_level(logging.INFO, "pbm")
    raw, broken = move(1), SimpleNamespace(answer=broken)
    with open_home(folder) as home:
        for _ in range(2):
            with pytest.raises(TryLater, match="internal error: ValueError"):
                asyncio.run(receiver.Receiver(home, broken).receive(raw))
        assert asyncio.run(receiver.Receiver(home, broken).receive(raw)).summary == "parked"
    assert "ValueError" in caplog.text and password_of("alice") not in caplog.text


@pytest.fixture
def hashes(monkeypatch):
    """The thread of each use of argon2."""
    threads, real = [], passwords._hasher

    def counted():
        threads.append(threading.current_thread())
        return real()

    monkeypatch.setattr(passwords, "_checked", {})
    monkeypatch.setattr(passwords, "_hasher", counted)
    return threads


def run_multiple(folder, lines):
    with open_home(folder) as home:
        raw = mail(ALICE, "multiple", "\n".join(lines))
        receipt = asyncio.run(receiver.Receiver(home, answering).receive(raw, with_letters=True))
    return receipt.letters[-1].text


def test_a_multiple_hashes_off_the_loop(folder, hashes):
    report = run_multiple(
        folder,
        [
            "signup dave first-one",
            "change password dave first-one second-one",
            "set dave second-one",
            f"set alice {password_of('alice')}",
            f"set bob {password_of('bob')}",
        ],
    )
    assert report.count(": done") == 5
    assert len(hashes) == 4 and threading.current_thread() not in hashes


def test_a_multiple_gets_one_guess(folder, hashes):
    report = run_multiple(folder, [f"set bob guess-{n}" for n in range(20)])
    assert "not the password of bob" in report
    assert len(hashes) == 1 and threading.current_thread() not in hashes


def test_a_receiver_leaves_the_connection_as_it_is(folder):
    with open_home(folder) as home:
        statements = []
        home.db.conn.set_trace_callback(statements.append)
        receiver.Receiver(home, answering)
        assert not statements


def test_only_a_small_mail_is_read_on_the_loop(folder, monkeypatch):
    threads, real = [], read.parse
    monkeypatch.setattr(
        read, "parse", lambda raw: threads.append(threading.current_thread().name) or real(raw)
    )
    with open_home(folder) as home:
        for lines in (1, 200, 20_000):
            raw = mail(ALICE, "help", f"> {'x' * 60}\n" * lines)
            assert (
                asyncio.run(receiver.Receiver(home, answering).receive(raw)).summary == "answered"
            )
    assert threads == ["MainThread", "reading_0", "reading large_0"]
