"""What the `pbm` commands have in common."""

import click

from pbm._server import Server
from pbm.commands._cli import home


def open_server() -> Server:
    """The server in the chosen home. It is closed when the command ends."""
    return click.get_current_context().with_resource(Server(home()))
