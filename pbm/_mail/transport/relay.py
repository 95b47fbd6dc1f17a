"""Handing mail to the relay by SMTP, and reading its refusals."""

import asyncio
import os
import re
import ssl
from contextlib import suppress

import aiosmtplib
from aiosmtplib import (
    SMTP,
    SMTPDataError,
    SMTPException,
    SMTPResponseException,
    SMTPServerDisconnected,
    SMTPStatus,
)

from pbm._errors import Refusal
from pbm._mail.format.bounce import says_no_such_user
from pbm._mail.format.model import Letter
from pbm._mail.outbound.deliveries import Fate
from pbm._mail.transport import credentials
from pbm._mail.transport.outgoing import Failure, Trouble
from pbm._settings import Settings
from pbm._text import plain

CONNECTIONS = 8
#: Hosted mailboxes allow few for one login.
HOSTED_CONNECTIONS = 3
CONNECT_SECONDS = 30
REPLY_SECONDS = 120
#: RFC 5321: a relay may scan a mail for this long, and giving up sooner would send it twice.
AFTER_DATA_SECONDS = 600
IDLE_SECONDS = 20
_PORTS = {"tls": 465, "starttls": 587, "none": 25}

#: RFC 4954: these ask for a login.
_LOG_IN_FIRST = (530, 534, 535, 538)
_ADDRESS = re.compile(r"[\w.+-]+@[\w.-]*\w")
_FULL_MAILBOX = re.compile(r"\b[45]\.2\.2\b|mailbox (is )?full|over ?quota", re.IGNORECASE)


class Connection(SMTP):
    async def hand_over(self, raw: bytes, timeout: float) -> None:
        """As `data`, for a mail whose lines all end in CRLF, as those of `compose` do.

        `data` mends the line endings with regular expressions, which takes longer than composing.
        """
        answer = await self.execute_command(b"DATA")
        if answer.code != SMTPStatus.start_input:
            raise SMTPDataError(answer.code, answer.message)
        if not self.protocol:
            raise SMTPServerDisconnected("Connection lost")
        self.protocol.write(raw.replace(b"\n.", b"\n..") + b".\r\n")
        answer = await self.protocol.read_response(timeout)
        if answer.code != SMTPStatus.completed:
            raise SMTPDataError(answer.code, answer.message)


class Relay:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.lanes = HOSTED_CONNECTIONS if settings.relay.user else CONNECTIONS
        self._idle: dict[Connection, asyncio.TimerHandle] = {}
        self._leaving: set[asyncio.Task[None]] = set()

    async def send(self, letter: Letter, raw: bytes) -> None:
        smtp = await self._begin()
        taken = False
        try:
            await smtp.rcpt(letter.to)
            await smtp.hand_over(raw, timeout=AFTER_DATA_SECONDS)
            taken = True
        except SMTPResponseException as refusal:
            raise _blame(refusal, letter.to, self._settings.address) from None
        except TimeoutError:
            raise Failure(Fate.DEFERRED, "the relay gave no answer in time") from None
        except (SMTPException, OSError):
            raise Failure(Fate.DEFERRED, "the relay hung up in the middle of a mail") from None
        finally:
            if taken:
                loop = asyncio.get_running_loop()
                self._idle[smtp] = loop.call_later(IDLE_SECONDS, self._retire, smtp)
            else:
                smtp.close()

    async def close(self) -> None:
        for smtp in list(self._idle):
            self._retire(smtp)
        await asyncio.gather(*self._leaving)

    def _retire(self, smtp: Connection) -> None:
        self._idle.pop(smtp).cancel()
        leaving = asyncio.create_task(_quit(smtp))
        self._leaving.add(leaving)
        leaving.add_done_callback(self._leaving.discard)

    async def _begin(self) -> Connection:
        """A connection on which the relay has accepted our address as the sender."""
        if self._idle:
            smtp, timer = self._idle.popitem()
            timer.cancel()
            with suppress(Trouble):  # the relay may have tired of this connection
                return await self._name_sender(smtp)
        return await self._name_sender(await _connect(self._settings))

    async def _name_sender(self, smtp: Connection) -> Connection:
        sender = self._settings.address
        try:
            await smtp.mail(sender, timeout=CONNECT_SECONDS)
        except BaseException as error:
            smtp.close()
            if isinstance(error, SMTPException | OSError):
                raise Trouble(f"The relay took no mail from {sender}: {_said(error)}") from None
            raise
        return smtp


