"""`pbm user`."""

import re

import click

from pbm import _web_address
from pbm._accounts import users
from pbm._accounts.users import Status
from pbm._errors import Refusal
from pbm._moderation import accounts, erasing, exporting, links, renaming, roster
from pbm._moderation.reports import Report
from pbm._requests import applicants
from pbm._store.rows import Page
from pbm._text import counted, listed
from pbm.commands._cli.audience import json_option
from pbm.commands._cli.output import paged, say, show
from pbm.commands._cli.shared import (
    TEXT,
    Words,
    chosen_home,
    confirm,
    require_shell,
    yes_option,
)
from pbm.commands._cli.user_import import import_members

USER = Words(users.names_from)

user_argument = click.argument("name", metavar="USER", type=USER)
reason_option = click.option(
    "--reason", type=TEXT, prompt="Reason, for the players", help="Asked for if absent."
)
_addresses_argument = click.argument(
    "addresses", metavar="ADDRESS...", type=TEXT, nargs=-1, required=True
)


@click.group("user")
def group() -> None:
    """Look after accounts."""


group.add_command(import_members)


@group.command("list")
@click.argument("text", type=TEXT, default="")
@click.option("--status", type=click.Choice([each.value for each in Status], case_sensitive=False))
@click.option(
    "--only",
    type=click.Choice([each.value for each in roster.Note], case_sensitive=False),
    help="Those with this note.",
)
@paged
def list_users(page: Page, text: str, status: str | None, only: str | None) -> list[Report]:
    """List accounts, or those with TEXT in a userid, a real name or an address."""
    wanted = Status(status) if status else None, roster.Note(only) if only else None
    return [row.report() for row in roster.rows(chosen_home(), page, text, *wanted)]


@group.command("show")
@user_argument
@json_option
def show_user(name: str, as_json: bool) -> None:
    """Show an account, with its addresses and its ratings."""
    show(accounts.details(chosen_home(), name), as_json)


@group.command()
@click.argument("name", metavar="USER", type=TEXT)
@_addresses_argument
@click.password_option(help="Asked for if absent.")
def add(name: str, addresses: tuple[str, ...], password: str) -> None:
    """Make an account whose addresses need no confirming."""
    say(f"Added {accounts.add(chosen_home(), name, addresses, password).name}.")


@group.command()
@click.argument("name", metavar="OLD", type=USER)
@click.argument("new", type=TEXT)
def rename(name: str, new: str) -> None:
    """Give a member another userid, in their games and tournaments too."""
    user = renaming.rename(chosen_home(), name, new)
    say(f"{name} is now {user.name}. The old userid still works, and nobody else can have it.")


@group.command("real-name")
@user_argument
@click.argument("words", metavar="[NAME]...", type=TEXT, nargs=-1)
def real_name(name: str, words: tuple[str, ...]) -> None:
    """Note who a member is, for the moderators only. With no NAME, remove it."""
    user = accounts.set_real_name(chosen_home(), name, " ".join(words))
    say(f"{user.name} is {user.real_name}." if user.real_name else f"{user.name} has no real name.")


@group.command()
@user_argument
def approve(name: str) -> None:
    """Let an applicant in."""
    say(f"{applicants.approve(chosen_home(), name).name} is a member now, and has been told.")


@group.command()
@user_argument
@click.option("--reason", type=TEXT, default="", help="For the applicant.")
def reject(name: str, reason: str) -> None:
    """Turn an applicant down, and erase their address. They may apply again."""
    say(f"Turned {applicants.turn_down(chosen_home(), name, reason).name} down.")


