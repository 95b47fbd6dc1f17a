"""What is done by the clock: each minute in the daemon, or by `pbm tick`."""

import asyncio
from functools import partial

from pbm._accounts import addresses
from pbm._home import Home
from pbm._mail import expiry, flow
from pbm._mail.inbound.parked import all_parked
from pbm._mail.outbound import broadcasts, crowds, digests, tournament_mail
from pbm._matches import game_time, ratings, timeouts
from pbm._moderation import alerts, closing, member_invitations
from pbm._moderation.mail import clear_settled
from pbm._runtime.pacing import Pacer
from pbm._runtime.patience import patiently
from pbm.boards._registry import games

#: Between two transactions, as mail comes first.
_PAUSE_SECONDS = 0.01


async def do_chores(home: Home) -> None:
    while await Pacer().run(partial(tick, home)):
        await asyncio.sleep(_PAUSE_SECONDS)
    for game in games():
        rebuild = ratings.Rebuild(home, game)
        while await patiently(rebuild.step):
            await asyncio.sleep(_PAUSE_SECONDS)
    await patiently(partial(flow.probe, home))
    if game_time.is_settled(home):
        await patiently(partial(expiry.sweep, home))


def tick(home: Home) -> bool:
    """Run the clocks, and do what mails have left for later. True if there is more to do now."""
    clear_settled(home)
    unheard = {user for mail in all_parked(home) for user in addresses.owners(home, mail.sender)}
    return (
        closing.carry_on(home)
        or timeouts.tick(home, flow.open_at(home), unheard)
        or digests.send_due(home)
        or tournament_mail.tick(home)
        or broadcasts.carry_on(home)
        or crowds.carry_on(home)
        or member_invitations.send_due(home)
        or alerts.send_due(home)
    )
