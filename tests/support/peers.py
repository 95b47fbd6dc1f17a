"""What running somebody else's mail server from a temporary folder takes."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.support.waiting import eventually


def program(name):
    """Its path. Without it, or without root, a test skips; in CI it fails."""
    path = shutil.which(name, path=f"{os.environ.get('PATH', '')}:/usr/sbin:/usr/local/sbin")
    if path and os.geteuid() == 0:
        return path
    reason = f"{name} must be started as root" if path else f"{name} is not installed"
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def free_port():
    """A loopback port that the kernel will not hand out again for a minute.

    Leaving it in TIME_WAIT reserves it for a server that binds it by number, even across restarts.
    """
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        with socket.create_connection(address):
            listener.accept()[0].close()
    return address[1]


def answers(port):
    try:
        socket.create_connection(("127.0.0.1", port), 5).close()
    except OSError:
        return False
    return True


class Peer:
    """A mail server and its children. A subclass sets `folder`, `port` and `log_name`."""

    process = None

    def launch(self, *command):
        self.process = subprocess.Popen(command, start_new_session=True)
        eventually(lambda: self.process.poll() is not None or answers(self.port))
        assert self.process.poll() is None, self.log
        return self

    def stop(self):
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None

    @property
    def log(self):
        path = self.folder / self.log_name
        return path.read_text() if path.exists() else ""
