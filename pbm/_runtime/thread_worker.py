"""A Worker that needs no process of its own, for a process that is run again if it ends."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from pbm._errors import where_raised
from pbm._runtime.worker import Worker, WorkFailed

log = logging.getLogger("pbm")

T = TypeVar("T")

#: How often, in the time that a call may take, its caller looks for an overrun.
_LOOKS = 10


class _Call(NamedTuple):
    function: Callable[..., object]
    deadline: float


class ThreadWorker(Worker):
    """A call that crashes or overruns ends this whole process.

    So its successor is made wary: for `wary_seconds` it has a process after all.
    """

    def __init__(self, wary_seconds: float = 0) -> None:
        super().__init__()
        self._wary_until = time.monotonic() + wary_seconds
        self._thread = ThreadPoolExecutor(1, "working")
        self._running_call: _Call | None = None

    async def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        if time.monotonic() < self._wary_until:
            return await super().call(seconds, function, *arguments)
        # Calls wait in the thread's own queue, so it need not wait for the loop between two.
        done = asyncio.wrap_future(self._thread.submit(self._run, seconds, function, *arguments))
        try:
            while not (await asyncio.wait([done], timeout=seconds / _LOOKS))[0]:
                if (running := self._running_call) and running.deadline < time.monotonic():
                    _give_up(running.function, seconds)
            return done.result()
        finally:
            done.cancel()

    def _run(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        self._running_call = _Call(function, time.monotonic() + seconds)
        try:
            return function(*arguments)
        except BaseException as error:  # a panic in a native library is no Exception
            raise WorkFailed(where_raised(error)) from None
        finally:
            self._running_call = None


def _give_up(function: Callable[..., object], seconds: float) -> None:
    """A thread cannot be stopped."""
    log.error("%s.%s took over %g seconds", function.__module__, function.__name__, seconds)
    os._exit(os.EX_TEMPFAIL)  # on which a mail server runs `pbm deliver` again
