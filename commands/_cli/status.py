"""`pbm status`, `pbm inbox` and `pbm audit`."""

import click

from pbm._moderation import audit, inbox
from pbm._moderation.reports import Report
from pbm._moderation.status import report
from pbm._store.rows import Page
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import TEXT, by_mail, chosen_home, json_option


@click.command()
@json_option
def status(as_json: bool) -> None:
    """Show how the server is doing.

    Exits 0 if all is well, 1 if something needs a look, and 2 if mail is not flowing.
    """
    health, facts = report(chosen_home(), try_disk=not by_mail())  # a mail has just written
    show(facts, as_json)
    click.get_current_context().exit(health)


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
