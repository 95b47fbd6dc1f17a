"""A club that is not public tells outsiders no more by mail than on its site.

Only running a command tells whether it holds a member's password. So it is run, and unless it
does, all is taken back. No command has to know of this, and every outsider gets the same answer.
"""

from collections.abc import Callable
from contextlib import suppress

from pbm._accounts import addresses, users
from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import greetings
from pbm.commands._mail.running import REFUSALS
from pbm.commands._mail.table import Call

#: They show nothing of the club's members or games.
_OPEN_VERBS = ("help", "rules", "learn", "signup")


class KeptOut(Refusal):
    """It comes without the command's usage, which can depend on the userid that was typed."""


class _Unproven(Exception):
    pass


def is_from_member(request: Request) -> bool:
    """Whether an answer would go to a member's address."""
    owners = addresses.owners(request.home, request.sender)
    return any(users.by_id(request.home, owner).is_active for owner in owners)


def may_look(request: Request) -> bool:
    """Whether the sender may learn who and what is here, without a password."""
    return request.home.settings.club.is_public or is_from_member(request)


def proves_account(request: Request, work: Callable[[], None]) -> bool:
    """Do the work. Unless it showed the sender to have an account, undo it and its refusal."""
    before = vars(request).copy()
    with suppress(_Unproven), request.home.db.transaction():
        try:
            work()
        except REFUSALS:
            if request.user:
                raise
        if request.user:
            return True
        raise _Unproven
    vars(request).update(before, wrong_guess=request.wrong_guess)
    return False


def run(call: Call, work: Callable[[], None]) -> None:
    """Run a command, as far as its sender may."""
    request = call.request
    if may_look(request) or call.verb.name in _OPEN_VERBS or _is_applicants_own(call):
        work()
    elif not proves_account(request, work):
        request.what = "an outsider's command"
        raise KeptOut("\n\n".join(explanation(request)))


def _is_applicants_own(call: Call) -> bool:
    named = users.find(call.home, call.slots.get("USER", ""))
    return bool(call.request.open_to_applicants and named and call.request.is_from(named.id))


def explanation(request: Request) -> list[str]:
    home, owner = request.home, request.owner()
    opening = f"{greetings.club_name(home) or 'This server'} is for members only."
    if owner and owner.is_applicant:
        return [
            f"{opening} {owner.name} still waits for a moderator's approval. To write to the "
            "moderators, reply to this mail."
        ]
    club, by_mail = home.settings.club, 'To join, send a mail with the Subject "help".'
    return [
        f"{opening} {club.how_to_join if club.signup == 'closed' else by_mail}",
        "If you are a member, write from your account's address. From any other, a command works "
        "only with your userid and the right password."
        + ' If you joined on the web, first tap "Add your address" on "My games" there.'
        * bool(home.settings.web.listen),
    ]
