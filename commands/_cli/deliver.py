"""Mail without a daemon, or beside one: `pbm deliver`, `pbm send` and `pbm tick`."""

import asyncio
import os
import sqlite3
import sys
from typing import NoReturn

import click

from pbm._chores import SLOW_CHORES, do_chores, do_slow_chore
from pbm._errors import Refusal, TryLater, describe
from pbm._home import Home
from pbm._house.driver import Lane, do_owed
from pbm._mail import flow
from pbm._mail.format.address import addresses_in
from pbm._mail.format.compose import preview
from pbm._mail.format.limits import MAX_MAIL_BYTES
from pbm._mail.format.typed import typed_mail
from pbm._mail.inbound.intake import Receipt
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport.courier import send_waiting
from pbm._reviews.jobs import HOUSE_JOBS
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.locks import is_running
from pbm.commands._cli.shared import chosen_home
from pbm.commands._mail import answering


@click.command()
def deliver() -> None:
    """Take one mail from standard input, for an alias or procmail.

    Exits with 0 once the mail is safe, 75 if it should be offered again, and 65 if it is empty, too
    large or from an address that cannot be answered. With no daemon running, it also sends the
    replies.
    """
    raw = sys.stdin.buffer.read(MAX_MAIL_BYTES + 1)
    if len(raw) > MAX_MAIL_BYTES:
        _exit(os.EX_DATAERR, f"A mail may have {MAX_MAIL_BYTES:,} bytes at most.")
    if not raw or raw.isspace():
        _exit(os.EX_DATAERR, "There is no mail on standard input.")
    try:
        home = chosen_home(on_loop=True)
        home.settings.require_mail()
        receipt = asyncio.run(Receiver(home, answering).receive(raw))
    except (Refusal, TryLater, OSError, sqlite3.DatabaseError) as error:
        _exit(os.EX_TEMPFAIL, str(error))
    except Exception as error:  # any other code would bounce the mail
        _exit(os.EX_TEMPFAIL, describe(error))
    if receipt.turned_away:
        _exit(os.EX_DATAERR, receipt.turned_away)
    try:
        asyncio.run(retry_if_locked(lambda: flow.report_entrance(home, flow.Entrance.PIPE)))
        _finish(home)
    except Exception as error:  # the mail is safe, and the next run will catch up
        click.echo(f"The replies wait in the outbox: {describe(error)}", err=True)


@click.command()
@click.option("--from", "sender", metavar="ADDRESS", required=True, help="Who the mail is from.")
@click.option("--body", metavar="TEXT", default="", help="A comment, or the lines of `multiple`.")
@click.argument("subject")
def send(sender: str, subject: str, body: str) -> None:
    """Send one command as a mail, and print the replies. They are also really delivered.

    \b
    pbm send --from alice@example.org "signup alice secret"
    """
    found = addresses_in(sender)
    if len(found) != 1:
        raise click.BadParameter(
            "give one address, such as alice@example.org.", param_hint="--from"
        )
    home = chosen_home()
    home.settings.require_mail()
    raw = typed_mail(found[0], home.settings.address, subject, body)
    receipt = asyncio.run(Receiver(home, answering).receive(raw, with_letters=True))
    replies = list(receipt.letters)
    if not is_running(home.folder):
        replies += do_owed(home, HOUSE_JOBS)
    try:
        click.echo(f"\n\n{'-' * 72}\n".join(map(preview, replies)) or _no_reply(receipt))
    finally:
        _send_outbox(home)


@click.command()
def tick() -> None:
    """Run the clocks, the house and the outbox once, and make the daily backup if it is due.

    With no daemon, run it from cron hourly.
    """
    home = chosen_home()
    # The clocks stand still until the relay is known to work again.
    asyncio.run(send_waiting(home))
    asyncio.run(do_chores(home))
    _finish(home)
    for name in SLOW_CHORES:
        asyncio.run(do_slow_chore(home, name))


def _no_reply(receipt: Receipt) -> str:
    withheld = ", but the reply was withheld; `pbm mail log` says why" * receipt.answer_due
    return f"There is no reply. What became of the mail: {receipt.summary}{withheld}."


def _finish(home: Home) -> None:
    """Do what a daemon would do next, unless one is running."""
    if not is_running(home.folder):
        do_owed(home, HOUSE_JOBS, [Lane.QUICK])
        _send_outbox(home)  # first, as the rest takes a while
        for lane in Lane.LONG, Lane.REVIEWS:
            if do_owed(home, HOUSE_JOBS, [lane]):
                _send_outbox(home)


def _send_outbox(home: Home) -> None:
    if trouble := asyncio.run(send_waiting(home)):
        click.echo(f"Mail waits in the outbox. {trouble}", err=True)


def _exit(code: int, reason: str) -> NoReturn:
    click.echo(f"Error: {reason}", err=True)
    sys.exit(code)
