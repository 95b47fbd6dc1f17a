"""`pbm deliver`, `pbm send` and `pbm tick`, with no daemon."""

import mailbox
import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from pbm._home import Home
from pbm._mail.format.limits import MAX_MAIL_BYTES
from pbm._mail.inbound import desk
from pbm.commands._cli import main
from tests.daemon.games import ALICE, BOB
from tests.daemon.harness import QUICK, mail, pbm


def run(home, *arguments, raw=None):
    return CliRunner().invoke(main, ["--home", str(home), *arguments], input=raw)


def delivered(home):
    return sorted(str(letter["Subject"]) for letter in mailbox.Maildir(home / "Maildir"))


def use(home, relay):
    (home / "pbm.toml").write_text(f'{QUICK}[relay]\nhost = "127.0.0.1"\nport = {relay.port}\n')


def test_deliver_takes_a_mail_once_and_sends_the_replies_and_the_houses_move(home):
    raw = mail(ALICE, "octex challenge house alice").replace(b"\r\n", b"\n")
    for _ in range(2):
        result = run(home, "deliver", raw=f"From {ALICE} Mon Jan  1 00:00:00 2024\n".encode() + raw)
        assert (result.exit_code, result.output) == (0, "")
    assert delivered(home) == ["New Octex Board 101 house", "Octex Board 101 alice #2"]


@pytest.mark.parametrize("size", [0, MAX_MAIL_BYTES + 1])
def test_deliver_refuses_no_mail_and_too_much(home, size):
    assert run(home, "deliver", raw=b"x" * size).exit_code == os.EX_DATAERR


@pytest.mark.parametrize(
    ("name", "named"), [("pbm.toml", "pbm.toml"), ("pbm.sqlite3", "not a database")]
)
def test_deliver_asks_for_another_try_when_the_home_is_broken(home, name, named):
    (home / name).write_text("broken " * 100)
    result = run(home, "deliver", raw=mail(ALICE, "help"))
    assert result.exit_code == os.EX_TEMPFAIL and named in result.stderr


def test_deliver_asks_for_another_try_when_the_database_is_locked(home, monkeypatch):
    monkeypatch.setattr(desk, "LOCK_SECONDS", 0)
    with Home(home) as other, other.db.transaction():
        assert run(home, "deliver", raw=mail(ALICE, "help")).exit_code == os.EX_TEMPFAIL


def test_deliver_succeeds_with_the_relay_down_and_tick_catches_up(home, relay):
    use(home, relay)
    relay.stop()
    assert run(home, "deliver", raw=mail(ALICE, "help")).exit_code == 0
    assert run(home, "tick").stderr.count("Mail waits in the outbox") == 1
    relay.start()
    result = run(home, "tick")
    assert (result.exit_code, result.stderr, len(relay.received)) == (0, "", 1)
    with Home(home) as server:
        assert server.db.recall("ticked") and server.db.recall("pipe worked")


def test_pipes_at_the_same_moment_send_each_reply_once(home, relay):
    use(home, relay)
    mails = [mail(ALICE, "octex challenge alice bob") for _ in range(4)]
    with ThreadPoolExecutor(4) as pipes:
        results = list(pipes.map(lambda raw: pbm(home, "deliver", input=raw), mails))
    assert [result.returncode for result in results] == [0] * 4
    assert len(relay.received) == len({each.message_id for each in relay.received}) == 8


def test_send_prints_and_delivers_every_reply(home):
    for board in (101, 102):
        result = run(
            home, "send", "--from", f"Al <{ALICE}>", "octex challenge alice bob", "--body", "Grüß!"
        )
        assert f"To: {BOB}\nSubject: New Octex Board {board} alice" in result.stdout
        assert "Grüß!" in result.stdout
    assert len(delivered(home)) == 4


def test_send_shows_the_houses_answer(home):
    result = run(home, "send", "--from", ALICE, "octex challenge house alice")
    assert "Subject: Octex Board 101 alice #2" in result.stdout


def test_send_says_why_there_is_no_reply(home):
    result = run(home, "send", "--from", "stranger@example.org", "lovely weather")
    assert result.stdout.startswith("There is no reply. What became of the mail: ignored")


def test_send_keeps_text_out_of_the_headers(home):
    assert run(home, "send", "--from", "alice", "help").exit_code == 2
    result = run(home, "send", "--from", ALICE, f"help\nFrom: {BOB}")
    assert result.stdout.startswith(f"To: {ALICE}\n")
