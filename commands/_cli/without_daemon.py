"""What a command does after its own work, in place of a daemon."""

import asyncio

import click

from pbm._home import Home
from pbm._house.driver import Lane, do_owed
from pbm._mail.transport.courier import send_waiting
from pbm._reviews.jobs import AWAITED_JOBS
from pbm._runtime.locks import is_running
from pbm._runtime.thread_worker import ThreadWorker


def finish(home: Home, *, draw_here: bool = False) -> None:
    """Do what a daemon would do next, unless one is running."""
    if not is_running(home.folder):
        do_owed(home, AWAITED_JOBS, [Lane.QUICK])
        said = send_outbox(home, draw_here=draw_here)  # first, as the rest takes a while
        for lane in Lane.LONG, Lane.REVIEWS:
            if do_owed(home, AWAITED_JOBS, [lane]):
                said = send_outbox(home, said)


def send_outbox(home: Home, said: str | None = None, *, draw_here: bool = False) -> str | None:
    """Returns why no mail can leave, and prints that unless it was `said` already."""
    trouble = asyncio.run(send_waiting(home, ThreadWorker() if draw_here else None))
    if trouble and trouble != said:
        click.echo(f"Mail waits in the outbox. {trouble}", err=True)
    return trouble
