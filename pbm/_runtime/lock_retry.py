"""Waiting for the database without stalling the event loop."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from pbm._store.database import Locked

T = TypeVar("T")

LOCK_SECONDS = 10


async def retry_if_locked(work: Callable[[], T]) -> T:
    """Call `work`, and again for a while if another process has locked the database."""
    give_up, pause = time.monotonic() + LOCK_SECONDS, 0.002
    while True:
        try:
            return work()
        except Locked:
            if time.monotonic() > give_up:
                raise
        await asyncio.sleep(pause)
        pause = min(2 * pause, 0.1)
