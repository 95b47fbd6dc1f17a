"""The daemon's side of the process in which the courier runs. `sending_main.py` is the other side.

That process only reads the database, and the daemon records what it reports. So the loop never
waits for its lock, and it can be killed at any moment.
"""

import asyncio
import logging
import socket
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pbm._errors import TryLater
from pbm._home import Home
from pbm._mail import flow
from pbm._mail.transport import courier
from pbm._matches import game_time
from pbm._runtime import locks
from pbm._runtime.channel import Channel
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.worker import end_process, start_module
from pbm._settings import Settings
from pbm._text import HOUR

log = logging.getLogger("pbm")

#: A process that is silent for so long is taken to hang.
HANG_SECONDS = 20
_LOOKS = 10
#: The pause before a new start doubles, until a process has lasted as long as the longest.
FIRST_PAUSE = 0.1
LONGEST_PAUSE = 60
#: A picture may have ended the last process, so for this long the next has them drawn in a worker.
_WARY_SECONDS = HOUR


class Start(NamedTuple):
    folder: Path
    settings: Settings
    log_level: int
    hang_seconds: float
    #: For so long, pictures are drawn in a worker.
    wary_seconds: float


async def keep_sending(home: Home) -> None:
    """For the daemon: have each letter sent as soon as it is written, until cancelled."""
    with locks.Lock(home.folder / locks.SENDING) as lock:
        while not lock.take():
            await asyncio.sleep(0.05)
        pause, wary_seconds = FIRST_PAUSE, 0
        while True:
            started = time.monotonic()
            if fault := await _run_process(home, lock, wary_seconds):
                log.error("the sending process %s, and will be started again", fault)
                wary_seconds = _WARY_SECONDS
                with suppress(TryLater):
                    await retry_if_locked(partial(_note_outage, home))
            if time.monotonic() - started > LONGEST_PAUSE:
                pause = FIRST_PAUSE
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE)


def _note_outage(home: Home) -> None:
    """The next courier ends it, once a letter has left or none is waiting."""
    with home.db.transaction():
        flow.report_relay(home, flow.SENDING_FAILS)
        game_time.interrupt(home)


async def _run_process(home: Home, lock: locks.Lock, wary_seconds: float) -> str | None:
    """Until it ends. Returns what went wrong, unless somebody had asked it to stop."""
    ours, theirs = socket.socketpair()
    channel = await Channel.open(ours)
    try:
        with theirs:
            # It shares the lock, so that no other courier can start while it lives.
            process = start_module(
                "pbm._mail.transport.sending_main",
                stdin=theirs.fileno(),
                stdout=2,
                pass_fds=[lock.fileno()],
            )
    except OSError as error:
        channel.close()
        return f"could not start ({error.strerror})"
    level = log.getEffectiveLevel()
    channel.send(Start(home.folder, home.settings, level, HANG_SECONDS, wary_seconds))
    serving = asyncio.create_task(_serve(home, channel))
    try:
        if await _falls_silent(channel, serving):
            return f"was silent for {HANG_SECONDS} seconds"
        serving.result()
    except asyncio.CancelledError:
        process.terminate()  # it may yet report letters that were on their way
        await asyncio.wait([serving], timeout=3 * courier.STOP_SECONDS)
        raise
    finally:
        serving.cancel()
        end_process(process)
        channel.close()
    return f"ended with status {process.returncode}" if process.returncode else None


async def _falls_silent(channel: Channel, serving: asyncio.Task[None]) -> bool:
    """It counts its looks and not the time, so a daemon that was frozen itself blames nobody."""
    in_vain = 0
    while in_vain < _LOOKS and not serving.done():
        before = channel.received
        await asyncio.wait([serving], timeout=HANG_SECONDS / _LOOKS)
        in_vain = in_vain + 1 if channel.received == before else 0
    return not serving.done()


async def _serve(home: Home, channel: Channel) -> None:
    """Wake the courier after each commit, and record what it reports, until its process ends."""
    known = home.settings

    def wake() -> None:
        nonlocal known
        channel.send(None if home.settings is known else home.settings)
        known = home.settings

    home.db.on_commit.append(wake)
    try:
        with suppress(EOFError):
            while True:
                if report := await channel.receive():  # or else it only shows that it is alive
                    channel.send(await courier.record(home, report))
    finally:
        home.db.on_commit.remove(wake)
