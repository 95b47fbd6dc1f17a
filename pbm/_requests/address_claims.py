"""A player's own change of addresses, which their owners must agree to."""

from collections.abc import Sequence
from typing import NamedTuple

from pbm._accounts import addresses, limits
from pbm._accounts.addresses import Trust
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import confirmations
from pbm._mail.outbound.asker import Asker
from pbm._text import DAY, counted


class Claimant(NamedTuple):
    """Whoever asks from an address, with an account or without one."""

    home: Home
    address: str
    #: They have now shown, and nobody did before, that they read the mail there.
    first_proof: bool = False
    on_web: bool = False

    @classmethod
    def by_mail(cls, asker: Asker) -> "Claimant":
        first = asker.confirmed or not addresses.is_confirmed(asker.home, asker.sender)
        return cls(asker.home, asker.sender, bool(first and asker.token and asker.token.sealed))


class Claimed(NamedTuple):
    #: How many addresses have yet to agree.
    asked: int
    #: Those of them to which the question cannot be sent just now.
    unsent: list[str]


def require_signup(home: Home) -> None:
    if (club := home.settings.club).signup == "closed":
        raise Refusal(f"This club is closed: only its moderator adds members. {club.how_to_join}")


def require_room_for_account(claimant: Claimant, words: Sequence[str]) -> None:
    """Refuse now what `claim` would refuse a new account, before its password's costly hash."""
    home, sender, first_proof, _ = claimant
    require_signup(home)
    _refuse_if_banned(claimant, 0)
    # Accounts cannot be counted for this: they get closed, or move.
    if limits.SIGNUPS.is_spent(home, mailbox_of(sender), extra=first_proof):
        most, days = counted(limits.SIGNUPS.most(home), "account"), limits.SIGNUPS.period / DAY
        raise _no_room(claimant, f"may make {most} in {days:.0f} days")
    if sender in addresses.tidy(home, words or [sender]):
        _require_room(claimant, 0)


def _refuse_if_banned(claimant: Claimant, user_id: int) -> None:
    if addresses.is_banned(claimant.home, claimant.address, user_id):
        raise Refusal("The moderator has banned this mailbox, so it can have no other account.")


def _require_room(claimant: Claimant, user_id: int) -> None:
    """Forged sign-ups can fill a mailbox's limit, so its owner's first reply allows one more."""
    if not addresses.has_room_for(claimant.home, claimant.address, user_id, claimant.first_proof):
        most = claimant.home.settings.limits.accounts_per_address
        raise _no_room(claimant, f"may have {counted(most, 'account')}, and yours has")


def _no_room(claimant: Claimant, limit: str) -> Refusal:
    advice = 'For a lost password, send "reset" and your userid.'
    if claimant.on_web:
        advice = 'To use an account that you have, choose "Sign in".'
    elif not (claimant.first_proof or addresses.is_confirmed(claimant.home, claimant.address)):
        advice += " If somebody else made them, reply to this mail with your command."
    return Refusal(f"One mailbox {limit}. {advice} The moderator can add more players.")


def claim(claimant: Claimant, user: User, words: Sequence[str]) -> Claimed:
    """Give the account these addresses, or the claimant's."""
    home, sender = claimant.home, claimant.address
    before = addresses.with_trust(home, user.id)
    if not before and sender:
        require_room_for_account(claimant, words)
        limits.SIGNUPS.add(home, mailbox_of(sender))
    wanted = {}
    for address in addresses.tidy(home, words or [sender]):
        wanted[address] = before.get(address, Trust.ASKED)
        if wanted[address] is Trust.ASKED and address == sender:
            _refuse_if_banned(claimant, user.id)
            _require_room(claimant, user.id)
            wanted[address] = Trust.UNCONFIRMED
    addresses.assign(home, user, wanted)
    asked = [address for address, trust in wanted.items() if trust is Trust.ASKED]
    if len(asked) == len(wanted):  # a mistyped address must not cut the player off
        kept = {address: trust for address, trust in before.items() if trust is not Trust.ASKED}
        addresses.keep_as_stopgap(home, user, kept)
    # Whoever names a banned mailbox is not told that it is one.
    reachable = [address for address in asked if not addresses.is_banned(home, address, user.id)]
    return Claimed(len(asked), [a for a in reachable if not confirmations.ask(home, a, user)])
