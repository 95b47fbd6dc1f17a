"""Keeping part of the relay's daily quota for the players who were here before.

Anyone may use the first half of what bulk mail has left. After that, whoever has not proved to be
an established player draws on small rations, so that a flood from outside never stops the games.
"""

from collections.abc import Iterator

from pbm._accounts import addresses, imported
from pbm._accounts.rations import Ration
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import outbox, quota
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import DAY

OPEN_SHARE = 0.5
#: For each mailbox, for all newcomers together, and again for all strangers together.
SMALL_SHARE = 0.1
NEWCOMER_DAYS = 7
_REASON = "the rest of the day's quota is kept for established players"


def open_room(home: Home) -> float:
    """How many more letters anyone may cause."""
    if not (quota.daily(home) and home.settings.limits.mails_per_hour):
        return float("inf")
    bulk = quota.relayed_bulk(home)
    used = quota.relayed(home) - bulk + outbox.count(home, Rank.NEWS)
    return (quota.daily(home) - bulk) * OPEN_SHARE - used


def is_established(home: Home, user: User) -> bool:
    """The moderator vouches for imported members, so they are from their first day."""
    known = user.joined <= _a_while_ago(home) or imported.invitation_of(home, user) is not None
    return known and bool(addresses.confirmed(home, user.id))


def rations_of(request: Request) -> Iterator[Ration]:
    """What the letters that this mail causes are counted against."""
    home, user, crowded = request.home, request.user, request.crowded
    most = max(1, int(home.settings.relay.daily_quota * SMALL_SHARE))
    if not home.settings.relay.daily_quota or (user and is_established(home, user)):
        return
    payer = user or next(iter(request.accounts()), None)
    confirmed = addresses.confirmed(home, payer.id) if payer else []
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    mailbox = (
        f"own {mailbox_of(confirmed[0])}" if user and confirmed else mailbox_of(request.sender)
    )
    # It counts all day, so that whoever used up the open share gets none of the rest.
    yield Ration(f"quota {mailbox}", most if crowded else float("inf"), DAY, _REASON)
    if not crowded or (payer and is_established(home, payer)):
        return
    if not confirmed:
        yield Ration("quota strangers", most, DAY, _REASON)
    elif addresses.anyone_confirmed(home, _a_while_ago(home)):  # a new club has only newcomers
        yield Ration("quota newcomers", most, DAY, _REASON)


def _a_while_ago(home: Home) -> float:
    return home.now() - NEWCOMER_DAYS * DAY
