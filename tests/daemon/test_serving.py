"""The real process, from start to stop."""

import mailbox
import socket

import pytest

from pbm._runtime.locks import is_running
from tests.support.cli import pbm
from tests.support.club import address_of, password_of
from tests.support.daemon import QUICK, Daemon
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, MOVES, move, mover
from tests.support.waiting import eventually


@pytest.mark.slow
def test_a_whole_game_from_signup_through_a_kill(tmp_path, relay):
    with Daemon(tmp_path, relay) as daemon:
        for name in ("alice", "bob"):
            daemon.send(address_of(name), f"signup {name} {password_of(name)}")
            assert name in relay.next_for(address_of(name)).text
        daemon.send(ALICE, "octex challenge alice bob")
        assert relay.next_for(BOB).subject == "New Octex Board 101 alice"
        for turn in range(1, len(MOVES) + 1):
            if turn == 12:
                relay.stop()
            daemon.send_raw(address_of(mover(turn)), move(turn))
            if turn == 12:  # acknowledged, but nobody has heard of it
                daemon.kill()
                relay.start()
                daemon.start()
        daemon.wait_until_sent()
        assert daemon.stop() == 0

    turns = [f"Octex Board 101 {('bob', 'alice')[n % 2]} #{n}" for n in range(2, len(MOVES) + 1)]
    for address in (ALICE, BOB):
        boards = list({each.message_id: each for each in relay.all_for(address)}.values())[2:]
        assert [each.subject for each in boards] == [*turns, "Octex Board 101"]
        assert "bob won" in boards[-1].text
    kept = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    everything = kept + daemon.log.encode() + b"".join(each.raw for each in relay.received)
    assert password_of("alice").encode() not in everything


@pytest.mark.slow
def test_with_no_settings_replies_land_in_a_maildir(tmp_path):
    with Daemon(tmp_path, settings=None) as daemon:
        daemon.send(ALICE, "help")
        daemon.wait_until_sent()
    (reply,) = mailbox.Maildir(tmp_path / "Maildir", create=False)
    assert reply["To"] == ALICE
    assert (tmp_path / "Maildir").stat().st_mode & 0o077 == 0


def test_a_mail_delivered_twice_acts_once_and_each_gets_a_log_line(daemon, relay):
    challenge = mail(ALICE, "octex challenge alice bob", "a private remark")
    for _ in range(2):
        daemon.send_raw(ALICE, challenge)
    daemon.wait_until_sent()
    daemon.stop()
    assert daemon.query("SELECT board FROM matches") == [(101,)]
    assert len(relay.received) == 3  # two boards, and the question about the remark
    assert daemon.log.count(f"from {ALICE}") == 2
    assert "private remark" not in daemon.log


def test_sigterm_stops_it_in_spite_of_an_idle_client_and_a_stuck_letter(daemon, relay):
    relay.slow.add(ALICE)
    daemon.send(ALICE, "help")
    eventually(lambda: relay.connections)
    with socket.create_connection(("127.0.0.1", daemon.port)) as idle:
        assert idle.recv(100).startswith(b"220")
        assert is_running(daemon.folder)
        assert daemon.stop() == 0
    assert not is_running(daemon.folder)
    relay.slow.clear()
    daemon.start()
    assert "help" in relay.next_for(ALICE).text


def test_a_second_daemon_and_a_taken_port_are_refused(daemon, tmp_path):
    for folder, port, reason in [
        (daemon.folder, 0, "already serves"),
        (tmp_path / "other", daemon.port, "already in use"),
    ]:
        place = f"127.0.0.1:{port}"
        pbm(folder, "serve", "--listen", place, status=1, reason=reason, own_process=True)


@pytest.mark.parametrize("place", ["localhost", "127.0.0.1:70000"])
def test_a_bad_place_is_explained(tmp_path, place):
    pbm(tmp_path, "serve", "--listen", place, status=2, reason="HOST:PORT")


@pytest.mark.slow
def test_pictures_show_the_position_that_the_mail_reports(folder, relay):
    def picture(received):
        parts = received.message.walk()
        return [part.get_content() for part in parts if part.get_content_type() == "image/png"]

    with Daemon(folder, relay, QUICK.replace("false", "true")) as daemon:
        relay.stop()  # so that both are drawn after the game has moved on
        daemon.send(ALICE, "octex challenge alice bob")
        daemon.send_raw(ALICE, move(1))
        daemon.send(BOB, "octex show 101")
        daemon.kill()
        daemon.query(
            """UPDATE outbox SET blocks = replace(blocks, '101, "', '101, "x') WHERE id = 5"""
        )
        relay.start()
        daemon.start()
        daemon.wait_until_sent()
    start, moved = map(picture, relay.all_for(ALICE))
    assert start[0].startswith(b"\x89PNG") and start != moved
    assert list(map(picture, relay.all_for(BOB))) == [start, moved, []]
