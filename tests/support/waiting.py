"""Waiting for another thread or process."""

import time


def eventually(check, seconds=30):
    """The first true result of `check`."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result
