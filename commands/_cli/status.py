"""`pbm status` and `pbm audit`."""

import click

from pbm._moderation import audit
from pbm._moderation.facts import Facts
from pbm._moderation.status import HEALTH, report
from pbm._play.listing import Page
from pbm.commands._cli.shared import json_option, open_server
from pbm.commands._cli.showing import paged, show


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show how the server is doing.

    Exits 0 if all is well, 1 if something needs a look, and 2 if mail is not flowing.
    """
    facts = report(open_server())
    show(facts, as_json)
    click.get_current_context().exit(HEALTH.index(str(facts["health"])))


@click.command("audit")
@paged
def audit_log(page: Page) -> list[Facts]:
    """Show what moderators have done, the latest first."""
    return audit.entries(open_server(), page)
