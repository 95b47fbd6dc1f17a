"""`pbm serve`: the daemon."""

import asyncio
import logging
import re
from dataclasses import replace

import click

from pbm._daemon import run_daemon
from pbm._reactions import open_home
from pbm._settings import load_settings
from pbm.commands._cli import home_folder
from pbm.commands._mail import answering

Place = tuple[str, int]


def _place(context: click.Context, option: click.Parameter, text: str | None) -> Place | None:
    if text is None:
        return None
    found = re.fullmatch(r"(?:(?:\[([\w:.%]+)\]|([\w.-]*)):)?([0-9]{1,5})", text.strip(), re.ASCII)
    if not found or int(found[3]) > 65535:
        raise click.BadParameter("write HOST:PORT, such as 127.0.0.1:2525.")
    return found[1] or found[2] or "127.0.0.1", int(found[3])


@click.command()
@click.option(
    "--listen",
    metavar="HOST:PORT",
    callback=_place,
    help="Where to take mail. Default: 127.0.0.1:2525. Port 0 picks a free one.",
)
@click.option("--lmtp", is_flag=True, help="Speak LMTP instead of SMTP.")
@click.option(
    "--relay",
    metavar="HOST:PORT",
    callback=_place,
    help="The mail server that carries replies. With none, they go to a Maildir in the home.",
)
def serve(listen: Place | None, lmtp: bool, relay: Place | None) -> None:
    """Run the server until it is stopped. These options override pbm.toml."""
    settings = load_settings(home_folder())
    door, way_out = settings.listen, settings.relay
    if listen:
        door = replace(door, enabled=True, host=listen[0], port=listen[1])
    if lmtp:
        door = replace(door, enabled=True, lmtp=True)
    if relay:
        way_out = replace(way_out, host=relay[0], port=relay[1])
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("pbm").setLevel(logging.INFO)
    settings = replace(settings, listen=door, relay=way_out)
    with open_home(home_folder(), settings, on_loop=True) as home:
        asyncio.run(run_daemon(home, answering))
