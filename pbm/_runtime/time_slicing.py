"""Long computations inside a transaction, without holding up the event loop.

A transaction cannot wait. So once its computations have had their time, it is rolled back, the one
in hand is finished in slices between the loop's other work, and the transaction runs again and
finds the results. Threads would not do: each SQL statement would queue for the interpreter's lock.
Only work that lets go of that lock, as hashing a password does, is done in a thread instead.
"""

from collections.abc import Callable, Generator, Hashable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import thread_time
from typing import Any, TypeVar

T = TypeVar("T")
#: A computation that yields after each small step. Only the first may read the database.
Steps = Generator[None, None, T]

#: For all the computations of one run of a transaction.
INSIDE_SECONDS = 0.04


class Computation:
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
class Slice:
    seconds_left: float = float("inf")
    computations: dict[Hashable, Computation] = field(default_factory=dict)
    from_thread: dict[Hashable, Any] = field(default_factory=dict)


class OutOfTime(BaseException):
    """Not derived from Exception, so that no `except Exception` takes it for a fault."""

    def __init__(self, computation: Computation) -> None:
        self.computation = computation


class NeedsThread(BaseException):
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work


_current: ContextVar[Slice | None] = ContextVar("current", default=None)


def computed(key: Hashable, steps: Steps[T]) -> T:
    """The result of `steps`, which may be shared. `key` must name all that it depends on."""
    current = _current.get() or Slice()
    computation = current.computations.get(key) or Computation(steps)
    current.seconds_left = computation.advance(current.seconds_left)
    # Stored only now: if a nested computation ran out of time, this one's generator is dead.
    current.computations[key] = computation
    if not computation.finished:
        raise OutOfTime(computation)
    if computation.error:
        raise computation.error
    result: T = computation.result
    return result


def in_thread(key: Hashable, work: Callable[[], T]) -> T:
    """The result of `work`, which must not use the database. `key` is as for `computed`."""
    if not (current := _current.get()):
        return work()
    if key not in current.from_thread:
        raise NeedsThread(key, work)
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
        return in_slice(Slice(INSIDE_SECONDS), transaction)
    except (OutOfTime, NeedsThread):
        return None


def in_slice(current: Slice, transaction: Callable[[], T]) -> T:
    before = _current.set(current)
    try:
        return transaction()
    finally:
        _current.reset(before)
