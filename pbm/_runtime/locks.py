"""Locks between processes that share a home. The system frees one when its holder dies."""

import fcntl
import os
from pathlib import Path
from typing import Self

DAEMON = "daemon.lock"
#: Whoever holds this one may send the outbox.
SENDING = "sending.lock"
#: Held while the daily backup or its command runs.
BACKUP = "backup.lock"
#: Whoever holds `DAEMON` listens here for other commands.
SOCKET = "daemon.socket"


class Lock:
    def __init__(self, path: Path) -> None:
        self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        os.close(self._file)

    def fileno(self) -> int:
        """A child process that inherits this holds the lock too."""
        return self._file

    def take(self, *, shared: bool = False) -> bool:
        """Hold the lock until the `with` block ends, if it is free. Never waits."""
        try:
            fcntl.flock(self._file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def is_running(folder: Path) -> bool:
    """Whether a daemon serves this home."""
    if not (folder / DAEMON).exists():
        return False
    with Lock(folder / DAEMON) as lock:
        return not lock.take(shared=True)
