"""`pbm deliver`. It runs once for each mail, so it imports little unless it must do the work."""

import os
import sys

import click

from pbm._mail.format.limits import MAX_MAIL_BYTES
from pbm._runtime import garbage
from pbm.commands._cli import daemon_socket, home_folder
from pbm.commands._cli.daemon_socket import Outcome


@click.command()
def deliver() -> None:
    """Take one mail from standard input, for an alias or procmail.

    Exits with 0 once the mail is safe, 75 if it should be offered again, and 65 if it is empty, too
    large or from an address that cannot be answered. With no daemon running, it also sends the
    replies.
    """
    _taken(sys.stdin.buffer.read(MAX_MAIL_BYTES + 1)).print_and_exit()


def _taken(raw: bytes) -> Outcome:
    if len(raw) > MAX_MAIL_BYTES:
        return Outcome(os.EX_DATAERR, error=f"A mail may have {MAX_MAIL_BYTES:,} bytes at most.")
    if not raw or raw.isspace():
        return Outcome(os.EX_DATAERR, error="There is no mail on standard input.")
    if outcome := daemon_socket.ask(home_folder(), "deliver", raw):
        return outcome
    with garbage.importing():
        from pbm.commands._cli.piped import deliver_here

    return deliver_here(raw)
