"""A second process for work that is slow, or that runs a plugin's code for an unknown time."""

import asyncio
import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar, cast

from pbm._errors import where_raised

T = TypeVar("T")

_SIZE_BYTES = 4


class WorkFailed(Exception):
    """The message is fit for the log."""


class Worker:
    """Runs one call at a time. The process starts when first needed, and ends with this one."""

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()

    async def call(self, seconds: float, function: Callable[..., T], *arguments: object) -> T:
        """The result of a module-level function, or WorkFailed if it raises, dies or overruns."""
        async with self._turn:
            try:
                async with asyncio.timeout(seconds):
                    result, fault = await self._ask(pickle.dumps((function, arguments)))
            except BaseException as error:
                await self.stop()  # or its late answer would be taken for the next one
                if isinstance(error, TimeoutError):
                    raise WorkFailed(f"it took over {seconds:g} seconds") from None
                if isinstance(error, OSError | EOFError):
                    raise WorkFailed("its process ended, or could not start") from None
                raise
        if fault:
            raise WorkFailed(fault)
        return cast(T, result)

    async def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _ask(self, question: bytes) -> tuple[object, str]:
        if not self._process or self._process.returncode is not None:
            self._process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__, str(self._niceness)),
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                start_new_session=True,  # Ctrl-C is for the parent to act on
            )
        questions, answers = self._process.stdin, self._process.stdout
        assert questions and answers
        questions.write(_framed(question))
        size = int.from_bytes(await answers.readexactly(_SIZE_BYTES))
        return cast(tuple[object, str], pickle.loads(await answers.readexactly(size)))


def _framed(message: bytes) -> bytes:
    return len(message).to_bytes(_SIZE_BYTES) + message


def _listen(questions: SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent ends, and this thread sees that even during a call."""
    while size := sys.stdin.buffer.read(_SIZE_BYTES):
        questions.put(sys.stdin.buffer.read(int.from_bytes(size)))
    os._exit(0)


def _serve(niceness: int) -> None:
    os.nice(niceness)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a plugin that prints must not garble an answer
    questions: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(questions.get())
            answer = pickle.dumps((function(*arguments), ""))
        except BaseException as error:  # a panic in a native library is no Exception
            answer = pickle.dumps((None, where_raised(error)))
        try:
            answers.write(_framed(answer))
            answers.flush()
        except BrokenPipeError:
            os._exit(0)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
