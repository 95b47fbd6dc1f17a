"""Taking mail by SMTP or LMTP: for the server's own address only, and within limits."""

import asyncio
import logging
import os
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import cast

from aiosmtpd.lmtp import LMTP
from aiosmtpd.smtp import SMTP, Envelope, Session, syntax

from pbm._address_syntax import is_address
from pbm._errors import Refusal, TryLater, describe
from pbm._mail.format.limits import MAX_LINE_BYTES, MAX_MAIL_BYTES
from pbm._mail.inbound.receiver import Receiver

log = logging.getLogger("pbm")

MAX_RECIPIENTS = 100
#: A connection is closed after this long without a command, or twice this without a whole mail.
IDLE_SECONDS = 300
#: When every place is taken, a connection that has brought nothing for this long gives up its own.
CROWDED_IDLE_SECONDS = 5
#: For the mails on their way in, on all connections together. A small mail always has room.
MAX_BYTES_AT_ONCE = MAX_MAIL_BYTES + 5 * 1024 * 1024
_SMALL_MAIL = 256 * 1024

_END = b"\r\n.\r\n"
#: Delivery notices are not offered, but some clients ask anyway, and aiosmtpd would refuse them.
_IGNORED_PARAMETERS = re.compile(r" (NOTIFY|ORCPT|RET|ENVID|AUTH)=[^\s>]*(?= |$)", re.IGNORECASE)

_PATH = re.compile("<([^>]*)>(?: ([A-Za-z].*))?")


