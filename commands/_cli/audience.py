"""Who reads a command's output: a terminal, a program that asks for JSON, or a moderator by mail.

It imports little, since `pbm status` needs it before it knows whether a daemon will do the work.
"""

from typing import TYPE_CHECKING, NamedTuple

import click

if TYPE_CHECKING:
    from pbm._home import Home
    from pbm._views.blocks import Block

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


class ByMail(NamedTuple):
    """What a command has in place of a terminal when a mail runs it."""

    home: "Home"
    #: The question that the moderator has answered with "yes". It names how the game stood.
    agreed: str
    printed: "list[Block]"


def by_mail() -> ByMail | None:
    return click.get_current_context().find_object(ByMail)
