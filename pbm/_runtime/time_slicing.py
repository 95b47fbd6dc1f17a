"""Long computations inside a transaction, without holding up the event loop.

A transaction cannot wait. So once its computations have had their time, it is rolled back, the one
in hand is finished in slices between the loop's other work, and the transaction runs again and
finds the results. Threads would not do: each SQL statement would queue for the interpreter's lock.
Only work that lets go of that lock, as hashing a password does, is done in a thread instead.
"""

import asyncio
from collections.abc import Callable, Generator, Hashable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from time import thread_time
from typing import Any, TypeVar

from pbm._runtime.lock_retry import retry_if_locked

T = TypeVar("T")
#: A computation that yields after each small step. Only the first may read the database.
Steps = Generator[None, None, T]

#: For all the computations of one run of a transaction.
INSIDE_SECONDS = 0.04
SLICE_SECONDS = 0.005
#: Dice can make each run need a new computation. After so many runs, one has no time limit.
MOST_RUNS = 300


class _Computation:
    def __init__(self, steps: Steps[Any]) -> None:
        self._steps = steps
        self.finished = False
        self.result: Any = None
        self.error: Exception | None = None

    def advance(self, seconds: float) -> float:
        """Take a step, and more for about this long. Returns the time that is left."""
        end = thread_time() + seconds
        try:
            while not self.finished:
                next(self._steps)
                if thread_time() >= end:
                    break
        except StopIteration as stop:
            self.finished, self.result = True, stop.value
        except Exception as error:
            self.finished, self.error = True, error
        return end - thread_time()


@dataclass
class _Slice:
    seconds_left: float = float("inf")
    computations: dict[Hashable, _Computation] = field(default_factory=dict)
    from_thread: dict[Hashable, Any] = field(default_factory=dict)


class _OutOfTime(BaseException):
    """Not derived from Exception, so that no `except Exception` takes it for a fault."""

    def __init__(self, computation: _Computation) -> None:
        self.computation = computation


class _NeedsThread(BaseException):
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


_current: ContextVar[_Slice | None] = ContextVar("current", default=None)


def computed(key: Hashable, steps: Steps[T]) -> T:
    """The result of `steps`, which may be shared. `key` must name all that it depends on."""
    current = _current.get() or _Slice()
    computation = current.computations.get(key) or _Computation(steps)
    current.seconds_left = computation.advance(current.seconds_left)
    # Stored only now: if a nested computation ran out of time, this one's generator is dead.
    current.computations[key] = computation
    if not computation.finished:
        raise _OutOfTime(computation)
    if computation.error:
        raise computation.error
    result: T = computation.result
    return result


def in_thread(key: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, which must not use the database. `key` is as for `computed`."""
    if not (current := _current.get()):
        return work()
    if key not in current.from_thread:
        raise _NeedsThread(key, work)
    result: T = current.from_thread[key]
    return result


def one_step(work: Callable[..., T], *arguments: object) -> Steps[T]:
    """For what is short enough by itself, but may be asked for many times in one mail."""
    yield
    return work(*arguments)


def listing(items: Iterable[T]) -> Steps[list[T]]:
    found = []
    for item in items:
        found.append(item)
        yield
    return found


def if_quick(transaction: Callable[[], T]) -> T | None:
    """None, with nothing done, if the transaction's computations need more than their time."""
    try:
        return _in_slice(_Slice(INSIDE_SECONDS), transaction)
    except (_OutOfTime, _NeedsThread):
        return None


def _in_slice(current: _Slice, transaction: Callable[[], T]) -> T:
    before = _current.set(current)
    try:
        return transaction()
    finally:
        _current.reset(before)


class TimeSlicer:
    def __init__(self) -> None:
        self._turn = asyncio.Lock()  # only one slice runs in each pass of the event loop
        # A single thread, which bounds the memory that hashing takes.
        self._thread = ThreadPoolExecutor(1, "hashing")

    async def run(self, transaction: Callable[[], T]) -> T:
        """Like `retry_if_locked`, for a transaction that may use `computed` or `in_thread`."""
        current = _Slice()
        for _ in range(MOST_RUNS):
            current.seconds_left = INSIDE_SECONDS
            try:
                return await retry_if_locked(partial(_in_slice, current, transaction))
            except _OutOfTime as stop:
                await self._finish(stop.computation)
            except _NeedsThread as need:
                done = asyncio.wrap_future(self._thread.submit(need.work))
                current.from_thread[need.key] = await done
        return await retry_if_locked(transaction)

    async def _finish(self, computation: _Computation) -> None:
        while not computation.finished:
            async with self._turn:
                await asyncio.sleep(0)
                computation.advance(SLICE_SECONDS)
        await asyncio.sleep(0)
