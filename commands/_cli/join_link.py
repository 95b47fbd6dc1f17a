"""`pbm join-link`."""

import click

from pbm import _web_address
from pbm._errors import Refusal
from pbm._moderation import links
from pbm.commands._cli.output import say
from pbm.commands._cli.shared import chosen_home


@click.command("join-link")
@click.option("--new", is_flag=True, help="Make a new link. Any earlier one stops working.")
@click.option("--withdraw", is_flag=True, help="End the link. Those who have joined stay.")
def join_link(new: bool, withdraw: bool) -> None:
    """Show the link with which anyone can join on the web, with a name and a password."""
    home = chosen_home()
    if new and withdraw:
        raise Refusal("Give either --new or --withdraw.")
    if withdraw:
        links.withdraw_join(home)
        say("The join link no longer works.")
    elif path := links.renew_join(home) if new else links.join_path(home):
        say(_web_address.link(home.settings, path))
    else:
        raise Refusal('The club has no join link. "pbm join-link --new" makes one.')
