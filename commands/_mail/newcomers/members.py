"""Answering a member who writes "hi", as one may whose account the moderator made."""

from pbm._mail.inbound.request import Request
from pbm._mail.outbound import greetings
from pbm._mail.outbound.drafts import notice
from pbm._views.blocks import Command, group
from pbm.commands._mail.newcomers import first_mail
from pbm.commands._mail.replies import plain_mail


def greet(request: Request) -> bool:
    """False if the mail is anything more than that."""
    home, user = request.home, request.owner()
    if request.token or not (user and user.is_active):
        return False
    if not first_mail.only_says_hello(home, request.mail) or plain_mail.is_thanks(request):
        return False
    request.what = "a member's greeting"
    draft = notice(
        f"Hello, {user.name}",
        f"Hello! You have an account{greetings.of_club(home, ' at {}')} already, and play as "
        f"{user.name}. Your mail held no command, so nothing was changed.",
        *greetings.own_words(home),
        group(
            "For a game against the server's own player, reply", Command("octex challenge house")
        ),
        'Replying "waiting" gets you the boards where it is your turn, and "help" says more.',
    )
    request.answer(draft)
    return True
