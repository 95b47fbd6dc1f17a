"""Asking a running daemon to do a command's work, which spares the command most of its imports.

A request is a line with a name and a size, and then so many bytes. The answer is an `Outcome` as
JSON. With no answer the command does the work itself, so that must be safe to do twice.
"""

import json
import socket
import sys
from pathlib import Path
from typing import NamedTuple, NoReturn

import click

from pbm._runtime.locks import SOCKET

#: A larger mail is read by its own process, which keeps the daemon's memory level.
MOST_BYTES = 1024 * 1024
SECONDS = 5


class Outcome(NamedTuple):
    exit_code: int = 0
    output: str = ""
    error: str = ""

    def print_and_exit(self) -> NoReturn:
        if self.output:
            click.echo(self.output)
        if self.error:
            click.echo(f"Error: {self.error}", err=True)
        sys.exit(self.exit_code)


def ask(folder: Path, name: str, given: bytes) -> Outcome | None:
    if len(given) > MOST_BYTES:
        return None
    try:
        with socket.socket(socket.AF_UNIX) as daemon:
            daemon.settimeout(SECONDS)
            daemon.connect(str(folder / SOCKET))
            daemon.sendall(b"%s %d\n%s" % (name.encode(), len(given), given))
            with daemon.makefile("rb") as answer:
                return Outcome(*json.load(answer))
    except (OSError, ValueError):
        return None
