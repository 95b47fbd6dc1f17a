"""What the `pbm` commands have in common."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from pbm._server import Server
from pbm.commands._cli import home

Item = TypeVar("Item")


def open_server() -> Server:
    """The server in the chosen home. It is closed when the command ends."""
    return click.get_current_context().with_resource(Server(home()))


def progress(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """The items, with a bar on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console  # slow to load, and most runs draw nothing
    from rich.markup import escape
    from rich.progress import Progress

    # Standard output may be a file of records, so rich must leave it alone.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, description=escape(label))
