"""Mail that is turned away whole, unless it holds a member's password. See `members_only.py`."""

from collections.abc import Callable

from pbm._accounts import limits, users
from pbm._address_syntax import mailbox_of
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._views.blocks import paragraphs
from pbm.commands._mail import grammar, members_only
from pbm.commands._mail.newcomers import first_mail
from pbm.commands._mail.running import refuse


def is_outside(request: Request) -> bool:
    """In a closed club, any outsider's mail. In a private one, a reply to a member's letter."""
    home, token = request.home, request.token
    if home.settings.club.signup == "closed":
        return not members_only.is_from_member(request)
    if not (token and (token.user_id or token.match_id)) or members_only.may_look(request):
        return False
    return not (token.user_id and users.by_id(home, token.user_id).is_applicant)


def answer(request: Request, as_usual: Callable[[], None]) -> None:
    if not members_only.proves_account(request, as_usual):
        _turn_away(request)


def _turn_away(request: Request) -> None:
    home = request.home
    request.what, request.reason = "a stranger's mail", "the club is for members only"
    text = paragraphs(*members_only.explanation(request))
    if request.token or _has_command(request):
        refuse(request, text)
    elif not first_mail.why_unwelcome(home, request.mail) and limits.MEMBERS_ONLY_NOTICES.take(
        home, mailbox_of(request.sender)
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
