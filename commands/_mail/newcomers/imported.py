"""An imported member's answer to their invitation."""

from pbm._accounts import invitations, users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound import joining
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._mail.outbound.name_questions import Question
from pbm._matches import queries
from pbm._matches.match import State
from pbm._matches.queries import Filter
from pbm._moderation import closing
from pbm._store.rows import Page
from pbm.commands._mail.newcomers.names import Name, Said
from pbm.commands._mail.newcomers.words import words_in


def takes(request: Request, question: Question, said: Name | Said) -> bool:
    """Start the first game, or close the account. False if the reply asks for neither."""
    home, token = request.home, request.token
    if question.guest_id or not (token and token.sealed and token.for_account):
        return False
    user = users.by_id(home, token.user_id)
    if request.mail.forwarded or not (request.sender and _is_unused(request, user)):
        return False
    if said is Said.STOP:
        _leave(request, user)
        return True
    first_line = words_in(request.mail.text.strip().partition("\n")[0].lower())
    if not (said is Said.YES or first_line in (["play"], ["play", "please"])):
        return False
    try:
        with home.db.transaction():
            joining.play_the_house(home, user, joining.first_game(question.game), request)
    except Refusal:  # the moderator may have turned the house off
        return False
    request.outcome = Outcome.DONE
    return True


def _is_unused(request: Request, user: User) -> bool:
    """Only such an account may be closed by a reply alone: there is nothing in it to lose."""
    games = queries.of_players(request.home, None, [user], Filter(tuple(State)), Page(1))
    return user.is_active and not (user.password_hash or games)


def _leave(request: Request, user: User) -> None:
    invitations.refuse_for_good(request.home, invitations.mark(request.home, request.sender))
    closing.sign_off(request.home, user)
    request.anonymous, request.outcome = True, Outcome.DONE
    text = "Your address is erased, and you will get no invitation from us again."
    request.answer(notice("Goodbye", text))