async def check_relay(settings: Settings) -> None:
    """Connect and log in, and send nothing. A Refusal says what to fix."""
    try:
        await _quit(await _connect(settings))
    except Trouble as trouble:
        raise Refusal(str(trouble)) from None


async def _connect(settings: Settings) -> Connection:
    relay = settings.relay
    security = credentials.security(relay, "starttls")
    port = relay.port or _PORTS[security]
    try:
        secret = await asyncio.to_thread(credentials.secret, relay) if relay.user else ""
        context = (
            None if security == "none" else await asyncio.to_thread(credentials.tls_context, relay)
        )
    except Refusal as refusal:
        raise Trouble(str(refusal)) from None
    smtp = Connection(
        hostname=relay.host,
        port=port,
        local_hostname=settings.domain,
        use_tls=security == "tls",
        start_tls=security == "starttls",
        tls_context=context,
        timeout=REPLY_SECONDS,
    )
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            await smtp.connect()
            if relay.user:
                log_in = smtp.auth_xoauth2 if credentials.uses_token(relay) else smtp.login
                await log_in(relay.user, secret)
    except BaseException as error:
        connected = smtp.is_connected
        smtp.close()
        if not isinstance(error, SMTPException | OSError | ValueError):
            raise
        what, advice = _diagnose(error, connected)
        raise Trouble(f"The relay {relay.host}:{port} {what} ({_said(error)}). {advice}") from None
    return smtp


def _diagnose(error: BaseException, connected: bool) -> tuple[str, str]:
    if any(isinstance(e, ssl.SSLCertVerificationError) for e in (error, error.__cause__)):
        return "has a certificate that is not trusted", "Check relay.host, or set relay.ca_file."
    if isinstance(error, aiosmtplib.SMTPAuthenticationError):
        return "refused the login", "Check relay.user, and its password or token."
    if connected:
        return "would not let us log in", "Check relay.user and relay.security."
    return "cannot be reached", "Check relay.host, relay.port and relay.security."


async def _quit(smtp: Connection) -> None:
    try:
        with suppress(SMTPException, OSError):
            await smtp.quit(timeout=1)
    finally:
        smtp.close()


def _blame(refusal: SMTPResponseException, address: str, sender: str) -> Exception:
    said, code = _said(refusal), refusal.code
    # Anyone can choose an address that reads like one of the phrases.
    words = re.sub(r"\S*@\S*|" + re.escape(address.rpartition("@")[2]), "", refusal.message)
    if code in _LOG_IN_FIRST:
        return Trouble(f"The relay said: {said}")
    if code < 500 or _FULL_MAILBOX.search(words):
        return Failure(Fate.DEFERRED, said)
    # The user that it does not know may be ourselves.
    about_us = "sender" in words.lower() or sender.lower() in _ADDRESS.findall(said.lower())
    if says_no_such_user(words) and not about_us:
        return Failure(Fate.NO_SUCH_USER, said)
    at_rcpt = isinstance(refusal, aiosmtplib.SMTPRecipientRefused)
    return Failure(Fate.BOUNCED if at_rcpt else Fate.REFUSED, said)


def _said(error: BaseException) -> str:
    if isinstance(error, SMTPResponseException):
        return plain(f"{error.code} {error.message}")[:300]
    if isinstance(cause := error.__cause__, ConnectionError) and cause.errno:
        return os.strerror(cause.errno)  # the library's words only repeat the host and the port
    return plain(str(error))[:300] or "no answer in time"
