"""What the listener takes, and what it turns away."""

import asyncio
import re
import smtplib
import socket
from contextlib import ExitStack, closing
from itertools import pairwise
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from aiosmtpd.smtp import SMTP

from pbm._mail.format.limits import MAX_LINE_BYTES, MAX_MAIL_BYTES
from pbm._mail.transport import listener
from pbm._settings import Limits, ListenSettings, Settings
from tests.support.daemon import QUICK, Daemon
from tests.support.mails import ADDRESS, mail
from tests.support.players import ALICE
from tests.support.waiting import eventually

MEGABYTE = 1024 * 1024


def begin_data(smtp):
    smtp.ehlo()
    smtp.mail(ALICE)
    smtp.rcpt(ADDRESS)
    assert smtp.docmd("DATA")[0] == 354


def with_listener(client, **limits):
    """Run `client(port)` against a listener in this process, and return the mails handed in."""
    handed_in = []

    async def receive(raw, **_):
        handed_in.append(raw)
        return SimpleNamespace(turned_away="")

    async def run():
        settings = Settings(listen=ListenSettings(port=0), limits=Limits(**limits))
        home = SimpleNamespace(settings=settings)
        async with listener.listening(SimpleNamespace(home=home, receive=receive)) as port:
            await asyncio.to_thread(client, port)

    asyncio.run(run())
    return handed_in


def connect(port):
    return closing(smtplib.SMTP("127.0.0.1", port, "test", timeout=30))


def test_only_the_servers_own_address_is_taken():
    def client(port):
        with connect(port) as smtp:
            smtp.ehlo()
            assert smtp.mail(ALICE, ["RET=HDRS", "ENVID=7"])[0] == 250
            for other in (ALICE, "pbm@example.org", "pbm%example.org@localhost", "pbm"):
                assert smtp.rcpt(other)[0] == 550
            assert smtp.docmd("DATA")[0] == 503
            assert smtp.rcpt("PBM+tag@Localhost", ["NOTIFY=NEVER", "ORCPT=rfc822;a@b"])[0] == 250
            codes = [smtp.rcpt(ADDRESS)[0] for _ in range(listener.MAX_RECIPIENTS)]
            assert codes[-2:] == [250, 452]

    assert with_listener(client) == []


def test_an_envelopes_address_is_read_as_aiosmtpd_reads_it():
    rng = Random(1)
    odd = ["", " ", "<", ">", '"', "(c)", "@", ".", "\\", ",", ":", "é", "+x", "=?", " SIZE=9"]

    async def compare():
        server = SimpleNamespace(settings=Settings())
        connection = listener._Connection(server, "test")
        for _ in range(500):
            pieces = ["<", "Al.ice", "@", "example.org", ">", rng.choice(["", " BODY=7BIT SIZE=1"])]
            pieces.insert(rng.randrange(7), rng.choice(odd))
            path = "".join(pieces)
            assert connection._getaddr(path) == SMTP._getaddr(connection, path), path

    asyncio.run(compare())


def test_any_mail_is_handed_in_byte_for_byte():
    rng = Random(1)
    lines = [b"", b".", b"..", b". a", b"end.", b"\xff\x00", b"x" * 70_000, b"y" * 65_535 + b"."]
    mails = [b"".join(line + b"\r\n" for line in rng.choices(lines, k=n % 9)) for n in range(90)]

    def client(port):
        with connect(port) as smtp:
            for raw in mails:
                begin_data(smtp)
                smtp.send(re.sub(rb"(?m)^\.", b"..", raw) + b".\r\n")
                assert smtp.getreply()[0] == 250

    assert with_listener(client) == mails


def test_a_dot_between_bare_line_feeds_ends_nothing():
    raw = b"Subject: help\n\none\n.\nMAIL FROM:<b@example.org>\n.\r\ntwo\r\n"

    def client(port):
        with connect(port) as smtp:
            begin_data(smtp)
            smtp.send(raw + b".\r\n")
            assert smtp.getreply()[0] == 250

    assert with_listener(client) == [raw]


def test_large_mails_share_a_budget_and_small_ones_always_pass(monkeypatch):
    monkeypatch.setattr(listener, "MAX_BYTES_AT_ONCE", MEGABYTE)
    small = mail(ALICE, "help")

    def client(port):
        with connect(port) as smtp:
            with pytest.raises(smtplib.SMTPDataError, match="452"):
                smtp.sendmail(ALICE, ADDRESS, mail(ALICE, "help", ("x" * 999 + "\n") * 2000))
            smtp.sendmail(ALICE, ADDRESS, small)

    assert with_listener(client) == [small]


def test_a_client_that_only_chatters_is_cut_off(monkeypatch):
    monkeypatch.setattr(listener, "IDLE_SECONDS", 0.2)

    def client(port):
        with connect(port) as smtp, pytest.raises(smtplib.SMTPServerDisconnected):
            eventually(lambda: not smtp.noop())

    with_listener(client)


