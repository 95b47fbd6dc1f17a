"""What is done by the clock: each minute in the daemon, or by `pbm tick`."""

import asyncio
from functools import partial

from pbm._home import Home
from pbm._mail import expiry, flow
from pbm._mail.inbound.desk import patiently
from pbm._matches import timeouts


async def do_chores(home: Home) -> None:
    while await patiently(partial(timeouts.tick, home)):
        await asyncio.sleep(0.01)  # mail comes first
    await patiently(partial(flow.probe, home))
    await patiently(partial(expiry.sweep, home))


async def report_entrance(home: Home, name: str) -> None:
    def report() -> None:
        with home.db.transaction():
            flow.report_entrance(home, name)

    await patiently(report)
