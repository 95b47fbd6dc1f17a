"""Opening and swapping under the swap rule, in a game that says what a first move is worth."""

from itertools import islice
from random import Random

from pbm._house.search_tactics import MOST_LEGAL
from pbm._records.position import Position

#: Enough to vary the choice among openings that are about even.
_BLUR = 0.03


def even_opening(position: Position, side: str, rng: Random) -> str | None:
    """A first move that is worth little to either player, if it may be taken by a swap."""
    game = position.game
    if not position.setup.has("swap") or position.turn > 1:
        return None
    misses = {}
    for move in islice(game.legal_moves(side), MOST_LEGAL):
        if (lead := game.opening_lead(move)) is None:
            return None
        misses[move] = abs(lead) + rng.gauss(0, _BLUR)
    return min(misses, key=misses.__getitem__)


def is_worth_swapping(position: Position, side: str) -> bool:
    first = position.last_move_of(position.game.sides[0])
    if not (first and position.may_swap(side) and position.turn == 2):
        return False
    return (position.setup.start().opening_lead(first) or 0) > 0
