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
@click.option("--dry-run", is_flag=True, help="Show the names and userids, and change nothing.")
@click.option("--encoding", default="", help="Of a CSV that is misread, such as windows-1250.")
def import_members(file: BinaryIO, invite: bool, dry_run: bool, encoding: str) -> None:
    """Make accounts from a spreadsheet or an address book.

    FILE is a CSV, .xlsx, .xls or .ods file with a column of addresses. A column of names gives
    real names and better userids, and one headed "Userid" sets them. If a userid cannot be had,
    nothing is changed.
    """
    data, home = file.read(spreadsheet.MAX_BYTES + 1), chosen_home()
    if invite:
        home.settings.require_mail()
    sheet = spreadsheet.read(data, str(getattr(file, "name", "")), encoding)
    say("\n".join(sheet.remarks))
    result = enrolling.run(home, sheet, dry_run=dry_run, invite=invite)
    say(
        "\n".join(
            _outcome(member)
            for member in result.members
            if dry_run or not result.bad
            if not member.error
        )
    )
    for member in (bad := result.bad):
        click.echo(printable(f"Line {member.entry.line}: {member.error}"), err=True)
    if bad:
        raise Refusal(f"Nothing was changed. Mend {counted(len(bad), 'row')}, and run this again.")
    new = counted(len(result.new), "member")
    if dry_run:
        say(f'This would add {new}. Nothing was changed. A column "Userid" sets other userids.')
    elif invite:
        say(f"Added {new}. {_invite(home)}")
    else:
        say(f"Added {new}. Nobody was mailed: to invite them, run this again with --invite.")


def _outcome(member: Member) -> str:
    line, at = f"Line {member.entry.line}:", " ".join(member.addresses)
    if not member.is_new:
        advice = " Give the row a Userid: that one, or a new one." * bool(member.likely)
        return f"{line} left out {at or member.real_name}".rstrip() + f": {member.skipped}{advice}"
    name = f" ({member.real_name})" if member.real_name else ""
    spare = f", and not at {' '.join(member.entry.spare)}" if member.entry.spare else ""
    return f"{line} {member.userid}{name}, at {at}{spare}"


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