@group.command("password")
@user_argument
@click.option("--password", help="Asked for if absent.")
@click.option("--mail", is_flag=True, help="Mail a one-use code, and let the player choose.")
@click.option("--link", is_flag=True, help="Print a one-use link, and let the player choose.")
def reset_password(name: str, password: str | None, mail: bool, link: bool) -> None:
    """Reset a password."""
    home = chosen_home()
    name = accounts.person(home, name).name
    if mail + link + (password is not None) > 1:
        raise Refusal("Give only one of --password, --mail and --link.")
    if link:
        require_shell("whoever has the link can take the account")
        say(_web_address.link(home.settings, links.password_path(home, name, None)))
        say(f"Give it to {name} alone. It works once, within {links.PASSWORD_DAYS} days.")
        return
    if mail:
        home.settings.require_mail()
        accounts.mail_reset_code(home, name)
        say(f"Mailed a code to {name}. The old password works until it is used.")
        return
    if password is None:
        require_shell("it asks for a password")
        password = click.prompt("Password", hide_input=True, confirmation_prompt=True)
    accounts.set_password(home, name, password)
    say(f"{name} has a new password. It has not been mailed: pass it on yourself.")


@group.command()
@user_argument
@_addresses_argument
@yes_option
def address(name: str, addresses: tuple[str, ...], yes: bool) -> None:
    """Replace a player's addresses, and resend the boards that wait."""
    home = chosen_home()
    name = accounts.person(home, name).name
    confirm(f"Send all the mail of {name} to {listed(addresses)} only?", yes)
    say(f"The mail of {name} goes to {listed(accounts.set_addresses(home, name, addresses))}.")


@group.command()
@user_argument
@reason_option
@click.option("--all", "whole", is_flag=True, help="Ban the other accounts at its mailbox too.")
@yes_option
def ban(name: str, reason: str, whole: bool, yes: bool) -> None:
    """Close an account, resign its games, and stop its mailbox from signing up again."""
    home = chosen_home()
    user = accounts.person(home, name)
    others = accounts.sharing_a_mailbox(home, user)
    names = [user.name, *(others if whole else [])]
    confirm(f"Ban {listed(names)}, and resign all their games?", yes)
    with home.db.transaction():
        for each in names:
            accounts.ban(home, each, reason)
    say(f"Banned {listed(names)}.")
    if others and not whole:
        say(f"Still open at the same mailbox: {listed(others)}. Each needs a ban of its own.")


@group.command()
@user_argument
def unban(name: str) -> None:
    """Open a banned account again."""
    if accounts.unban(chosen_home(), name).is_active:
        say(f'{name} may play again. "pbm game undo GAME BOARD 0" reopens a resigned game.')
    else:
        say(f"The account {name} stays erased, but its mailbox may sign up again.")


@group.command()
@user_argument
@click.argument("days", type=TEXT, metavar="DAYS|off")
def vacation(name: str, days: str) -> None:
    """Stop a player's clocks, at no cost to their allowance."""
    if not re.fullmatch("off|[0-9]{1,3}", days.lower()):
        raise Refusal('Give a whole number of days up to 999, or "off".')
    say(accounts.grant_vacation(chosen_home(), name, int(days) if days.isdigit() else 0))


@group.command()
@user_argument
@click.option(
    "--address", "former", type=TEXT, multiple=True, help="Another of their addresses to erase."
)
@yes_option
def erase(name: str, former: tuple[str, ...], yes: bool) -> None:
    """Close an account for good, and erase its personal data."""
    require_shell("it rewrites files")
    home = chosen_home()
    name = accounts.person(home, name).name
    confirm(f"Resign the games of {name}, and erase their addresses and comments for good?", yes)
    if not erasing.erase(home, name, former):
        raise Refusal(
            f"Erased {name}, but the database's old pages cannot be wiped while another process "
            "reads them or the disk is nearly full. The server keeps trying."
        )
    say(f"Erased {name}. Earlier backups, exports and site pages are unchanged.")
    if keep := home.settings.backup.keep:
        say(f"The daily backups will have been replaced in {counted(keep, 'day')}.")


@group.command()
@user_argument
def export(name: str) -> None:
    """Print all that is kept about a person, as JSON.

    It holds their notes and queued moves, so give it to nobody else.
    """
    require_shell("it shows a player's secrets")
    show(exporting.export(chosen_home(), name), as_json=True)
