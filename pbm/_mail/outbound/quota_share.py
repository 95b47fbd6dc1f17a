"""Keeping part of the relay's daily quota for the players who were here before.

Anyone may use the first half of what bulk mail has left. After that, whoever has not proved to be
an established player draws on small shares, so that a flood from outside never stops the games.
"""

from pbm._accounts import addresses, imported
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._home import Home
from pbm._mail.outbound import outbox, quota
from pbm._mail.outbound.outbox_order import Rank
from pbm._text import DAY

OPEN_SHARE = 0.5
NEWCOMER_DAYS = 7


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


def payers(
    home: Home, user: User | None, address: str, *, vouched: bool, crowded: bool
) -> list[str]:
    """Whose `limits.QUOTA_SHARE` pays for the letters that somebody at this address causes.

    It counts all day, so that whoever used up the open share gets none of the rest. But it stops
    nobody until the day is `crowded`, with no open room left.
    """
    if user and vouched and addresses.is_web_only(home, user.id):
        return []  # the moderator's link let them in, and their clocks run whatever the quota
    established = bool(user and home.settings.relay.daily_quota and is_established(home, user))
    if not home.settings.relay.daily_quota or (vouched and established):
        return []
    confirmed = addresses.confirmed(home, user.id) if user else []
    # Anyone can forge a From, so what a password or a token vouched for is counted apart.
    own = f"own {mailbox_of(confirmed[0])}" if vouched and confirmed else mailbox_of(address)
    if not crowded or established:
        return [own]
    if not confirmed:
        return [own, "strangers"]
    # A new club has only newcomers.
    return [own, "newcomers"] if addresses.anyone_confirmed(home, _a_while_ago(home)) else [own]


def _a_while_ago(home: Home) -> float:
    return home.now() - NEWCOMER_DAYS * DAY
