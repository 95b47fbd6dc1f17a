"""A relay on loopback, which can be told to misbehave."""

import asyncio
import re
import threading
from dataclasses import dataclass
from email import message_from_bytes, policy
from functools import cached_property

from aiosmtpd.smtp import SMTP

from tests.support.peers import free_port
from tests.support.waiting import eventually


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
        self.port = free_port()  # which no other server is given while this one is stopped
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
