"""Telling a member that their mail failed the checks of `mail.trusted_server`.

Forwarding or a wrong SPF record makes real mail fail too, and silence would mean a move played.
"""

from contextlib import suppress
from dataclasses import replace

from pbm._accounts import addresses, limits, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import letters, reset_codes
from pbm._mail.outbound.drafts import notice
from pbm._views.blocks import Command, group


def tell_member(request: Request) -> bool:
    """Whether they were told. Only a reply to a letter that went to its own From address counts."""
    home, address, token = request.home, request.mail.sender, request.token
    if request.user or request.answers or not (token and token.sealed):
        return False
    if address not in addresses.own(home, token.user_id):
        return False
    user = users.by_id(home, token.user_id)
    if not (user.is_active and limits.FAILED_CHECK_NOTICES.take(home, user.id)):
        return False
    if not user.password_hash:
        with suppress(Refusal):  # a code was sent already, or could not be delivered
            reset_codes.send(home, user)
    draft = notice(
        "Error",
        "Our mail server could not confirm that a reply in your name came from you. It changed "
        "nothing, and no move was played. If you did not send it, you need do nothing.",
        f"That can happen when mail is forwarded. Write straight to {home.settings.address}, from "
        "your provider's own app or site.",
        group(
            "A new mail with your password works from anywhere. To move, its Subject is",
            Command(f"GAME move BOARD {user.name} PASSWORD MOVE"),
        ),
        None if user.password_hash else "Another mail from us has a code for choosing a password.",
    )
    letters.send(home, address, replace(draft, asked=True), user, request.mail.message_id)
    return True
