"""Tuning the garbage collector of a process that runs for long."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def collect_seldom() -> None:
    """To be called once all is imported, which the collector then need not look at again.

    A move or a letter makes thousands of short-lived objects and hardly a cycle.
    """
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
