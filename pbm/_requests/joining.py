"""Becoming a player: the account, and the first game."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from pbm._accounts import (
    addresses,
    applications,
    blocking,
    invitations,
    join_codes,
    limits,
    userids,
    users,
)
from pbm._accounts.applications import Application
from pbm._accounts.invitations import Guest
from pbm._accounts.users import HOUSE, Mailing, User
from pbm._address_syntax import mailbox_of
from pbm._errors import Refusal
from pbm._home import Home
from pbm._mail.outbound import greetings, letters
from pbm._mail.outbound.asker import Asker
from pbm._mail.outbound.drafts import notice
from pbm._matches import lobby, on_offer, openings
from pbm._matches.actors import Player
from pbm._matches.change import Action
from pbm._matches.match import NewMatch
from pbm._matches.perform import perform
from pbm._prompts import prompts
from pbm._prompts.kinds import AskName
from pbm._records.setup import game_of, has_levels
from pbm._requests import address_claims, inviting
from pbm._requests.address_claims import Claimant, Claimed
from pbm._requests.caller import Caller, Proof
from pbm._text import listed as in_words
from pbm._views.blocks import Command
from pbm.boards import Game
from pbm.boards._registry import stored_game


def open_account(
    claimant: Claimant,
    name: str,
    password: str | None,
    listed: Sequence[str] = (),
    asked: AskName | None = None,
) -> tuple[User, Claimed]:
    """An account that its owner asks for, at the listed addresses or their own.

    With no password it is for somebody who has just answered our letter, which confirms them.
    If sign-up is by approval it is an applicant's, and the game that was `asked` for waits.
    """
    home = claimant.home
    if not claimant.address:
        raise Refusal("The From address failed authentication.")
    address_claims.require_room_for_account(claimant, listed)  # before the password's costly hash
    userids.require_open(home, name)
    user = users.create(home, name, password, Mailing.TURNS if password is None else None)
    claimed = address_claims.claim(claimant, user, listed)
    prompts.withdraw_name(home, name)
    if password is None:
        addresses.confirm(home, claimant.address, user.id)
    if home.settings.club.signup == "approve":
        asked = asked or AskName()
        applications.add(home, Application(user, asked.game, asked.guest_id))
    return user, claimed


def mail_code(home: Home, address: str) -> None:
    there = [users.by_id(home, owner) for owner in addresses.owners(home, address)]
    names = [user.name for user in there if user.is_active]
    remark = bool(names) * (
        f"This address plays here already, as {in_words(names)}. To go on under that name, sign "
        "in instead."
    )
    purpose, code = f"To join{greetings.of_club(home, ' {}')}", join_codes.code_for(home, address)
    send_code(home, address, "Your code for joining", purpose, code, remark)


def send_code(
    home: Home, address: str, topic: str, purpose: str, code: str, remark: str = ""
) -> None:
    """Anyone can type any address, so the letter is limited, and holds none of their words."""
    mailbox = mailbox_of(address)
    if invitations.is_refused(home, address) or addresses.is_banned(home, address):
        return
    for_all = (limits.ALL_JOIN_CODES, limits.ALL_CODES)
    if any(each.is_spent(home) for each in for_all) or not limits.JOIN_CODES.take(home, mailbox):
        return
    for limit in for_all:
        limit.take(home)
    draft = notice(
        topic,
        f"{purpose}, type this code into the page that asks for it:",
        Command(" ".join(textwrap.wrap(code, 4))),
        remark,
        'It works once, within a day. If you did not ask for it, do nothing, or reply "stop".',
    )
    letters.send(home, address, replace(draft, secret=True))


def join_with_code(home: Home, name: str, address: str) -> User:
    """For somebody who has typed the code that was mailed to the address."""
    claimant = Claimant(home, address, not addresses.is_confirmed(home, address), on_web=True)
    guest_id = next((guest.id for guest in invitations.guests_at(home, address)), None)
    return open_account(claimant, name, None, asked=AskName(guest_id=guest_id))[0]


def join_by_link(home: Home, name: str, password: str) -> User:
    """With no address. The link is the moderator's consent, whatever `club.signup` says."""
    with userids.proposing(home, name):
        userids.require_open(home, name)
    return users.create(home, name, password, Mailing.TURNS)


def tell_of_wait(request: Asker, user: User, remark: str = "") -> None:
    home = request.home
    draft = notice(
        "Application received",
        f"Thank you, {user.name}. A moderator{greetings.of_club(home, ' of {}')} lets new members "
        f"in, and you will get a mail as soon as that is decided.{remark}",
        "To tell the moderators who you are, or to ask them something, reply to this mail.",
    )
    request.answer(draft, user if request.is_from(user.id) else None)


def play_the_house(home: Home, user: User, game: type[Game], request: Asker | None = None) -> None:
    players = [user, *[users.by_id(home, HOUSE)] * (min(game.player_counts) - 1)]
    new = lobby.new_match(home, game, players, {"house": 1} if has_levels(game) else {})
    _start(request, user, new, lobby.AsNewcomer(lobby.Challenge()))


def try_the_house(home: Home, user: User, game: str = "") -> None:
    with suppress(Refusal), home.db.transaction():  # the house may be turned off
        play_the_house(home, user, on_offer.first_game(home, game))


def invitations_to(home: Home, user: User) -> dict[int, tuple[Guest, str]]:
    """Those that the member would take, by guest id, each with the address that was asked."""
    own = addresses.confirmed(home, user.id) if user.takes_challenges else []
    return {
        guest.id: (guest, address)
        for address in own
        if not invitations.is_refused(home, address)
        for guest in invitations.guests_at(home, address)
        if stored_game(guest.invitation.game_key)
        and not blocking.blocks(home, user.id, guest.invitation.inviter_id)
    }


def answer_invitation(caller: Caller, guest_id: int, *, yes: bool) -> bool:
    """True if the game has started."""
    caller.require(Proof.FRESH_TOKEN)
    if not (found := invitations_to(caller.home, caller.user).get(guest_id)):
        raise Refusal("That invitation has lapsed, or has been answered already.")
    guest, address = found
    if not yes:
        inviting.decline(caller.home, guest, address)
    return yes and take_seat(caller.home, caller.user, guest, newcomer=False)


def take_seat(
    home: Home, user: User, guest: Guest, request: Asker | None = None, *, newcomer: bool
) -> bool:
    """Accept an invitation. False if the game still waits for another guest."""
    invitation = guest.invitation
    seats = invitations.seat(home, guest, user)
    for address in addresses.own(home, user.id):
        inviting.settle(home, guest, address)
    players = [users.by_id(home, user_id) for user_id in seats if user_id]
    if gone := [player.name for player in players if not player.is_active]:
        raise Refusal(f"{gone[0]} no longer plays here.")
    game = game_of(invitation.game_key, "This invitation")
    new = openings.new_match(home, game, players, invitation.options, len(seats))
    if None in seats:
        return False
    invitations.remove(home, invitation)
    action = lobby.StartInvited(seats.index(invitation.inviter_id), invitation.comment)
    _start(request, user, new, lobby.AsNewcomer(action) if newcomer else action)
    return True


def _start(request: Asker | None, user: User, new: NewMatch, action: Action) -> None:
    change = perform(new, Player(user, request), action)
    if request:
        request.match_id = change.match.id
