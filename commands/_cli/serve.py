"""`pbm serve`: the daemon."""

import asyncio
import logging
from dataclasses import replace

import click

from pbm._daemon import run_daemon
from pbm._errors import without_message
from pbm._reactions import open_home
from pbm._settings import load_settings
from pbm.commands._cli import home_folder
from pbm.commands._cli.host_options import Place, read_place, web_option
from pbm.commands._mail import answering
from pbm.commands._mail.comments import without_commands


@click.command()
@click.option(
    "--listen",
    metavar="HOST:PORT",
    callback=read_place,
    help="Where to take mail. Default: 127.0.0.1:2525. Port 0 picks a free one.",
)
@click.option("--lmtp", is_flag=True, help="Speak LMTP instead of SMTP.")
@click.option(
    "--relay",
    metavar="HOST:PORT",
    callback=read_place,
    help="The mail server that carries replies. With none, they go to a Maildir in the home.",
)
@web_option("Serve the web board too. Default: 127.0.0.1:8080.")
def serve(listen: Place | None, lmtp: bool, relay: Place | None, web: str | None) -> None:
    """Run the server until it is stopped. These options override pbm.toml."""
    settings = load_settings(home_folder())
    door, way_out = settings.listen, settings.relay
    if listen:
        door = replace(door, enabled=True, host=listen[0], port=listen[1])
    if lmtp:
        door = replace(door, enabled=True, lmtp=True)
    if relay:
        way_out = replace(way_out, host=relay[0], port=relay[1])
    handler = logging.StreamHandler()
    handler.addFilter(without_message)
    logging.basicConfig(
        format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S", handlers=[handler]
    )
    logging.getLogger("pbm").setLevel(logging.INFO)
    settings = replace(settings, listen=door, relay=way_out)
    settings = replace(settings, web=replace(settings.web, listen=web or settings.web.listen))
    with open_home(home_folder(), settings, on_loop=True) as home:
        site = None
        if settings.web.listen:
            from pbm.commands._web.server import serving  # 17 MiB that mail alone does not need

            site = serving(home, without_commands)
        asyncio.run(run_daemon(home, answering, site))
