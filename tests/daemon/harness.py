"""A real `pbm serve` process on a free port, and a relay on loopback for it to write to.

with Relay() as relay, Daemon(tmp_path, relay) as daemon:
    daemon.send("alice@example.org", "help")
    reply = relay.next_for("alice@example.org")
"""

import asyncio
import re
import smtplib
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.utils import formatdate, make_msgid
from functools import cached_property
from pathlib import Path

from aiosmtpd.smtp import SMTP

PBM = [sys.executable, "-c", "from pbm.commands._cli import main; main(prog_name='pbm')"]
ADDRESS = "pbm@localhost"
#: No pictures, no rate caps, and a house that does not ponder.
QUICK = "[mail]\npictures = false\n[limits]\nmails_per_hour = 0\n[house]\nseconds = 0.01\n"


def eventually(check, seconds=30):
    """The first true result of `check`."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


def mail(sender, subject, body="", to=ADDRESS, **headers):
    headers = {
        "From": sender,
        "To": to,
        "Subject": subject,
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="example.org"),
    } | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in headers.items())
    return f"{head}\n{body}\n".replace("\n", "\r\n").encode()


def pbm(home, *arguments, **options):
    """Run the program to its end. Its output is in bytes."""
    command = [*PBM, "--home", str(home), *arguments]
    return subprocess.run(command, capture_output=True, timeout=60, **options)


@dataclass
class Received:
    to: str
    raw: bytes

    @cached_property
    def message(self):
        return message_from_bytes(self.raw, policy=policy.default)

    @property
    def subject(self):
        return str(self.message["Subject"])

    @property
    def message_id(self):
        return re.search(rb"^Message-ID: (\S+)", self.raw, re.MULTILINE)[1].decode()

    @property
    def text(self):
        return self.message.get_body(["plain"]).get_content().replace("\r\n", "\n")


class Relay:
    """Keeps what it is sent. Options go to aiosmtpd, but `ssl` makes it speak TLS at once."""

    def __init__(self, ssl=None, **options):
        self.port = 0
        self.received = []
        #: Replies in place of 250, by stage ("MAIL", "RCPT", "DATA") or by stage and address.
        self.refusals = {}
        self.refused = []
        #: RCPT for these addresses gets no answer for as long as they are in here.
        self.slow = set()
        self.connections = []
        self._ssl, self._options, self._read = ssl, options, {}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)

    def __enter__(self):
        self._thread.start()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def start(self):
        """Listen, on the same port as before."""

        def connect():
            self.connections.append(SMTP(self, hostname="relay", loop=self._loop, **self._options))
            return self.connections[-1]

        opening = self._loop.create_server(connect, "127.0.0.1", self.port, ssl=self._ssl)
        self._door = asyncio.run_coroutine_threadsafe(opening, self._loop).result()
        self.port = self._door.sockets[0].getsockname()[1]

    def stop(self):
        async def close():
            self._door.close()
            await asyncio.sleep(0.01)
            for connection in self.connections:
                if connection.transport:
                    connection.transport.abort()
            await asyncio.sleep(0.01)

        asyncio.run_coroutine_threadsafe(close(), self._loop).result()

    def all_for(self, address):
        return [each for each in self.received if each.to == address]

    def next_for(self, address):
        """Wait for the first mail to this address that has not been asked for yet."""
        index = self._read.get(address, 0)
        self._read[address] = index + 1
        return eventually(lambda: self.all_for(address)[index:])[0]

    def _refusal(self, stage, address, raw=b""):
        if reply := self.refusals.get((stage, address)) or self.refusals.get(stage):
            self.refused.append(Received(address, raw))
        return reply

    async def handle_MAIL(self, server, session, envelope, address, options):
        if refusal := self._refusal("MAIL", address):
            return refusal
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        while address in self.slow:
            await asyncio.sleep(0.01)
        if refusal := self._refusal("RCPT", address):
            return refusal
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        if refusal := self._refusal("DATA", address, envelope.content):
            return refusal
        self.received.append(Received(address, envelope.content))
        return "250 OK"


class Daemon:
    """`settings` is the text of pbm.toml; None leaves that file as it is."""

    def __init__(self, home, relay=None, settings=QUICK, arguments=()):
        self.home = Path(home)
        self.home.mkdir(exist_ok=True)
        if settings is not None:
            (self.home / "pbm.toml").write_text(settings)
        self.arguments = [*arguments, *(["--relay", f"127.0.0.1:{relay.port}"] if relay else [])]
        self.port = 0
        self._lines = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        """Of every run so far."""
        return "".join(self._lines)

    def start(self):
        """Return once it takes mail. The port may differ from that of the last run."""
        earlier = len(self.log)
        command = [*PBM, "serve", "--home", str(self.home), "--listen", "127.0.0.1:0"]
        self.process = subprocess.Popen(
            [*command, *self.arguments], stderr=subprocess.PIPE, text=True
        )
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()

        def listening():
            assert self._reader.is_alive(), self.log
            return re.search(r"listening on \S+:(\d+)", self.log[earlier:])

        try:
            self.port = int(eventually(listening)[1])
        except BaseException:
            self.kill()
            raise

    def _read_log(self):
        with self.process.stderr as lines:
            for line in lines:
                self._lines.append(line)

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self.process.terminate()
        return self._wait()

    def kill(self):
        self.process.kill()
        self._wait()

    def _wait(self):
        code = self.process.wait(30)
        self._reader.join(30)
        assert not self._reader.is_alive(), "a worker process outlived the daemon"
        return code

    def connect(self, client=smtplib.SMTP):
        return client("127.0.0.1", self.port, local_hostname="test", timeout=30)

    def send(self, sender, subject, body="", **headers):
        self.send_raw(sender, mail(sender, subject, body, **headers))

    def send_raw(self, sender, raw, to=ADDRESS):
        with closing(self.connect()) as smtp:
            smtp.sendmail(sender, [to], raw)

    def query(self, sql, *values):
        """Run one statement on the daemon's database, as another process."""
        with closing(sqlite3.connect(self.home / "pbm.sqlite3", timeout=30)) as db, db:
            return db.execute(sql, values).fetchall()

    def wait_until_sent(self):
        eventually(lambda: not self.query("SELECT 1 FROM outbox"))
