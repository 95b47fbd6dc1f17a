"""Waiting for another thread or process."""

import time
from pathlib import Path


def eventually(check, seconds=30):
    """The first true result of `check`."""
    give_up = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return result


def state_of(pid):
    """The letter that Linux gives a process, such as T for a stopped one. "" once it is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except (FileNotFoundError, ProcessLookupError):
        return ""


def wait_until_ended(pid):
    eventually(lambda: state_of(pid) in ("", "Z"))
