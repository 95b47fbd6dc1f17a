"""An imported member's answer to their invitation."""

from pbm._accounts import users
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound import joining
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._matches import queries
from pbm._matches.match import State
from pbm._matches.queries import Filter
from pbm._prompts.kinds import AskName
from pbm._requests import leaving
from pbm._requests.caller import Caller
from pbm._store.rows import Page
from pbm._views.blocks import Block, buttons, paragraphs
from pbm._vocabulary import is_courtesy, words_in
from pbm.commands._mail.newcomers.names import Name, Said
from pbm.commands._mail.running import explain, refuse


def invited(request: Request, question: AskName) -> User | None:
    """The account, if this reply answers its invitation and it has never been used.

    Only such an account may be closed by a reply alone: there is nothing in it to lose.
    """
    home, token = request.home, request.token
    if question.guest_id or request.mail.forwarded or not (token and token.for_account):
        return None
    user = users.by_id(home, token.user_id)
    games = queries.of_players(home, None, [user], Filter(tuple(State)), Page(1))
    return user if request.sender and user.is_active and not (user.password_hash or games) else None


def takes(request: Request, user: User, question: AskName, said: Name | Said) -> bool:
    """Start the first game, or close the account. False if the reply asks for neither."""
    request.act_as(user)
    if said is Said.STOP:
        request.answer(notice(*leaving.DeleteAccount().agree(Caller.by_mail(request, user))[:2]))
        request.outcome = Outcome.DONE
        return True
    first_line = words_in(request.mail.text.strip().partition("\n")[0].lower())
    if not (said is Said.YES or ("play" in first_line and all(map(is_courtesy, first_line)))):
        return False
    try:
        with request.home.db.transaction():
            joining.play_the_house(request.home, user, joining.first_game(question.game), request)
    except Refusal as refusal:  # the moderator may have turned the house off
        refuse(request, explain(request, refusal, None))
    else:
        request.outcome = Outcome.DONE
    return True


def choices(user: User) -> list[Block]:
    return paragraphs(
        f'Your account, {user.name}, is there whenever you want it. Reply "play" for a first game.',
        buttons(("Play a first game", "play")),
        'To close it and hear no more from the club, reply "stop".',
    )
