"""Moves that are the only ones, for players who have asked to have them played."""

from itertools import islice

from pbm._accounts import users
from pbm._matches.change import Change
from pbm._matches.facts import ForcedMovePlayed
from pbm._matches.match import Seat

#: Two players might force each other for ever.
_MOST_IN_A_ROW = 100


def only_move(change: Change, seat: Seat) -> str | None:
    """The move to play for a seat whose turn has just come, if it leaves nothing to decide."""
    match, side = change.match, change.match.side_of(seat)
    if seat.due or seat.face_down or match.paused or not seat.is_person:
        return None
    if not users.wants_forced_moves(match.home, seat.user_id):
        return None
    if match.has_secrets:  # an instant move would reveal that the player had no other
        return None
    position = match.position
    # A first move accepts the game, and a take-back would be undone at once.
    if not seat.moved or position.may_swap(side) or position.steps[-1].act:
        return None
    if len(change.all(ForcedMovePlayed)) >= _MOST_IN_A_ROW:
        return None
    first, *others = islice(position.game.legal_moves(side), 2)
    return None if others else first
