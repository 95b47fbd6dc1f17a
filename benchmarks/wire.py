"""A sender and a relay that do as little as SMTP allows: they share the cores with the server."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from functools import partial
from time import perf_counter

from benchmarks.common import require
from benchmarks.replies import Reply

#: A run is given up after this long without a reply.
SILENT_SECONDS = 60
_SUBJECT = re.compile(rb"^Subject: ([^\r]*)", re.MULTILINE)


class Sink:
    """Counts the mail that reaches it."""

    def __init__(self):
        self.port = 0
        self.expect([])

    def expect(self, mails, latest=None):
        self._latest = {} if latest is None else latest
        self._arrived = asyncio.Event()
        self._wanted = Counter(address for mail in mails for address in mail.answered)
        self._missing = self._wanted.total()
        self._got, self._refusals = Counter(), []
        self._complete = asyncio.Event()
        self.letters = self.size = self.pictures = self.last_at = 0

    def take(self, address, raw):
        self._got[address] += 1
        self._latest[address] = raw
        self._arrived.set()
        self.letters += 1
        self.size += len(raw)
        self.pictures += b"image/png" in raw
        if (subject := _SUBJECT.search(raw)[1]).endswith(b"Error"):
            self._refusals.append(subject)
        self._missing -= 1
        self.last_at = perf_counter()
        if not self._missing or self._refusals:
            self._complete.set()

    async def letter_for(self, address, count):
        """The latest, once so many have come."""
        while self._got[address] < count:
            self._arrived.clear()
            await self._arrived.wait()
        return self._latest[address]

    async def everything(self):
        """Wait for the expected replies, and make sure that they are all that came."""
        while not self._complete.is_set():
            missing = self._missing
            try:
                async with asyncio.timeout(SILENT_SECONDS):
                    await self._complete.wait()
            except TimeoutError:
                require(self._missing < missing, f"{missing} replies never came.")
        require(not self._refusals, f"a mail was refused: {self._refusals[:1]}")
        require(self._got == self._wanted, "some replies went astray, or came twice.")


@asynccontextmanager
async def open_sink():
    sink = Sink()
    door = await asyncio.get_running_loop().create_server(lambda: _Taking(sink), "127.0.0.1", 0)
    sink.port = door.sockets[0].getsockname()[1]
    try:
        yield sink
    finally:
        door.close()


class _Taking(asyncio.Protocol):
    """It offers no pipelining, so what it has read is always one command or one mail."""

    def __init__(self, sink):
        self._sink, self._heard, self._in_mail, self._to = sink, b"", False, ""

    def connection_made(self, transport):
        self._say = transport.write
        self._say(b"220 sink\r\n")

    def data_received(self, data):
        self._heard += data
        if not self._heard.endswith(b"\r\n.\r\n" if self._in_mail else b"\r\n"):
            return
        heard, self._heard, reply = self._heard, b"", b"250 OK\r\n"
        verb = heard[:4].upper()
        if self._in_mail:
            self._in_mail = False
            self._sink.take(self._to, heard)
        elif verb == b"RCPT":
            self._to = heard[heard.index(b"<") + 1 : heard.index(b">")].decode()
        elif verb == b"DATA":
            self._in_mail, reply = True, b"354 Go on\r\n"
        elif verb == b"QUIT":
            reply = b"221 Bye\r\n"
        self._say(reply)


class _Sending(asyncio.Protocol):
    """Says the next line of a script whenever the last one has been accepted."""

    def __init__(self, hello):
        self._heard, self._script = b"", iter([hello + b" bench\r\n"])
        self.done = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport = transport

    def connection_lost(self, _):
        self._finish("the server hung up")

    def start(self, script):
        self._script, self.done = iter(script), asyncio.get_running_loop().create_future()
        self.transport.write(next(self._script))

    def data_received(self, data):
        self._heard += data
        last = self._heard[self._heard.rfind(b"\n", 0, -1) + 1 :]
        if not last.endswith(b"\n") or last[3:4] == b"-":
            return
        self._heard = b""
        if last[:1] not in b"23":
            self._finish(last)
        elif line := next(self._script, None):
            self.transport.write(line)
        else:
            self._finish(None)

    def _finish(self, fault):
        if not self.done.done():
            self.done.set_result(fault)


async def _say_all(sender, lane, sink):
    due = Counter()
    for each in lane:
        mail = each
        if isinstance(each, Reply):
            mail = each.written(await sink.letter_for(each.sender, due[each.sender]))
        due.update(mail.answered)
        envelope = f"MAIL FROM:<{mail.sender}>\r\n", f"RCPT TO:<{mail.to}>\r\n"
        sender.start([*map(str.encode, envelope), b"DATA\r\n", mail.raw + b".\r\n"])
        fault = await sender.done
        require(not fault, f"a mail was not taken: {fault}")


async def exchange(port, sink, lanes, hello=b"EHLO", latest=None):
    """Seconds from the first MAIL to the last reply. Each lane of mails has a connection.

    `latest` keeps each address's latest letter, for a `Reply` in a later exchange.
    """
    senders = []
    try:
        for _ in lanes:
            connect = asyncio.get_running_loop().create_connection
            senders.append((await connect(lambda: _Sending(hello), "127.0.0.1", port))[1])
        greeted = asyncio.gather(*(each.done for each in senders))
        require(not any(await asyncio.wait_for(greeted, SILENT_SECONDS)), "no greeting came.")
        sink.expect((mail for lane in lanes for mail in lane), latest)
        start = perf_counter()
        await asyncio.gather(sink.everything(), *map(partial(_say_all, sink=sink), senders, lanes))
        return sink.last_at - start
    finally:
        for sender in senders:
            sender.transport.close()
