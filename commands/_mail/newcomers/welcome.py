"""Which mails are a newcomer's. The first gets a question, and its answer gets them a board."""

from pbm._errors import Refusal
from pbm._mail.inbound.request import Request
from pbm._prompts.kinds import AskName
from pbm.commands._mail.grammar import NoCommand
from pbm.commands._mail.newcomers import answers, asking, first_mail, members, proposals
from pbm.commands._mail.newcomers.names import Said, chosen_name, read_answer
from pbm.commands._mail.replies import memos
from pbm.commands._mail.replies.commands import command_of
from pbm.commands._mail.table import Call


def takes(request: Request, miss: NoCommand) -> bool:
    """See to a mail with no command, if it answers our question, or says hello."""
    if request.token and request.token.lost:  # its sender is told what the restore has lost
        return False
    question = memos.answered_by(request.home, request.token)
    if question and not _is_members_command(request):
        answers.take(request, question)
        return True
    if not asking.is_stranger(request):
        return not miss.near and members.greet(request)
    if miss.near and first_mail.is_a_slip(request.home, request.mail):
        return False
    # Somebody who has had their welcome may still be told what went wrong.
    return _greet(request) or not (miss.near or request.token)


def takes_stop(request: Request) -> bool:
    """See to a reply that wants no more invitations, which even a closed club must heed."""
    question = memos.answered_by(request.home, request.token)
    if not (question and read_answer(request.mail) is Said.STOP):
        return False
    answers.take(request, question)
    return True


def _is_members_command(request: Request) -> bool:
    """An invitation to a player's address can be answered like any other of their letters."""
    if not request.token or read_answer(request.mail) in (Said.YES, Said.NO, Said.STOP):
        return False
    try:
        return command_of(request, request.token) is not None
    except Refusal:
        return True


def takes_refused(call: Call) -> bool:
    """See to a stranger's mail that only looked like a command, such as "Help please"."""
    request, typed = call.request, [*call.slots.values(), *call.words]
    if not asking.is_stranger(request) or request.user:
        return False
    if call.verb.name == "signup":
        meant = len(typed) + len(call.options) > 1 and not first_mail.is_no_signup(call)
    elif call.verb.name == "challenge":
        meant = any(first_mail.is_player(call.home, word) for word in typed)
    else:
        about_a_board = call.game_named and call.verb.name not in ("join", "help")
        meant = bool(about_a_board) or not first_mail.is_prose(call.home, typed)
    return not meant and _greet(request)


def _greet(request: Request) -> bool:
    """False if a welcome is due, but the sender has had one."""
    mail = request.mail
    if why := first_mail.why_unwelcome(request.home, mail):
        request.ignore(f"a stranger, and {why}")
        return True
    game = first_mail.game_in(mail)
    # Such as "register tom". From alone proves nothing, so the name is only proposed.
    wish = chosen_name(f"{mail.subject}\n{mail.text}")
    proposed = proposals.free_name(request.home, wish.text) if wish and wish.sure else ""
    return asking.send_welcome(request, AskName(game.name if game else "", proposed=proposed))
