"""Becoming a player by mail: the account, and the first game."""

from collections.abc import Sequence

from pbm._accounts import addresses, invitations, users
from pbm._accounts.invitations import Guest
from pbm._accounts.users import HOUSE, Mailing, User
from pbm._errors import Refusal
from pbm._mail.inbound import address_claims
from pbm._mail.inbound.request import Request
from pbm._mail.outbound import inviting, name_questions
from pbm._matches import lobby, openings
from pbm._matches.actors import Player
from pbm._matches.change import Action
from pbm._matches.match import NewMatch
from pbm._matches.perform import perform
from pbm._records.setup import game_named
from pbm.boards import Game


def open_account(
    request: Request, name: str, password: str | None, listed: Sequence[str] = ()
) -> User:
    """Every account that a mail asks for is made here, at the listed addresses or the sender's.

    With no password it is for somebody who has just answered our letter, which confirms them.
    """
    home = request.home
    if not request.sender:
        raise Refusal("The From address failed authentication.")
    address_claims.require_room_for_account(request, listed)  # before the password's costly hash
    user = users.create(home, name, password, Mailing.TURNS if password is None else None)
    address_claims.claim(request, user, listed)
    name_questions.forget(home, name)
    if password is None:
        addresses.confirm(home, request.sender, user.id)
    return user


def play_the_house(request: Request, user: User, game: type[Game]) -> None:
    players = [user, *[users.by_id(request.home, HOUSE)] * (min(game.player_counts) - 1)]
    new = lobby.new_match(request.home, game, players, {})
    _start(request, user, new, lobby.AsNewcomer(lobby.Challenge()))


def take_seat(request: Request, user: User, guest: Guest, *, newcomer: bool) -> bool:
    """Accept an invitation. False if the game still waits for another guest."""
    home, invitation = request.home, guest.invitation
    seats = invitations.seat(home, guest, user)
    inviting.settle(home, guest, request.sender)
    players = [users.by_id(home, user_id) for user_id in seats if user_id]
    if gone := [player.name for player in players if not player.is_active]:
        raise Refusal(f"{gone[0]} no longer plays here.")
    game = game_named(invitation.game)
    new = openings.new_match(home, game, players, invitation.options, len(seats))
    if None in seats:
        return False
    invitations.remove(home, invitation)
    action = lobby.StartInvited(seats.index(invitation.inviter_id), invitation.comment)
    _start(request, user, new, lobby.AsNewcomer(action) if newcomer else action)
    return True


def _start(request: Request, user: User, new: NewMatch, action: Action) -> None:
    request.match_id = perform(new, Player(user, request), action).match.id
