"""Mail without a daemon, or beside one: `pbm send`, `pbm tick` and the work of `pbm deliver`."""

import asyncio
import os
import sqlite3
from contextlib import suppress

import click

from pbm._chores import SLOW_CHORES, do_chores, do_slow_chore
from pbm._errors import Refusal, TryLater, describe
from pbm._home import Home
from pbm._house.driver import Lane, do_owed
from pbm._mail import flow
from pbm._mail.format.address import addresses_in
from pbm._mail.format.compose import preview
from pbm._mail.format.typed import typed_mail
from pbm._mail.inbound.intake import Receipt
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport.courier import send_waiting
from pbm._reviews.jobs import AWAITED_JOBS
from pbm._reviews.puzzle_job import search_a_little
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.locks import is_running
from pbm.commands._cli.daemon_socket import Outcome
from pbm.commands._cli.shared import chosen_home
from pbm.commands._mail import answering


async def take_piped(receiver: Receiver, raw: bytes) -> Outcome:
    receiver.home.settings.require_mail()
    if turned_away := (await receiver.receive(raw)).turned_away:
        return Outcome(os.EX_DATAERR, error=turned_away)
    with suppress(TryLater):  # the mail is safe
        await retry_if_locked(lambda: flow.report_entrance(receiver.home, flow.Entrance.PIPE))
    return Outcome()


def deliver_here(raw: bytes) -> Outcome:
    try:
        home = chosen_home(on_loop=True)
        outcome = asyncio.run(take_piped(Receiver(home, answering), raw))
    except (Refusal, TryLater, OSError, sqlite3.DatabaseError) as error:
        return Outcome(os.EX_TEMPFAIL, error=str(error))
    except Exception as error:  # any other code would bounce the mail
        return Outcome(os.EX_TEMPFAIL, error=describe(error))
    try:
        if not outcome.exit_code:
            _finish(home)
    except Exception as error:  # the mail is safe, and the next run will catch up
        click.echo(f"The replies wait in the outbox: {describe(error)}", err=True)
    return outcome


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
        replies += do_owed(home, AWAITED_JOBS)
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
    if not is_running(home.folder):
        asyncio.run(search_a_little(home))


def _no_reply(receipt: Receipt) -> str:
    withheld = ", but the reply was withheld; `pbm mail log` says why" * receipt.answer_due
    return f"There is no reply. What became of the mail: {receipt.summary}{withheld}."


def _finish(home: Home) -> None:
    """Do what a daemon would do next, unless one is running."""
    if not is_running(home.folder):
        do_owed(home, AWAITED_JOBS, [Lane.QUICK])
        _send_outbox(home)  # first, as the rest takes a while
        for lane in Lane.LONG, Lane.REVIEWS:
            if do_owed(home, AWAITED_JOBS, [lane]):
                _send_outbox(home)


def _send_outbox(home: Home) -> None:
    if trouble := asyncio.run(send_waiting(home)):
        click.echo(f"Mail waits in the outbox. {trouble}", err=True)