def test_a_mail_is_read_whole_however_it_is_cut_into_packets():
    rng = Random(2)

    async def read(packets):
        reader = asyncio.StreamReader()

        async def arrive():
            for packet in packets:
                reader.feed_data(packet)
                await asyncio.sleep(0)

        arriving = asyncio.create_task(arrive())
        pieces = [piece async for piece in listener._pieces_of_mail(reader)]
        await arriving
        return b"".join(pieces)[2:], await reader.readline()

    for _ in range(300):
        lines = rng.choices([b"", b".", b"..", b"a.", b"\r", b"\r.", b"a"], k=rng.randrange(6))
        sent = b"".join(b"." * line.startswith(b".") + line + b"\r\n" for line in lines)
        sent += b".\r\nQUIT\r\n"
        cuts = [0, *sorted(rng.sample(range(1, len(sent)), rng.randrange(8))), len(sent)]
        found = asyncio.run(read([sent[a:b] for a, b in pairwise(cuts)]))
        assert found == (b"".join(line + b"\r\n" for line in lines), b"QUIT\r\n")


def test_lines_that_end_in_a_dot_are_not_read_one_by_one():
    async def pieces():
        reader = asyncio.StreamReader()
        reader.feed_data(b"a.\r\n" * 50_000 + b".\r\n")
        return [piece async for piece in listener._pieces_of_mail(reader)]

    assert len(asyncio.run(pieces())) == 1


def test_in_a_crowd_the_longest_idle_connection_gives_way(monkeypatch):
    monkeypatch.setattr(listener, "CROWDED_IDLE_SECONDS", 0)

    def client(port):
        with connect(port) as working, connect(port) as chattering:
            working.sendmail(ALICE, ADDRESS, b"one\r\n")
            chattering.noop()
            with connect(port) as newcomer:
                newcomer.sendmail(ALICE, ADDRESS, b"two\r\n")
            assert chattering.getreply()[0] == 421
            working.sendmail(ALICE, ADDRESS, b"three\r\n")

    assert len(with_listener(client, connections=2)) == 3


def test_one_host_cannot_hold_every_place_by_reconnecting(monkeypatch):
    monkeypatch.setattr(listener, "CROWDED_IDLE_SECONDS", 600)

    def client(port):
        with (
            connect(port),
            connect(port),
            smtplib.SMTP("127.0.0.1", port, "test", source_address=("127.0.0.2", 0)) as other,
        ):
            with pytest.raises(smtplib.SMTPConnectError, match="Too many connections"):
                connect(port)
            other.sendmail(ALICE, ADDRESS, b"one\r\n")

    assert with_listener(client, connections=2) == [b"one\r\n"]


def test_past_the_size_limits_mail_is_refused_in_bounded_memory(daemon, relay):
    megabytes = MAX_MAIL_BYTES // MEGABYTE
    with closing(daemon.connect()) as smtp:
        for filling, size, code in (
            (b"x", 5 * megabytes, 552),
            (b"\r\n", megabytes + 1, 552),
            (b"x", MAX_LINE_BYTES // MEGABYTE + 1, 500),
        ):
            begin_data(smtp)
            for _ in range(size):
                smtp.send(filling * (MEGABYTE // len(filling)))
            smtp.send(b"\r\n.\r\n")
            assert smtp.getreply()[0] == code
        assert smtp.mail(ALICE, [f"SIZE={MAX_MAIL_BYTES + 1}"])[0] == 552
    if (status := Path(f"/proc/{daemon.process.pid}/status")).exists():
        assert int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) < 120 * 1024

    photo = ("A" * 76 + "\n") * (14 * MEGABYTE // 77)
    body = f"--b\n\nHello\n--b\nContent-Type: image/jpeg\n\n{photo}--b--"
    daemon.send(ALICE, "octex challenge alice bob", body, Content_Type="multipart/mixed;boundary=b")
    assert relay.next_for(ALICE).subject.startswith("New Octex")


@pytest.mark.slow
def test_connections_are_capped(folder):
    def greeting(stack):
        return stack.enter_context(socket.create_connection(("127.0.0.1", daemon.port))).recv(3)

    with Daemon(folder, settings="[limits]\nconnections = 2") as daemon, ExitStack() as later:
        with ExitStack() as stack:
            assert [greeting(stack) for _ in range(3)] == [b"220", b"220", b"421"]
        eventually(lambda: greeting(later) == b"220")


@pytest.mark.slow
def test_lmtp_answers_for_each_recipient_and_acts_once(folder, relay):
    with Daemon(folder, relay, QUICK, ["--lmtp"]) as daemon:
        with closing(daemon.connect(smtplib.LMTP)) as lmtp:
            for body, code in (("", 250), ("x" * 2 * MAX_LINE_BYTES, 500)):
                lmtp.ehlo()
                lmtp.mail(ALICE)
                taken = [lmtp.rcpt(to)[0] for to in (ADDRESS, ALICE, "pbm+a@localhost")]
                assert taken == [250, 550, 250]
                assert [lmtp.data(mail(ALICE, "help", body))[0], lmtp.getreply()[0]] == [code] * 2
            assert lmtp.quit()[0] == 221
        daemon.wait_until_sent()
    assert len(relay.received) == 1


def test_mail_from_the_null_sender_is_not_answered(daemon):
    daemon.send_raw("", mail(ALICE, "help"))
    ((outcome,),) = daemon.query("SELECT outcome FROM mail_log")
    assert outcome.startswith("ignored")
