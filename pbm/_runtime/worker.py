"""A second process for work that is slow, or that runs a plugin's code for an unknown time.

It is a plain child with two pipes. A pool from `multiprocessing` takes some 20 MiB more.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

from pbm._errors import where_raised

T = TypeVar("T")

#: After so long with nothing to do, the process ends and gives its memory back.
IDLE_SECONDS = 600


class WorkFailed(Exception):
    """The message is fit for the log."""


class Worker:
    """Runs one call at a time. The process starts when it is needed, and ends with this one."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._retirement: asyncio.TimerHandle | None = None
        self._turn = asyncio.Lock()

    async def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """The result of a module-level function, or WorkFailed if it raises, dies or overruns."""
        async with self._turn:
            if self._retirement:
                self._retirement.cancel()
            try:
                request = pickle.dumps((function, arguments))
                async with asyncio.timeout(seconds):
                    result, fault = await asyncio.to_thread(_ask, self._running(), request)
            except BaseException as error:
                self._end()
                if isinstance(error, TimeoutError):
                    raise WorkFailed(f"it took over {seconds:g} seconds") from None
                if isinstance(error, EOFError | OSError):
                    raise WorkFailed("its process ended, or could not start") from None
                if isinstance(error, Exception):  # such as an argument that cannot be pickled
                    raise WorkFailed(where_raised(error)) from None
                raise
            self._retirement = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._end)
        if fault:
            raise WorkFailed(fault)
        return cast(T, result)

    async def stop(self) -> None:
        self._end()

    def _end(self) -> None:
        process, self._process = self._process, None
        if process:
            end_process(process)

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process and self._process.poll() is None:
            return self._process
        self._end()
        self._process = start_module(
            "pbm._runtime.worker_main",
            str(self._niceness),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        return self._process


def start_module(module: str, *arguments: str, **files: Any) -> "subprocess.Popen[bytes]":
    """Run one of our modules as a child process. `files` are options of Popen."""
    return subprocess.Popen(
        # Without -P, a `signal.py` in the current folder would be taken for the standard one.
        [sys.executable, "-P", "-m", module, *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is for this process to deal with
        **files,
    )


def end_process(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:  # which closes the pipes, and waits
        if process.returncode is None:
            os.killpg(process.pid, signal.SIGKILL)  # with any child that holds a pipe


def _ask(process: "subprocess.Popen[bytes]", request: bytes) -> tuple[object, str]:
    assert process.stdin
    assert process.stdout
    pickle.dump(request, process.stdin)
    process.stdin.flush()
    return cast(tuple[object, str], pickle.load(process.stdout))
