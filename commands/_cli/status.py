"""`pbm status`. Monitors run it often, so it imports little unless it must do the work."""

import click

from pbm._runtime import garbage
from pbm.commands._cli import daemon_socket, home_folder
from pbm.commands._cli.audience import by_mail, json_option


@click.command()
@json_option
@click.pass_context
def status(context: click.Context, as_json: bool) -> None:
    """Show how the server is doing.

    Exits 0 if all is well, 1 if something needs a look, and 2 if mail is not flowing.
    """
    form = b"json" if as_json else b""
    if not by_mail() and (outcome := daemon_socket.ask(home_folder(), "status", form)):
        outcome.print_and_exit()
    with garbage.importing():
        from pbm._moderation.status import report
        from pbm.commands._cli.output import show
        from pbm.commands._cli.shared import chosen_home

    health, facts = report(chosen_home(), try_disk=not by_mail())  # a mail has just written
    show(facts, as_json)
    context.exit(health)
