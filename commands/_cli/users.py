"""`pbm user`."""

import click

from pbm._moderation import users
from pbm.commands._cli.shared import open_server


@click.group()
def user() -> None:
    """Look after accounts."""


@user.command()
@click.argument("name", metavar="USER")
@click.argument("addresses", metavar="ADDRESS...", nargs=-1, required=True)
@click.password_option(help="Asked for if absent.")
def add(name: str, addresses: tuple[str, ...], password: str) -> None:
    """Make an account whose addresses need no confirming."""
    click.echo(f"Added {users.add(open_server(), name, addresses, password).name}.")
