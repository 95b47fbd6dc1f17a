"""The work of `pbm deliver`, whether the daemon does it or the command itself."""

import asyncio
import logging
import os
import sqlite3

import click

from pbm._errors import Refusal, TryLater, describe
from pbm._home import Home
from pbm._mail import flow
from pbm._mail.inbound.receiver import Receiver
from pbm._mail.outbound import outbox
from pbm._runtime.lock_retry import retry_if_locked
from pbm.boards._registry import has_plugins
from pbm.commands._cli.daemon_socket import Outcome
from pbm.commands._cli.shared import chosen_home
from pbm.commands._cli.without_daemon import finish
from pbm.commands._mail import answering

log = logging.getLogger("pbm")


async def take_piped(receiver: Receiver, raw: bytes) -> Outcome:
    receiver.home.settings.require_mail()
    try:
        receipt = await receiver.receive(raw)
    except TryLater as error:  # a second try at once would count towards parking it
        return Outcome(os.EX_TEMPFAIL, error=str(error))
    if receipt.turned_away:
        return Outcome(os.EX_DATAERR, error=receipt.turned_away)
    try:
        await retry_if_locked(lambda: flow.report_entrance(receiver.home, flow.Entrance.PIPE))
    except Exception as error:  # the mail is safe
        log.warning("a mail was taken, but its time was not noted: %s", describe(error))
    return Outcome()


def deliver_here(raw: bytes) -> Outcome:
    try:
        home = chosen_home(on_loop=True)
        draw_here = _may_draw_here(home)
        outcome = asyncio.run(take_piped(Receiver(home, answering), raw))
    except (Refusal, TryLater, OSError, sqlite3.DatabaseError) as error:  # from opening the home
        return Outcome(os.EX_TEMPFAIL, error=str(error))
    except Exception as error:  # any other code would bounce the mail
        return Outcome(os.EX_TEMPFAIL, error=describe(error))
    try:
        if not outcome.exit_code:
            finish(home, draw_here=draw_here)
    except Exception as error:  # the mail is safe, and the next run will catch up
        click.echo(f"The replies wait in the outbox: {describe(error)}", err=True)
    return outcome


def _may_draw_here(home: Home) -> bool:
    """That spares starting a worker, but a picture that hangs or crashes then ends this process.

    So a worker draws for a plugin, and whenever an earlier run has left letters behind.
    """
    return not (has_plugins() or outbox.count(home))
