"""`pbm user import`."""

from typing import BinaryIO

import click

from pbm._accounts import imported
from pbm._errors import Refusal
from pbm._home import Home
from pbm._moderation import enrolling, member_invitations, spreadsheet
from pbm._moderation.enrolling import Member
from pbm._text import counted, printable
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import chosen_home


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--invite", is_flag=True, help="Mail each an invitation, within the daily quota.")
@click.option("--dry-run", is_flag=True, help="Show the userids, and change nothing.")
def import_members(file: BinaryIO, invite: bool, dry_run: bool) -> None:
    """Make accounts from a spreadsheet's CSV.

    FILE needs a column of addresses. A column of names gives better userids, and one headed
    "Userid" sets them. If any row is bad, nothing is changed.
    """
    sheet, home = spreadsheet.read(file.read(spreadsheet.MAX_BYTES + 1)), chosen_home()
    say("\n".join(sheet.remarks))
    with home.db.transaction():
        members = enrolling.plan(home, sheet.entries)
        bad = [member for member in members if member.error]
        if not (bad or dry_run):
            enrolling.enrol(home, members, invite=invite)
    for member in bad:
        click.echo(printable(f"Line {member.entry.line}: {member.error}"), err=True)
    if bad:
        raise Refusal(f"Nothing was changed. Mend {counted(len(bad), 'row')}, and run this again.")
    say("\n".join(map(_outcome, members)))
    new = counted(sum(member.is_new for member in members), "member")
    if dry_run:
        say(f'This would add {new}. Nothing was changed. A column "Userid" sets other userids.')
    elif invite:
        say(f"Added {new}. {_invite(home)}")
    else:
        say(f"Added {new}. Nobody was mailed: to invite them, run this again with --invite.")


def _outcome(member: Member) -> str:
    shown = f"{member.userid}, at" if member.is_new else "left out"
    why = "" if member.is_new else f": {member.skipped}"
    return f"Line {member.entry.line}: {shown} {' '.join(member.addresses)}{why}"


def _invite(home: Home) -> str:
    due = len(imported.due(home))
    while member_invitations.send_due(home):
        pass
    later = len(imported.due(home))
    text = f"Invited {due - later} now."
    if later:
        text += f" The daily quota holds back {later}, whom the server invites on the next days."
    if due and not home.settings.relay.host:
        text += f" The settings in {home.folder} name no relay, so mail may get no further."
    return text
