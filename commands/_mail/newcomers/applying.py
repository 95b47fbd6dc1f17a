"""What an applicant can do while they wait: look after the account, and write to the moderators."""

from pbm._accounts import addresses, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound import joining, seen
from pbm._mail.inbound.request import Outcome, Request
from pbm.commands._mail import chat, comments, first_line
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.running import explain, refuse
from pbm.commands._mail.table import Call

_OPEN_VERBS = ("help", "rules", "reset", "change password", "change address", "signoff")


def note_command(call: Call) -> None:
    """Let an applicant's password or token count for this mail, if its command is open to them."""
    request, is_open = call.request, call.verb.name in _OPEN_VERBS or _is_for_moderators(call)
    if call.verb.name == "reset":  # it takes no password, and could name anyone
        named = users.find(call.home, call.slots.get("USER", ""))
        is_open = bool(named and request.is_from(named.id))
    request.open_to_applicants = is_open


def _is_for_moderators(call: Call) -> bool:
    """`message` refuses to write to the moderators and to players at once."""
    names = call.listed if call.verb.name == "message" else []
    return any(chat.means_moderators(call.home, name) for name in names)


def takes(request: Request) -> bool:
    """See to an applicant's mail with no command in its Subject, unless its first line has one."""
    if not (user := _applicant(request)):
        return False
    token = request.token
    if call := _command(request):
        note_command(call)
        return False
    request.what = f"words from the applicant {user.name}"
    vouched = token and token.user_id == user.id and not request.mail.forwarded
    if not (vouched and request.mail.text.strip()):
        joining.tell_of_wait(request, user)
        return True
    request.open_to_applicants = True
    request.act_as(user)
    try:
        with request.home.db.transaction():
            _pass_on(request, user, comments.comment_from(request, request.mail.text))
    except Refusal as refusal:
        refuse(request, explain(request, refusal, None))
    return True


def _pass_on(request: Request, user: User, words: str) -> None:
    """The same words are passed on only once, so that an unmarked auto-responder falls silent."""
    mark = request.home.sign("applicant's words", user.id, words)
    if seen.is_seen(request.home, mark):
        request.ignore("they were passed on before")
        return
    seen.mark_seen(request.home, mark)
    chat.write_to_moderators(request, user, words)
    request.outcome = Outcome.DONE


def _applicant(request: Request) -> User | None:
    """The applicant whose letter is answered, or else one at an address that no member shares."""
    home, token = request.home, request.token
    if token and token.match_id:
        return None
    owners = addresses.owners(home, request.sender)
    if token and token.user_id in owners:
        owners = [token.user_id]
    there = [users.by_id(home, owner) for owner in owners]
    if any(user.is_active for user in there):
        return None
    return next((user for user in there if user.is_applicant), None)


def _command(request: Request) -> Call | None:
    """An applicant mostly writes prose, which can start with "help" or "list" too."""
    if call := first_line.command_in(request):
        return call
    try:
        call = command_of(request, request.token) if request.token else None
    except Refusal:
        return None
    is_meant = call and (call.game_named or not call.words or _is_for_moderators(call))
    return call if is_meant else None
