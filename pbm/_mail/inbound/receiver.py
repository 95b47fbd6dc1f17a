"""Receiving a mail, whether it came by SMTP, IMAP or `pbm deliver`.

One event loop owns the database. A transaction is short and never awaits, so it runs on the loop
itself; only what is slow (hashing, reading a large mail, replaying a long game, waiting for a
lock) happens around it.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from pbm._errors import TryLater, describe
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._mail.inbound.request import Request
from pbm._runtime.time_slicer import TimeSlicer
from pbm._runtime.time_slicing import if_quick

log = logging.getLogger("pbm")

#: However it is made, a mail below this size is read in a few hundredths of a second.
_SMALL_MAIL = 8 * 1024
#: These have a thread of their own, so that no ordinary reply waits behind one.
_LARGE_MAIL = 1024 * 1024


class Commands(Protocol):
    """The language of the mail commands, of which this package knows nothing."""

    def answer(self, request: Request) -> None: ...


@dataclass(eq=False)
class _Arrival:
    mail: Mail
    raw: bytes
    receipt: intake.Receipt | None = None


class Receiver:
    def __init__(self, home: Home, commands: Commands) -> None:
        self.home = home
        self._commands = commands
        # One at a time, which bounds the memory that large mails take.
        self._reading = ThreadPoolExecutor(1, "reading")
        self._reading_large = ThreadPoolExecutor(1, "reading large")
        self._slicer = TimeSlicer()
        self._arrivals: list[_Arrival] = []

    async def receive(
        self,
        raw: bytes,
        *,
        envelope_from: str | None = None,
        envelope_to: Sequence[str] = (),
        junk: bool = False,
        with_letters: bool = False,
    ) -> intake.Receipt:
        """Handle a mail. Once this returns, it may be acknowledged.

        The only exceptions are TryLater and, for junk, NotVouchedFor.
        """
        read = partial(
            read_mail,
            raw,
            envelope_from=envelope_from,
            envelope_to=envelope_to,
            trusted_server=self.home.settings.mail.trusted_server,
            club=self.home.settings.club.name,
        )
        mail = Mail()
        try:
            mail = await self._read(read, len(raw))
            if not (junk or with_letters) and (receipt := await self._with_others(mail, raw)):
                return receipt
            take = partial(intake.take, self.home, mail, raw, self._commands.answer)
            return await self._slicer.run(partial(take, junk=junk, with_letters=with_letters))
        except intake.NotVouchedFor:
            raise
        except Exception as error:
            log.warning("from %s: put off: %s", mail.sender or "nobody", describe(error))
            if isinstance(error, TryLater):
                raise
            raise TryLater("An internal error occurred.") from None

    async def _with_others(self, mail: Mail, raw: bytes) -> intake.Receipt | None:
        """Mails that arrive in the same turn of the loop share a commit.

        None if this one came alone, or if any was slow or raised: each is then taken by itself.
        """
        self._arrivals.append(arrival := _Arrival(mail, raw))
        try:
            await asyncio.sleep(0)
        finally:
            together, self._arrivals = self._arrivals, []
        if len(together) > 1:
            mails = [(each.mail, each.raw) for each in together]
            with suppress(Exception):
                take = partial(intake.take_together, self.home, mails, self._commands.answer)
                for each, receipt in zip(together, if_quick(take) or (), strict=False):
                    each.receipt = receipt
        return arrival.receipt

    async def _read(self, read: Callable[[], Mail], size: int) -> Mail:
        if size < _SMALL_MAIL:
            return read()
        thread = self._reading if size < _LARGE_MAIL else self._reading_large
        return await asyncio.get_running_loop().run_in_executor(thread, read)
