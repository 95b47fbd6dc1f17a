"""Changing a password or the addresses. The account's addresses always hear of it."""

from collections.abc import Sequence
from dataclasses import replace

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._requests import address_claims
from pbm._requests.address_claims import Claimant, Claimed
from pbm._requests.caller import Caller, Proof
from pbm._text import listed


def change_password(caller: Caller, password: str) -> None:
    caller.require(Proof.PASSWORD)
    users.set_password(caller.home, caller.user, password)
    _report(caller, "Password changed", f"The password of {caller.user.name} has been changed.")


def change_addresses(caller: Caller, claimant: Claimant, words: Sequence[str]) -> Claimed:
    """Give the account these addresses, or with none, the claimant's."""
    home, user = caller.home, caller.user
    caller.require(Proof.PASSWORD, topic="address")
    if not addresses.with_trust(home, user.id):
        raise Refusal(f'{user.name} has no address yet. Add the first on the web, in "Settings".')
    before = addresses.own(home, user.id)
    claimed = address_claims.claim(claimant, user, words)
    for address in set(before) - {claimant.address, *addresses.own(home, user.id)}:
        text = f"At the player's request, mail for {user.name} no longer comes to this address."
        letters.send(home, address, notice("Address removed", text))
    _report(caller, "Address changed", where_mail_goes(home, user))
    return claimed


def where_mail_goes(home: Home, user: User) -> str:
    own = addresses.own(home, user.id)
    asked = [address for address in addresses.with_trust(home, user.id) if address not in own]
    is_pending = not set(own) & set(addresses.chosen(home, user.id))
    text = f"Mail for {user.name} {'still' if is_pending else 'now'} goes to {listed(own)}."
    if asked:
        later = "It moves to" if is_pending else "It will also go to"
        text += f" {later} {listed(asked)} once that is confirmed.{awaiting(len(asked))}"
    return text


def awaiting(asked: int) -> str:
    if not asked:
        return ""
    return (
        f" {'One address gets' if asked == 1 else f'{asked} addresses get'} nothing but a "
        'confirmation request until that is answered. Sending "change address" from there '
        "works too."
    )


def _report(caller: Caller, topic: str, text: str) -> None:
    """Even if the member's mail is off, so that a stolen password does not go unnoticed."""
    draft = replace(notice(topic, text), asked=True)
    if not caller.via:
        letters.tell(caller.home, caller.user, draft)
    elif not caller.via.tell(caller.user, draft):
        caller.via.answer(draft)
