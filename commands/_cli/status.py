"""`pbm status` and `pbm audit`."""

import click

from pbm._moderation import audit
from pbm._moderation.reports import Report
from pbm._moderation.status import report
from pbm._store.rows import Page
from pbm.commands._cli.output import paged, show
from pbm.commands._cli.shared import by_mail, chosen_home, json_option


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show how the server is doing.

    Exits 0 if all is well, 1 if something needs a look, and 2 if mail is not flowing.
    """
    health, facts = report(chosen_home(), try_disk=not by_mail())  # a mail has just written
    show(facts, as_json)
    click.get_current_context().exit(health)


@click.command("audit")
@paged
def audit_log(page: Page) -> list[Report]:
    """Show what moderators have done, the latest first."""
    return audit.entries(chosen_home(), page)
