"""Options that name a HOST:PORT."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from pbm._settings import host_and_port

Place = tuple[str, int]
_Command = TypeVar("_Command", bound=Callable[..., Any])


def read_place(context: click.Context, option: click.Parameter, text: str | None) -> Place | None:
    if text is None:
        return None
    if not (place := host_and_port(text)):
        raise click.BadParameter("write HOST:PORT, such as 127.0.0.1:2525.")
    return place


def web_option(help: str, default: str = "") -> Callable[[_Command], _Command]:
    """`--web`, whose place may be left out. It is then `default`."""

    def checked(context: click.Context, option: click.Parameter, text: str | None) -> str | None:
        return text if text == default or read_place(context, option, text) else None

    return click.option(
        "--web",
        metavar="[HOST:PORT]",
        is_flag=False,
        flag_value=default,
        callback=checked,
        help=help,
    )
