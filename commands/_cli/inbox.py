"""`pbm inbox` and `pbm audit`."""

import click

from pbm._moderation import audit, inbox
from pbm._moderation.reports import Report
from pbm._store.rows import Page
from pbm.commands._cli.audience import json_option
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import TEXT, chosen_home


@click.command("inbox")
@click.option("--close", "key", type=TEXT, metavar="KEY", help="Delete one that is dealt with.")
@json_option
def show_inbox(key: str | None, as_json: bool) -> None:
    """Show members' messages and reports that wait."""
    home = chosen_home()
    if key:
        inbox.close(home, None, key)
        say("That is off the list.")
    else:
        show({"waiting": [each.report() for each in inbox.waiting_for(home, None)]}, as_json)


@click.command("audit")
@paged
def audit_log(page: Page) -> list[Report]:
    """Show what moderators have done, the latest first."""
    return audit.entries(chosen_home(), page)
