"""Mail without a daemon, or beside one: `pbm send` and `pbm tick`."""

import asyncio

import click

from pbm._chores import SLOW_CHORES, do_chores, do_slow_chore
from pbm._house.driver import do_owed
from pbm._mail.format.address import addresses_in
from pbm._mail.format.compose import preview
from pbm._mail.format.typed import typed_mail
from pbm._mail.inbound.intake import Receipt
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.transport.courier import send_waiting
from pbm._reviews.jobs import AWAITED_JOBS
from pbm._reviews.puzzle_job import search_a_little
from pbm._runtime.locks import is_running
from pbm.commands._cli.shared import chosen_home
from pbm.commands._cli.without_daemon import finish, send_outbox
from pbm.commands._mail import answering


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
        send_outbox(home)


@click.command()
def tick() -> None:
    """Run the clocks, the house and the outbox once, and make the daily backup if it is due.

    With no daemon, run it from cron hourly.
    """
    home = chosen_home()
    # The clocks stand still until the relay is known to work again.
    asyncio.run(send_waiting(home))
    asyncio.run(do_chores(home))
    finish(home)
    for name in SLOW_CHORES:
        asyncio.run(do_slow_chore(home, name))
    if not is_running(home.folder):
        asyncio.run(search_a_little(home))


def _no_reply(receipt: Receipt) -> str:
    withheld = ", but the reply was withheld; `pbm mail log` says why" * receipt.answer_due
    return f"There is no reply. What became of the mail: {receipt.summary}{withheld}."
