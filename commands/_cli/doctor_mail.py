"""`pbm doctor --send`: a mail from the server to itself, through the relay and back."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from imapclient.exceptions import IMAPClientError

from pbm._errors import Refusal
from pbm._home import DATABASE
from pbm._mail import doctor_letter
from pbm._mail.format.compose import compose
from pbm._mail.format.model import Letter
from pbm._mail.transport.imap_mailbox import Declined, Mailbox
from pbm._mail.transport.outgoing import Failure, Trouble
from pbm._mail.transport.relay import Relay
from pbm._reactions import open_home
from pbm._settings import ImapSettings, Settings
from pbm._text import counted

Finding = tuple[Literal["ok", "note", "FIX"], str]
#: Gives the mail and whether it was taken for junk, once it has come.
_Look = Callable[[], tuple[bytes, bool] | None]

_POLL_SECONDS = 0.5


def round_trip(folder: Path, settings: Settings, *, seconds: float) -> Iterator[Finding]:
    if not settings.relay.host:
        raise Refusal("Set relay.host: there is no relay to send a mail through.")
    letter = doctor_letter.write(settings)
    imap = settings.imap
    with _in_mailbox(imap, letter) if imap.host else _at_intake(folder, settings, letter) as look:
        asyncio.run(_send(settings, letter))
        give_up = time.monotonic() + seconds
        while not (found := look()) and time.monotonic() < give_up:
            time.sleep(_POLL_SECONDS)
    if not found:
        door = "that [imap] is its mailbox" if imap.host else "that it reaches a running pbm"
        plus = ", and that plus addresses are delivered" * settings.mail.plus_addressing
        raise Refusal(
            f"The relay took a mail to {settings.address}, but it did not come back within "
            f"{counted(seconds, 'second')}. Check {door}{plus}. --wait gives it longer."
        )
    raw, junk = found
    differences = list(doctor_letter.differences(settings, letter, raw))
    yield "ok", f"A mail to {settings.address} came back{'' if differences else ' as it was sent'}."
    if junk:
        yield "note", "It landed in the junk folder, and so may players' boards."
    for difference in differences:
        yield "FIX" if difference.serious else "note", difference.text


async def _send(settings: Settings, letter: Letter) -> None:
    relay = Relay(settings)
    try:
        await relay.send(letter, compose(letter, settings.address, name=settings.club.name))
    except (Trouble, Failure) as error:
        raise Refusal(f"The mail to {settings.address} was not sent: {error}") from None
    finally:
        await relay.close()


@contextmanager
def _at_intake(folder: Path, settings: Settings, letter: Letter) -> Iterator[_Look]:
    """The daemon or `pbm deliver` takes it in, and leaves it in the database."""
    if not (folder / DATABASE).exists():
        raise Refusal('Start "pbm serve" first: nothing is there yet to take the mail in.')
    with open_home(folder, settings) as home:
        doctor_letter.expect(home, letter)
        try:
            yield lambda: (raw, False) if (raw := doctor_letter.returned(home)) else None
        finally:
            doctor_letter.expect(home, None)


@contextmanager
def _in_mailbox(settings: ImapSettings, letter: Letter) -> Iterator[_Look]:
    mailbox = Mailbox(settings)

    def look() -> tuple[bytes, bool] | None:
        junk = mailbox.junk_folder()
        # A running daemon moves it to the done folder, which may not exist yet.
        for name in filter(None, [settings.folder, settings.done_folder, junk]):
            with suppress(Declined):
                mailbox.open(name, readonly=True)
                for raw in filter(None, map(mailbox.read, mailbox.with_subject(letter.reference))):
                    return raw, name == junk
        return None

    try:
        mailbox.connect()
        yield look
    except (OSError, UnicodeError, IMAPClientError) as error:
        raise Refusal(mailbox.explain(error)) from None
    finally:
        mailbox.close()
