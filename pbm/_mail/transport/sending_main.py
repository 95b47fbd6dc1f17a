"""The program of the daemon's sending process. Its standard input is a channel to the daemon.

The daemon sends `Start`, and after each commit None, or its `Settings` if they have changed. This
process sends None to show that it is alive, and each `Report`, which is answered with `Recorded`.
"""

import asyncio
import logging
import os
import signal
import socket
from math import ceil

from pbm._errors import describe
from pbm._home import Home
from pbm._mail.transport.courier import Courier, Recorded, Report
from pbm._mail.transport.sending_process import Start
from pbm._pictures.letter_pictures import LetterPictures
from pbm._runtime import garbage, server_log
from pbm._runtime.channel import Channel
from pbm._runtime.thread_worker import ThreadWorker
from pbm._settings import Settings

log = logging.getLogger("pbm")


async def main() -> None:
    """It exits without tidying up, which could wait for a thread or for the relay."""
    end = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # a plugin that reads must not touch the channel
    try:
        await _send(await Channel.open(end))
    except EOFError:
        pass  # the daemon has died, so nothing that leaves could be recorded
    except Exception as error:
        log.error("the outbox failed: %s", describe(error))
        os._exit(1)
    os._exit(0)


async def _send(channel: Channel) -> None:
    """Until SIGTERM."""
    start: Start = await channel.receive()
    server_log.start(start.log_level)
    home = Home(start.folder, start.settings, reactions=())
    home.db.execute("PRAGMA query_only = ON")
    answers: asyncio.Queue[Recorded] = asyncio.Queue()

    async def record(report: Report) -> Recorded:
        channel.send(report)
        return await answers.get()

    async def listen() -> None:
        while True:
            match await channel.receive():
                case Recorded() as answer:
                    answers.put_nowait(answer)
                case Settings() as settings:
                    home.settings = settings
            courier.wake()

    # Most of drawing lets go of the interpreter's lock, so in a thread it can use another core.
    courier = Courier(home, record, LetterPictures(home, ThreadWorker(start.wary_seconds)))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, courier.finish)
    garbage.collect_seldom()
    jobs = courier.run(), listen(), _show_life(channel, start.hang_seconds)
    await next(asyncio.as_completed(jobs))


async def _show_life(channel: Channel, hang_seconds: float) -> None:
    while True:
        channel.send(None)
        # If the daemon dies while native code hangs here, only the system can end this process.
        signal.alarm(ceil(1.5 * hang_seconds))
        await asyncio.sleep(hang_seconds / 10)


if __name__ == "__main__":
    asyncio.run(main())
