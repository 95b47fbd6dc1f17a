"""`pbm serve`: the daemon."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

import click

from pbm._daemon import run_daemon
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.inbound.receiver import Receiver
from pbm._moderation import links
from pbm._reactions import open_home
from pbm._runtime import server_log
from pbm._settings import SETTINGS, load_settings
from pbm._web_address import EVERY_NETWORK, USUAL_PLACE, link
from pbm.commands._cli import home_folder
from pbm.commands._cli.daemon_answers import answering_commands
from pbm.commands._cli.host_options import Place, read_place, web_option
from pbm.commands._cli.shared import folder_with_settings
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
@web_option(f"Serve the web board too. Default: web.listen, or else {USUAL_PLACE}.")
def serve(listen: Place | None, lmtp: bool, relay: Place | None, web: str | None) -> None:
    """Run the server until it is stopped. These options override pbm.toml.

    With --web on an empty home, it has no mail, and prints a link that sets the club up.
    """
    settings = load_settings(folder_with_settings())
    door, way_out = settings.listen, settings.relay
    if listen:
        door = replace(door, enabled=True, host=listen[0], port=listen[1])
    if lmtp:
        door = replace(door, enabled=True, lmtp=True)
    if relay:
        way_out = replace(way_out, host=relay[0], port=relay[1])
    server_log.start(logging.INFO)
    settings = replace(settings, listen=door, relay=way_out)
    if web is not None:
        place = web or settings.web.listen or USUAL_PLACE
        settings = replace(settings, web=replace(settings.web, listen=place))
    wants_mail = bool(listen or lmtp or relay)
    if wants_mail:
        settings.require_mail()
    if not (settings.has_mail or settings.web.listen):
        raise Refusal("This club has no mail, so it needs the web board. Give --web.")
    with open_home(home_folder(), settings, on_loop=True) as home:
        is_empty = links.setup_path(home) and not (home.folder / SETTINGS).exists()
        if is_empty and settings.web.listen and not wants_mail:
            home.settings = replace(settings, address="")
        site = [_web_board(home)] if settings.web.listen else []
        receiver = Receiver(home, answering)
        asyncio.run(run_daemon(receiver, [answering_commands(receiver), *site]))


@asynccontextmanager
async def _web_board(home: Home) -> AsyncIterator[None]:
    from pbm.commands._web.server import serving  # 17 MiB that mail alone does not need

    async with serving(home, without_commands, answering.answer):
        _say_what_to_do(home)
        yield


def _say_what_to_do(home: Home) -> None:
    """Not through the log, which gets passed around: the set-up link is a secret."""
    from pbm.commands._web.setup import is_private

    settings = home.settings
    if path := links.setup_path(home):
        click.echo("\nTo set up your club, open this link. It works once, so give it to nobody.\n")
        click.secho(f"    {link(settings, path)}\n", bold=True)
        if is_private(settings):
            port = settings.web.listen.rpartition(":")[2]
            click.echo(
                "Only this computer can open it. The page asks how your friends will get here.\n"
                f"If you are logged in by ssh, log in again with -L {port}:{settings.web.listen}."
            )
    elif not settings.has_mail:
        click.echo(f"\nThe club is at {link(settings)}. It has no mail: `pbm init` attaches that.")
        if is_private(settings):
            click.echo(
                f"Only this computer can open it. For your friends, edit [web] in {SETTINGS}:\n"
                f'listen = "{EVERY_NETWORK}:8080" on a home network, or `url` behind a proxy.'
            )
    else:
        return
    click.echo(f"Its data is kept in {home.folder}. Ctrl-C stops the server.\n")
