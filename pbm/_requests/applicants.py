"""Letting applicants in, or turning them down."""

from contextlib import suppress
from dataclasses import replace

from pbm._accounts import addresses, applications, invitations
from pbm._accounts.applications import Application
from pbm._accounts.users import Status, User
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import greetings, letters
from pbm._mail.outbound.drafts import notice
from pbm._matches import on_offer
from pbm._moderation import accounts, audit, closing
from pbm._requests import joining
from pbm._views.blocks import Command, group

_HOW_TO_START = "For a game against the server's own player, reply"


def approve(home: Home, name: str) -> User:
    with home.db.transaction():
        application = _application(home, name)
        user = application.user
        applications.forget(home, user)
        user.status = Status.ACTIVE
        user.save(home.db)
        draft = notice(
            f"Welcome, {user.name}",
            f"Welcome{greetings.of_club(home, ' to {}')}! The moderator has let you in, and you "
            f"play here as {user.name}.",
            *greetings.own_words(home),
            group(_HOW_TO_START, Command(f"{on_offer.first_game(home).name} challenge house"))
            if user.password_hash
            else "Your first board comes in a mail of its own.",
        )
        letters.tell(home, user, draft)
        _start_first_game(home, application)
        audit.record(home, "user approve", user.name)
    return user


def _start_first_game(home: Home, application: Application) -> None:
    """Start the game that they would have had at once if sign-up were open."""
    user = application.user
    if guest := invitations.guest(home, application.guest_id):
        with suppress(Refusal), home.db.transaction():
            joining.take_seat(home, user, guest, newcomer=True)
            return
    if not user.password_hash:
        joining.try_the_house(home, user, application.game)


def turn_down(home: Home, name: str, reason: str = "") -> User:
    """Close the account and forget its addresses. Unlike a ban, this lets them apply again."""
    reason = reason and audit.tidy_reason(reason)
    with home.db.transaction():
        user = _application(home, name).user
        theirs = addresses.own(home, user.id)
        closing.sign_off(home, user)
        text = "The moderator has not accepted your application, and your address has been erased."
        draft = notice("Application turned down", text, reason and f"Reason: {reason}")
        for address in theirs:
            letters.send(home, address, replace(draft, anonymous=True))
        audit.record(home, "user reject", ": ".join(filter(None, [user.name, reason])))
    return user


def _application(home: Home, name: str) -> Application:
    user = accounts.person(home, name)
    if application := applications.of(home, user):
        return application
    if user.is_active:
        raise Refusal(f"{user.name} is a member already.")
    raise Refusal(f"{user.name} is not an applicant, but {user.status}.")
