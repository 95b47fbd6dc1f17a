"""A Worker that needs no process of its own, for a process that is run again if it ends."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from pbm._errors import where_raised
from pbm._runtime.worker import Worker, WorkFailed

log = logging.getLogger("pbm")

T = TypeVar("T")


class ThreadWorker(Worker):
    """A call that crashes or overruns ends this whole process.

    So its successor is made wary: for `wary_seconds` it has a process after all.
    """

    def __init__(self, wary_seconds: float = 0) -> None:
        super().__init__()
        self._wary_until = time.monotonic() + wary_seconds
        self._thread = ThreadPoolExecutor(1, "working")

    async def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        if time.monotonic() < self._wary_until:
            return await super().call(seconds, function, *arguments)
        async with self._turn:
            loop = asyncio.get_running_loop()
            overrun = loop.call_later(seconds, _give_up, function, seconds)
            try:
                return await loop.run_in_executor(self._thread, _run, function, *arguments)
            finally:
                overrun.cancel()


def _run(function: Callable[..., T], *arguments: object) -> T:
    try:
        return function(*arguments)
    except BaseException as error:  # a panic in a native library is no Exception
        raise WorkFailed(where_raised(error)) from None


def _give_up(function: Callable[..., object], seconds: float) -> None:
    """A thread cannot be stopped."""
    log.error("%s.%s took over %g seconds", function.__module__, function.__name__, seconds)
    os._exit(os.EX_TEMPFAIL)  # on which a mail server runs `pbm deliver` again