class Listener:
    """aiosmtpd's handler, and what the connections share."""

    def __init__(self, receiver: Receiver) -> None:
        self.receiver = receiver
        self.settings = receiver.home.settings
        self.connections: set[_Connection] = set()

    def make_room(self, host: str) -> bool:
        """Whether `host` may have a connection. An idle one, or a greedy host's, gives way."""
        if len(self.connections) < (self.settings.limits.connections or float("inf")):
            return True
        held = Counter(each.host for each in self.connections)
        idle_before = asyncio.get_running_loop().time() - CROWDED_IDLE_SECONDS
        spare = [
            each
            for each in self.connections
            if not each.being_handled
            and (each.last_progress < idle_before or held[each.host] > held[host] + 1)
        ]
        if spare:
            min(spare, key=lambda each: (-held[each.host], each.last_progress)).hang_up()
        return bool(spare)

    async def handle_RCPT(
        self, smtp: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not self.settings.reaches_us(address):
            return f"550 5.1.1 This server takes mail for {self.settings.address} only"
        if len(envelope.rcpt_tos) >= MAX_RECIPIENTS:
            return "452 4.5.3 Too many recipients"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_exception(self, error: Exception) -> str:
        """Left to itself, aiosmtpd answers a permanent 500 that quotes the exception."""
        log.error("a connection failed: %s", describe(error))
        return "451 4.3.0 An internal error occurred. Try again later"


class _Arrival(asyncio.Protocol):
    """A connection until it has been given a place."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        listener = self._listener
        host, *_ = transport.get_extra_info("peername") or [""]  # none if it has left already
        if not listener.make_room(host):
            cast(asyncio.Transport, transport).write(b"421 4.3.2 Too many connections\r\n")
            transport.close()
            return
        kind = _LmtpConnection if listener.settings.listen.lmtp else _Connection
        connection = kind(listener, host)
        listener.connections.add(connection)
        transport.set_protocol(connection)
        connection.connection_made(transport)


class _Refused(Exception):
    """Its text is the reply to DATA."""


class _Connection(SMTP):
    line_length_limit = 64 * 1024  # sizes the buffer; lines of a mail may be longer

    def __init__(self, listener: Listener, host: str) -> None:
        super().__init__(
            listener,
            hostname=listener.settings.domain,
            ident="pbm",
            data_size_limit=MAX_MAIL_BYTES,
            enable_SMTPUTF8=True,
            timeout=IDLE_SECONDS,
            loop=asyncio.get_running_loop(),
        )
        self._listener = listener
        self._deadline = self.loop.call_later(2 * IDLE_SECONDS, self.hang_up)
        self.host = host
        self.bytes_held = 0
        #: When it connected, or last brought a mail or a large piece of one. No command counts.
        self.last_progress = self.loop.time()
        #: Its mail is being handled, so it must not be closed to make room.
        self.being_handled = False

    def hang_up(self) -> None:
        self._listener.connections.discard(self)
        if transport := cast(asyncio.Transport | None, self.transport):
            transport.write(b"421 4.3.2 Closing the connection. Try again later\r\n")
            transport.abort()

    def connection_lost(self, error: Exception | None) -> None:
        self._listener.connections.discard(self)
        self._deadline.cancel()
        super().connection_lost(error)

    @syntax("MAIL FROM: <address>")
    async def smtp_MAIL(self, arg: str | None) -> None:
        await super().smtp_MAIL(arg and _IGNORED_PARAMETERS.sub("", arg))

    @syntax("RCPT TO: <address>")
    async def smtp_RCPT(self, arg: str | None) -> None:
        await super().smtp_RCPT(arg and _IGNORED_PARAMETERS.sub("", arg))

    def _getaddr(self, arg: str) -> tuple[str | None, str | None]:
        """A plain address is spared aiosmtpd's parser, which takes a fifth of a millisecond."""
        if (path := _PATH.fullmatch(arg)) and is_address(path[1]):
            return path[1], path[2] or ""
        return super()._getaddr(arg)

    @syntax("DATA")
    async def smtp_DATA(self, arg: str) -> None:
        """Replaces aiosmtpd's, whose memory has no bound for an endless line or many short ones."""
        envelope = self.envelope
        if arg or not envelope or not envelope.rcpt_tos:
            await super().smtp_DATA(arg)  # which refuses
            return
        await self.push("354 End data with <CR><LF>.<CR><LF>")
        try:
            raw = await self._read_mail()
            self.being_handled = True
            receipt = await self._listener.receiver.receive(
                raw, envelope_from=envelope.mail_from, envelope_to=envelope.rcpt_tos
            )
            reply = f"550 5.1.7 {receipt.turned_away}" if receipt.turned_away else "250 OK"
        except TryLater:
            reply = "451 4.3.0 The mail cannot be taken just now. Try again later"
        except _Refused as refusal:
            reply = str(refusal)
            log.warning("a mail was turned away: %s", reply)
        finally:
            self.bytes_held, self.envelope, self.being_handled = 0, Envelope(), False
        self.last_progress = self.loop.time()
        self._deadline.cancel()
        self._deadline = self.loop.call_later(2 * IDLE_SECONDS, self.hang_up)
        # LMTP answers once for each recipient.
        copies = len(envelope.rcpt_tos) if isinstance(self, LMTP) else 1
        await self.push("\r\n".join([reply] * copies))

    async def _read_mail(self) -> bytes:
        """Read to the closing dot. A mail that is refused on the way is not kept."""
        data, size, noted, crowded = bytearray(), -len(b"\r\n"), 0, False
        async for piece in _pieces_of_mail(self._reader):
            data += piece
            size += len(piece)
            if size > noted + _SMALL_MAIL and size <= MAX_MAIL_BYTES and not crowded:
                self.bytes_held = noted = size
                self.last_progress = self.loop.time()
                held = sum(each.bytes_held for each in self._listener.connections)
                crowded = held > MAX_BYTES_AT_ONCE
            if crowded or size > MAX_MAIL_BYTES:
                data.clear()
                self.bytes_held = 0
        if size > MAX_MAIL_BYTES:
            raise _Refused(f"552 5.3.4 A mail may have {MAX_MAIL_BYTES:,} bytes at most")
        if crowded:
            raise _Refused("452 4.3.1 Too many large mails at once. Try again later")
        if _has_long_line(data):
            raise _Refused(f"500 5.5.2 A line may have {MAX_LINE_BYTES:,} bytes at most")
        return bytes(memoryview(data)[2:])


class _LmtpConnection(_Connection, LMTP):
    pass


async def _pieces_of_mail(reader: asyncio.StreamReader) -> AsyncIterator[bytes]:
    """A line break, then the mail with its doubled dots undone. The cost is by bytes, not lines."""
    unread = b"\r\n"
    while arrived := await reader.read(MAX_MAIL_BYTES):  # reads all that has arrived
        text, ended, commands = (unread + arrived).partition(_END)
        if ended:
            reader.feed_data(commands)
            yield text.replace(b"\r\n.", b"\r\n") + b"\r\n"
            return
        # What may be the start of the end waits for the next piece.
        cut = text.find(b"\r", 1 - len(_END))
        text, unread = (text, b"") if cut < 0 else (text[:cut], text[cut:])
        yield text.replace(b"\r\n.", b"\r\n")
    raise _Refused("451 4.4.2 The connection ended in the middle of a mail")


def _has_long_line(data: bytearray) -> bool:
    start = 0
    while len(data) - start > MAX_LINE_BYTES:
        start = data.rfind(b"\n", start, start + MAX_LINE_BYTES + 2) + 1
        if not start:
            return True
    return False


@asynccontextmanager
async def listening(receiver: Receiver) -> AsyncIterator[int]:
    """Take mail while the block lasts. Gives the port, which the system may have chosen."""
    logging.getLogger("mail.log").disabled = True  # aiosmtpd would log bodies, and so passwords
    listener, where = Listener(receiver), receiver.home.settings.listen
    try:
        server = await asyncio.get_running_loop().create_server(
            lambda: _Arrival(listener), where.host, where.port
        )
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise Refusal(
            f"Cannot listen on {where.host}:{where.port}: {reason}. Choose another with --listen."
        ) from None
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for connection in list(listener.connections):
            connection.hang_up()
