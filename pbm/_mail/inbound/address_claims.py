"""A player's own change of addresses, which their owners must agree to."""

from collections.abc import Sequence

from pbm._accounts import addresses, rations
from pbm._accounts.addresses import Trust
from pbm._accounts.users import User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import confirmations
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, counted, listed

SIGNUP_DAYS = 30


def require_room_for_account(request: Request, words: Sequence[str]) -> None:
    """Refuse now what `claim` would refuse a new account, before its password's costly hash."""
    home, most = request.home, request.home.settings.limits.accounts_per_address
    if home.settings.club.signup == "closed":
        raise Refusal("This club is closed: only its moderator adds members.")
    _refuse_if_banned(request, 0)
    if most and rations.is_spent(home, _signups(request), most + _extra_room(request)):
        raise _no_room(request, f"may make {counted(most, 'account')} in {SIGNUP_DAYS} days")
    if request.sender in addresses.tidy(home, words or [request.sender]):
        _require_room(request, 0)


def _refuse_if_banned(request: Request, user_id: int) -> None:
    if addresses.is_banned(request.home, request.sender, user_id):
        raise Refusal("The moderator has banned this mailbox, so it can have no other account.")


def _signups(request: Request) -> str:
    """The key of a count of sign-ups. Accounts cannot be counted: they get closed, or move."""
    return f"signups {mailbox_of(request.sender)}"


def _require_room(request: Request, user_id: int) -> None:
    if not addresses.has_room_for(request.home, request.sender, user_id, _extra_room(request)):
        most = request.home.settings.limits.accounts_per_address
        raise _no_room(request, f"may have {counted(most, 'account')}, and yours has")


def _extra_room(request: Request) -> int:
    """1 or 0. Forged mails can use up a mailbox's accounts, so its first reply may add one."""
    first = request.confirmed or not addresses.is_confirmed(request.home, request.sender)
    return int(first and request.token is not None and request.token.sealed)


def _no_room(request: Request, limit: str) -> Refusal:
    advice = 'For a lost password, send "reset" and your userid.'
    if not (_extra_room(request) or addresses.is_confirmed(request.home, request.sender)):
        advice += " If somebody else made them, reply to this mail with your command."
    return Refusal(f"One mailbox {limit}. {advice} The moderator can add more players.")


def claim(request: Request, user: User, words: Sequence[str]) -> int:
    """Give the account these addresses, or the sender's. Returns how many have yet to agree."""
    home = request.home
    before = addresses.states(home, user.id)
    if not before:
        require_room_for_account(request, words)
        rations.add(home, _signups(request), SIGNUP_DAYS * DAY)
    wanted = {}
    for address in addresses.tidy(home, words or [request.sender]):
        wanted[address] = before.get(address, Trust.ASKED)
        if wanted[address] is Trust.ASKED and address == request.sender:
            _refuse_if_banned(request, user.id)
            _require_room(request, user.id)
            wanted[address] = Trust.UNCONFIRMED
    addresses.assign(home, user, wanted)
    asked = [address for address, trust in wanted.items() if trust is Trust.ASKED]
    if len(asked) == len(wanted):  # a mistyped address must not cut the player off
        kept = {address: trust for address, trust in before.items() if trust is not Trust.ASKED}
        addresses.keep_as_stopgap(home, user, kept)
    # Whoever names a banned mailbox is not told that it is one.
    reachable = [address for address in asked if not addresses.is_banned(home, address, user.id)]
    if unsent := [address for address in reachable if not confirmations.ask(home, address, user)]:
        text = (
            f"The request to confirm {listed(unsent)} cannot be sent just now. Send "
            '"change address" again later, or send it from there, which needs no request.'
        )
        request.answer(notice("Confirmation request not sent", text))
    return len(asked)
