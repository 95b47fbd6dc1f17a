"""The event loop's part in `time_slicing.py`, which workers and most commands use with no loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from pbm._runtime import time_slicing
from pbm._runtime.lock_retry import retry_if_locked
from pbm._runtime.time_slicing import Computation, NeedsThread, OutOfTime, Slice, in_slice

T = TypeVar("T")

SLICE_SECONDS = 0.005
#: Dice can make each run need a new computation. After so many runs, one has no time limit.
MOST_RUNS = 300


class TimeSlicer:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()  # only one slice runs in each pass of the event loop
        # A single thread, which bounds the memory that hashing takes.
        self._thread = ThreadPoolExecutor(1, "hashing")

    async def run(self, transaction: Callable[[], T]) -> T:
        """Like `retry_if_locked`, for a transaction that may use `computed` or `in_thread`."""
        current = Slice()
        for _ in range(MOST_RUNS):
            current.seconds_left = time_slicing.INSIDE_SECONDS
            try:
                return await retry_if_locked(partial(in_slice, current, transaction))
            except OutOfTime as stop:
                await self._finish(stop.computation)
            except NeedsThread as need:
                done = asyncio.wrap_future(self._thread.submit(need.work))
                current.from_thread[need.key] = await done
        return await retry_if_locked(transaction)

    async def _finish(self, computation: Computation) -> None:
        while not computation.finished:
            async with self._turn:
                await asyncio.sleep(0)
                computation.advance(SLICE_SECONDS)
        await asyncio.sleep(0)
