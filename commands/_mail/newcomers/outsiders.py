"""A closed club shows strangers nothing.

Only running a mail tells whether it holds a member's password. So it is run, and unless it does,
all is taken back. No command has to know of this, and every stranger gets the same answer.
"""

from collections.abc import Callable
from contextlib import suppress

from pbm._accounts import addresses, rations, users
from pbm._address_syntax import mailbox_of
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound import greetings
from pbm._mail.outbound.drafts import notice
from pbm._views.blocks import paragraphs
from pbm.commands._mail import grammar
from pbm.commands._mail.newcomers import asking, first_mail, welcome
from pbm.commands._mail.running import refuse


class _NoMember(Exception):
    pass


def is_outside(request: Request) -> bool:
    """Whether the club is closed, and an answer would go to no member's address."""
    home = request.home
    return home.settings.club.signup == "closed" and not any(
        users.by_id(home, owner).is_active for owner in addresses.owners(home, request.sender)
    )


def answer(request: Request, as_usual: Callable[[Request], None]) -> None:
    if welcome.takes_stop(request):
        return
    before = vars(request).copy()
    with suppress(_NoMember), request.home.db.transaction():
        as_usual(request)
        if request.user:
            return
        raise _NoMember
    vars(request).update(before, wrong_guess=request.wrong_guess)
    _turn_away(request)


def _turn_away(request: Request) -> None:
    home = request.home
    request.what, request.reason = "a stranger's mail", "the club is closed"
    text = paragraphs(
        f"{greetings.club_name(home) or 'This server'} is for members only. To join, ask whoever "
        "runs the club.",
        "If you are a member, write from your account's address. From any other, a command works "
        "only with your userid and the right password.",
    )
    if request.token or _has_command(request):
        refuse(request, text)
    elif not first_mail.why_unwelcome(home, request.mail) and rations.allow(
        home, f"members only {mailbox_of(request.sender)}", 1, asking.MONTH
    ):
        request.answer(notice("Members only", *text))
    else:
        request.outcome = Outcome.IGNORED


def _has_command(request: Request) -> bool:
    try:
        grammar.parse(request, request.mail.subject)
    except grammar.NoCommand:
        return False
    return True
