"""What is done by the clock: each minute in the daemon, or by `pbm tick`."""

import asyncio
from functools import partial

from pbm._play import ticking
from pbm._post import flow, sweeping
from pbm._server import Server
from pbm._transport.desk import patiently


async def do_chores(server: Server) -> None:
    while await patiently(partial(ticking.tick, server)):
        await asyncio.sleep(0.01)  # mail comes first
    await patiently(partial(flow.probe, server))
    await patiently(partial(sweeping.sweep, server))


async def report_entrance(server: Server, name: str) -> None:
    def report() -> None:
        with server.db.transaction():
            flow.report_entrance(server, name)

    await patiently(report)
