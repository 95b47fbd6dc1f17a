"""A second process for work that is slow, or that runs a plugin's code for an unknown time."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar, cast

from pbm._errors import where_raised

if TYPE_CHECKING:
    from pebble import ProcessPool

T = TypeVar("T")


class WorkFailed(Exception):
    """The message is fit for the log."""


class Worker:
    """Runs one call at a time. The process starts when first needed, and ends with this one."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._pool: ProcessPool | None = None
        self._turn = asyncio.Lock()

    async def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """The result of a module-level function, or WorkFailed if it raises, dies or overruns."""
        from pebble import ProcessExpired

        async with self._turn:
            try:
                # Not pebble's own time-out, which does not cover a process that hangs as it starts.
                async with asyncio.timeout(seconds):
                    pool = await self._running_pool()
                    work = pool.schedule(_attempt, (function, arguments))
                    result, fault = await asyncio.wrap_future(work)
            except BaseException as error:
                await self.stop()
                if isinstance(error, TimeoutError):
                    raise WorkFailed(f"it took over {seconds:g} seconds") from None
                if isinstance(error, ProcessExpired | BrokenExecutor | OSError):
                    raise WorkFailed("its process ended, or could not start") from None
                if isinstance(error, Exception):  # such as a result that cannot be pickled
                    raise WorkFailed(where_raised(error)) from None
                raise
        if fault:
            raise WorkFailed(fault)
        return cast(T, result)

    async def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)

    async def _running_pool(self) -> "ProcessPool":
        from pebble import ProcessPool

        if self._pool and self._pool.active:
            return self._pool
        await self.stop()  # a pool is spent once its process has died while idle
        # A forked process would hold the daemon's locks, sockets and secrets.
        spawn = cast(Any, multiprocessing.get_context("spawn"))
        self._pool = ProcessPool(1, initializer=_settle, initargs=[self._niceness], context=spawn)
        with _safe_path():
            _ = self._pool.active  # asking starts the process
        return self._pool


@contextmanager
def _safe_path() -> Iterator[None]:
    """Or a new Python would take a `signal.py` in the current folder for the standard one."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before  # empty counts as unset


def _settle(niceness: int) -> None:
    os.nice(niceness)
    os.dup2(2, 1)  # a plugin that prints must not garble the program's output
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # pebble's handler waits for native code to end
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """By itself, pebble notices a killed parent only between calls."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)


def _attempt(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, str]:
    """An exception stays in this process: it may not survive pickling, and its frames do not."""
    try:
        return function(*arguments), ""
    except BaseException as error:  # a panic in a native library is no Exception
        return None, where_raised(error)
