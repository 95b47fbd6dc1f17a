"""A player's own change of addresses, which their owners must agree to."""

from collections.abc import Sequence

from pbm._accounts import addresses, rations
from pbm._accounts.users import User
from pbm._mail.inbound.request import Request
from pbm._mail.outbound.outbox import Draft, send
from pbm._text import DAY, HOUR, wrap


def claim(request: Request, user: User, words: Sequence[str]) -> int:
    """Give the account these addresses, or the sender's. Returns how many have yet to agree."""
    home = request.home
    before = addresses.states(home, user.id)
    wanted = {}
    for address in addresses.tidy(home, words or [request.sender]):
        wanted[address] = before.get(address, "asked")
        if wanted[address] == "asked" and address == request.sender:
            wanted[address] = "unconfirmed"
    addresses.assign(home, user, wanted)
    asked = [address for address, state in wanted.items() if state == "asked"]
    if len(asked) == len(wanted):  # a mistyped address must not cut the player off
        for address, state in before.items():
            if state != "asked":
                home.db.insert(
                    "addresses", user_id=user.id, address=address, state=state, stopgap=1
                )
    text = (
        f'Somebody asked this game server to send the mail of the player "{user.name}" to this '
        "address.\n\nIf that was you, reply to this mail: any words will do. If not, do nothing, "
        "and you will hear no more from us."
    )
    strangers = home.settings.limits.strangers_per_hour
    for address in asked:
        if (
            address not in before
            and rations.allow(home, f"asked {address}", 1, 30 * DAY)
            and rations.allow(home, "confirmation requests", strangers, HOUR)
        ):
            send(home, address, Draft("PBM Please confirm your address", wrap(text)), user)
    return len(asked)
