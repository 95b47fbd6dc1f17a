"""Where every entrance hands in its mail.

One event loop owns the database. A transaction is short and never awaits, so it runs on the loop
itself; only what is slow (hashing, reading a large mail, waiting for a lock) happens around it.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from pbm._accounts.passwords import HashNeeded
from pbm._errors import TryLater, where_raised
from pbm._home import Home
from pbm._mail.format.model import Mail
from pbm._mail.format.read import read_mail
from pbm._mail.inbound import intake
from pbm._store.database import Locked

log = logging.getLogger("pbm")

T = TypeVar("T")

LOCK_SECONDS = 10
_LARGE_MAIL = 32 * 1024


async def patiently(work: Callable[[], T]) -> T:
    """Call `work`, and again for a while if another process has locked the database."""
    give_up, pause = time.monotonic() + LOCK_SECONDS, 0.002
    while True:
        try:
            return work()
        except Locked:
            if time.monotonic() > give_up:
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.1)


def describe(error: Exception) -> str:
    """A fault for the log. Only our own messages are sure to hold no text from a mail."""
    return str(error) if isinstance(error, TryLater) else where_raised(error)


class Desk:
    def __init__(self, home: Home, answerer: intake.Answerer) -> None:
        self.home = home
        self._answerer = answerer
        # One thread each bounds the memory that hashes and large mails take.
        self._hashing = ThreadPoolExecutor(1, "hashing")
        self._reading = ThreadPoolExecutor(1, "reading")
        home.db.run("PRAGMA busy_timeout = 2")  # a longer wait would stall the whole loop

    async def receive(
        self,
        raw: bytes,
        *,
        envelope_from: str | None = None,
        envelope_to: Sequence[str] = (),
        junk: bool = False,
    ) -> str:
        """Handle a mail and return its outcome. From then on it may be acknowledged.

        The only exceptions are TryLater and, for junk, NotVouchedFor.
        """
        read = partial(
            read_mail,
            raw,
            envelope_from=envelope_from,
            envelope_to=envelope_to,
            trusted_server=self.home.settings.mail.trusted_server,
        )
        mail = Mail()
        try:
            if len(raw) < _LARGE_MAIL:
                mail = read()
            else:
                mail = await asyncio.get_running_loop().run_in_executor(self._reading, read)
            return await self._take(mail, raw, junk)
        except intake.NotVouchedFor:
            raise
        except Exception as error:
            log.warning("from %s: put off: %s", mail.sender or "nobody", describe(error))
            if isinstance(error, TryLater):
                raise
            raise TryLater("An internal error occurred.") from None

    async def _take(self, mail: Mail, raw: bytes, junk: bool) -> str:
        worked: dict[bytes, object] = {}

        def take() -> str:
            with self.home.passwords.deferred(worked):
                return intake.take(self.home, mail, raw, self._answerer, junk=junk)

        while True:
            try:
                return await patiently(take)
            except HashNeeded as needed:
                loop = asyncio.get_running_loop()
                worked[needed.key] = await loop.run_in_executor(self._hashing, needed.work)
