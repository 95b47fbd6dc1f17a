"""What an applicant can do while they wait: look after the account, and write to the moderators."""

from pbm._accounts import addresses, seen, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._requests import joining
from pbm.commands._mail import chat, comments, first_line
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.replies.intents import Do, Intents
from pbm.commands._mail.replies.reply import Reply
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


def read(request: Request, reply: Reply | None) -> Intents:
    """For an applicant's mail with no command in its Subject, unless its first line has one."""
    if not (user := _applicant(request)):
        return []
    if call := _command(request, reply):
        note_command(call)
        return []
    request.what = f"words from the applicant {user.name}"
    vouched = reply and reply.token.user_id == user.id and not request.mail.forwarded
    if not (vouched and request.mail.text.strip()):
        return [Do(joining.tell_of_wait, user)]
    request.open_to_applicants = True
    request.act_as(user)
    return [Do(_pass_on, user, comments.comment_from(request, request.mail.text))]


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


def _command(request: Request, reply: Reply | None) -> Call | None:
    """An applicant mostly writes prose, which can start with "help" or "list" too."""
    if call := first_line.command_in(request):
        return call
    try:
        call = command_of(reply) if reply else None
    except Refusal:
        return None
    is_meant = call and (call.game_named or not call.words or _is_for_moderators(call))
    return call if is_meant else None
