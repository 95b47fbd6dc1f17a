"""Tuning the garbage collector."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


@contextmanager
def importing() -> Iterator[None]:
    """What an import makes is never garbage, so the collector need not look at it, now or later."""
    before = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > before:
            gc.freeze()
        gc.enable()


def collect_seldom() -> None:
    """To be called once all is imported, which the collector then need not look at again.

    A move or a letter makes thousands of short-lived objects and hardly a cycle.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
