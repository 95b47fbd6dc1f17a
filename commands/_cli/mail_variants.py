"""Commands that go differently when a moderator's mail runs them."""

import click

from pbm._errors import Refusal
from pbm._moderation import audit, enrolling
from pbm._moderation.spreadsheet import Entry
from pbm.commands._cli import tournaments
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import TEXT, chosen_home, confirm, yes_option


@click.command()
@click.argument("name", metavar="USER", type=TEXT)
@click.argument("address", type=TEXT)
def add(name: str, address: str) -> None:
    """Make an account with no password, and invite its owner."""
    home = chosen_home()
    (member,) = enrolling.plan(home, [Entry(1, address, name, "", "")])
    if not member.is_new:
        raise Refusal(member.error or f"Nobody was added: {member.skipped}")
    enrolling.enrol(home, [member], invite=True)
    audit.record(home, "user add", member.userid)
    say(f"Added {member.userid}, who gets an invitation and needs no password.")


@click.command(params=list(tournaments.cancel.params), help=tournaments.cancel.help)
@yes_option
@click.pass_context
def cancel(context: click.Context, /, yes: bool, **given: object) -> None:
    fate = "can be played out" if given["keep_games"] else "end with no result"
    confirm(f"Cancel {given['name']} for good? Its games in play {fate}.", yes)
    context.invoke(tournaments.cancel, **given)


@click.command(params=list(tournaments.withdraw.params), help=tournaments.withdraw.help)
@yes_option
@click.pass_context
def withdraw(context: click.Context, /, yes: bool, **given: object) -> None:
    if given["resign"]:
        confirm(f"Take {given['player']} out of {given['name']}, and resign their games?", yes)
    context.invoke(tournaments.withdraw, **given)


VARIANTS: dict[tuple[str, ...], click.Command] = {
    ("user", "add"): add,
    ("tournament", "cancel"): cancel,
    ("tournament", "withdraw"): withdraw,
}
