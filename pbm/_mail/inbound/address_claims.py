"""A player's own change of addresses, which their owners must agree to."""

from collections.abc import Sequence

from pbm._accounts import addresses, rations
from pbm._accounts.addresses import Trust
from pbm._accounts.users import User
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, HOUR


def claim(request: Request, user: User, words: Sequence[str]) -> int:
    """Give the account these addresses, or the sender's. Returns how many have yet to agree."""
    home = request.home
    before = addresses.states(home, user.id)
    wanted = {}
    for address in addresses.tidy(home, words or [request.sender]):
        wanted[address] = before.get(address, Trust.ASKED)
        if wanted[address] is Trust.ASKED and address == request.sender:
            wanted[address] = Trust.UNCONFIRMED
    addresses.assign(home, user, wanted)
    asked = [address for address, trust in wanted.items() if trust is Trust.ASKED]
    if len(asked) == len(wanted):  # a mistyped address must not cut the player off
        kept = {address: trust for address, trust in before.items() if trust is not Trust.ASKED}
        addresses.keep_as_stopgap(home, user, kept)
    draft = notice(
        "Please confirm your address",
        f'Somebody asked this game server to send the mail of the player "{user.name}" to this '
        "address.",
        "If that was you, reply to this mail: any words will do. If not, do nothing, and you will "
        "hear no more from us.",
    )
    strangers = home.settings.limits.strangers_per_hour
    for address in asked:
        if (
            address not in before
            and rations.allow(home, f"asked {address}", 1, 30 * DAY)
            and rations.allow(home, "confirmation requests", strangers, HOUR)
        ):
            letters.send(home, address, draft, user)
    return len(asked)
