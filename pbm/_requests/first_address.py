"""Giving an address to a member who joined with none. Until it is proved, nothing is stored."""

from pbm._accounts import addresses, join_codes
from pbm._accounts.addresses import Trust
from pbm._errors import Refusal
from pbm._mail.outbound import bounces, greetings
from pbm._moderation.notices import notify, send_waiting_boards
from pbm._requests import imported_accounts, joining
from pbm._requests.caller import Caller, Proof


def _require_none(caller: Caller) -> None:
    if addresses.with_trust(caller.home, caller.user.id):
        raise Refusal("You have an address already. You can change it in your settings.")


def mail_code(caller: Caller, address: str) -> None:
    caller.require(Proof.SESSION)
    _require_none(caller)
    home, user = caller.home, caller.user
    purpose = f"To get the mail of {user.name}{greetings.of_club(home, ' from {}')} here"
    code = join_codes.code_for(home, address, user.id)
    joining.send_code(home, address, "Code for your address", purpose, code)


def add(caller: Caller, address: str, code: str) -> None:
    """The boards that wait are mailed at once, so that a reply can play on."""
    caller.require(Proof.PASSWORD)
    _require_none(caller)
    home, user = caller.home, caller.user
    if not join_codes.is_right(home, address, code, user.id):
        raise Refusal(join_codes.WRONG)
    if addresses.is_banned(home, address, user.id) or not addresses.has_room_for(home, address):
        raise Refusal("That mailbox can have no more accounts. Use another, or ask the moderator.")
    addresses.assign(home, user, {address: Trust.CONFIRMED})
    bounces.forgive(home, address)
    text = (
        f"Mail for {user.name} now comes to this address. When it is your turn you get the board, "
        "and you can move by replying or on the web."
    )
    notify(home, user, "Address added", text)
    send_waiting_boards(home, user)
    imported_accounts.after_proof(home, user, "web")
