"""`pbm status` and `pbm audit`."""

import click

from pbm._matches.queries import Page
from pbm._moderation import audit
from pbm._moderation.reports import Facts
from pbm._moderation.status import HEALTH, report
from pbm.commands._cli.output import paged, show
from pbm.commands._cli.shared import json_option, open_home


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show how the server is doing.

    Exits 0 if all is well, 1 if something needs a look, and 2 if mail is not flowing.
    """
    facts = report(open_home())
    show(facts, as_json)
    click.get_current_context().exit(HEALTH.index(str(facts["health"])))


@click.command("audit")
@paged
def audit_log(page: Page) -> list[Facts]:
    """Show what moderators have done, the latest first."""
    return audit.entries(open_home(), page)
