"""Doing what a reply to a welcome or an invitation says. `replies/to_welcome.py` reads it."""

from dataclasses import replace

from pbm._accounts import invitations
from pbm._accounts.invitations import Guest
from pbm._accounts.users import User
from pbm._errors import Refusal
from pbm._mail.inbound.request import Outcome, Request
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName, AtLesson
from pbm._requests import inviting, joining
from pbm._requests.address_claims import Claimant
from pbm._views import stopped, wording
from pbm._views.blocks import paragraphs
from pbm.commands._mail.newcomers import asking, proposals, wishes
from pbm.commands._mail.newcomers.names import Name
from pbm.commands._mail.running import refuse


def answer_another_address(request: Request, question: AskName) -> None:
    """The letter may have been forwarded, so it vouches for nobody but its first reader."""
    remark = "The mail that you answered went to another address, and works only from there."
    if asking.is_stranger(request):
        asking.send_welcome(request, AskName(question.game), remark)
    else:
        request.reason = "the letter went to another address"
        refuse(request, paragraphs(remark))


def join(request: Request, question: AskName, guest: Guest | None, name: Name) -> None:
    home = request.home
    objection = proposals.objection(home, name.text)
    if objection or not name.sure:
        question = replace(question, proposed=proposals.free_name(home, name.text))
        asking.ask_again(request, question, objection or "A name is for good, so let us make sure.")
        return
    try:
        with home.db.transaction():
            user, _ = joining.open_account(
                Claimant.by_mail(request), name.text, None, asked=question
            )
    except Refusal as refusal:
        request.reason = "no account was made"
        refuse(request, paragraphs(str(refusal)))
        return
    request.what, request.outcome = f"{request.what}: signup of {user.name}", Outcome.DONE
    request.user = user
    if question.learned:
        prompts.keep(home, user.id, 0, AtLesson(question.learned, ""))
    if user.is_applicant:
        joining.tell_of_wait(request, user)
        return
    _start_playing(request, question, guest, user)
    wishes.offer(request, question, user)


def _start_playing(request: Request, question: AskName, guest: Guest | None, user: User) -> None:
    home = request.home
    if question.guest_id:
        if not (why := _accept(request, user, guest, newcomer=True)):
            return
        request.answer(notice("Invitation lapsed", f"{why} You have another game to begin with."))
    try:
        joining.play_the_house(
            home, user, on_offer.first_game(request.home, question.game), request
        )
    except Refusal:  # the moderator may have turned the house off
        request.answer(notice(f"Welcome, {user.name}", wording.welcome(user.name)))


def _accept(request: Request, user: User, guest: Guest | None, *, newcomer: bool) -> str:
    """Returns why the seat cannot be taken, or ""."""
    if not guest:
        return "That invitation has lapsed, or has been answered already."
    try:
        with request.home.db.transaction():
            started = joining.take_seat(request.home, user, guest, request, newcomer=newcomer)
    except Refusal as refusal:
        return f"The game that you were invited to cannot start. {refusal}"
    if not started:
        text = "You have your seat. The board comes when the other guests have accepted."
        request.answer(notice("Invitation accepted", newcomer * wording.welcome(user.name), text))
    return ""


def accept(request: Request, user: User, guest: Guest) -> None:
    request.act_as(user)
    if why := _accept(request, user, guest, newcomer=False):
        raise Refusal(why)
    request.outcome = Outcome.DONE


def play_first_game(request: Request, user: User, game: str) -> None:
    joining.play_the_house(request.home, user, on_offer.first_game(request.home, game), request)
    request.outcome = Outcome.DONE


def decline(request: Request, guest: Guest | None) -> None:
    if guest:
        inviting.decline(request.home, guest, request.sender)
    asking.answer(request, "Declined", None, "That is fine. Nothing more will come of it.")
    if guest:
        request.outcome = Outcome.DONE


def stop(request: Request, guest: Guest | None) -> None:
    """This works from any address, since all that it can do is to stop invitations."""
    home = request.home
    invitations.refuse_for_good(home, invitations.mark(home, request.sender))
    if guest:
        invitations.refuse_for_good(home, guest.mailbox)
        invitations.remove(home, guest.invitation)
    if (member := request.owner()) and member.is_active:
        more = stopped.other_mail(member)
    else:
        erased = "This address has no account here, and will be erased from our logs."
        more = paragraphs(erased * request.anonymous)
    text = "You will get no invitation from us again."
    asking.answer(request, "No more invitations", None, text, *more)
    request.outcome = Outcome.DONE
