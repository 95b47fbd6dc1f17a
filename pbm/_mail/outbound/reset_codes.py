"""The mailed code that stands for a password, once."""

import secrets
from dataclasses import replace

from pbm._accounts import addresses
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import letters
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY
from pbm._views.blocks import Block, Command, buttons, group

RESET_DAYS = 2
#: Stands for the reader's choice in the mail with a code.
NEW_PASSWORD = "NEWPASSWORD"


def send(home: Home, user: User, *, vouched: bool = False, address: str = "") -> None:
    """A new code voids the last. Anyone can ask, so only the `vouched` get one more than daily.

    `address` is one that the member wants to move to.
    """
    if not (confirmed := addresses.confirmed(home, user.id)):
        raise Refusal(
            f"{user.name} has no confirmed address. If this address is that account's, reply to "
            "this mail to confirm it, and ask again. Otherwise the moderator can help."
        )
    if not vouched and _time_left(home, user) > (RESET_DAYS - 1) * DAY:
        raise Refusal(
            f"A code was mailed to {user.name} within the past day, and still works. For a new "
            f'one, reply "reset" to any mail that {user.name} has had from us.'
        )
    code = secrets.token_hex(8)
    user.reset_mark, user.reset_until = home.sign(code), home.now() + RESET_DAYS * DAY
    user.save(home.db)
    on_the_web = " It also signs you in on the web board." * bool(home.settings.web.listen)
    draft = notice(
        "Code for your new address" if address else "Password reset",
        f"Here is a code that works once, within {RESET_DAYS} days. Use it in a reply to this "
        f"mail, or in a Subject.{on_the_web}",
        *_way_to_move(user, code, address),
        group(
            f"To choose a password, put yours in place of {NEW_PASSWORD}:",
            Command(f"change password {user.name} {code} {NEW_PASSWORD}"),
        ),
        group(
            "To move to another address, send this from there:",
            Command(f"change address {user.name} {code}"),
        ),
        group("To close your account for good:", Command(f"signoff {user.name} {code}")),
        "If you did not ask for this, do nothing. Nothing has changed.",
    )
    draft = replace(draft, secret=True, asked=True)
    sent = [letters.send(home, address, draft, user) for address in confirmed]
    if not any(sent):
        raise Refusal(
            f"Mail to {user.name} has bounced, so no code was sent. A reply from the account's "
            "address to any mail of ours starts it again. Otherwise the moderator can help."
        )


def _way_to_move(user: User, code: str, address: str) -> list[Block]:
    if not address:
        return []
    command = f"change address {user.name} {code} {address}"
    lead = f"To have your mail sent to {address}, reply with this line:"
    return [group(lead, Command(command), buttons(("Use the new address", command)))]


def take(home: Home, user: User, typed: str) -> bool:
    """Whether it is the user's code. If so, it is used up."""
    mark = home.sign(typed.lower())
    if not (_time_left(home, user) and secrets.compare_digest(mark, user.reset_mark or b"")):
        return False
    user.reset_mark = user.reset_until = None
    user.save(home.db)
    return True


def _time_left(home: Home, user: User) -> float:
    """For the reset code. One with too much was made while the system's clock was ahead."""
    left = (user.reset_until or 0) - home.now()
    return left if 0 < left < (RESET_DAYS + 1) * DAY else 0
