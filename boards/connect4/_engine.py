"""Connect4 for the house's alpha-beta: it counts threats, and discs near the middle."""

from typing import Any

from pbm.boards.connect4._rules import ALL, COLUMN_BITS, FOOT, State, fours, landings, threats
from pbm.boards.negamax import WIN, FastRules, Outlook

_COLUMNS = [0b111111 << COLUMN_BITS * column for column in (3, 2, 4, 1, 5, 0, 6)]
_MIDDLE, _INNER = _COLUMNS[0], sum(_COLUMNS[:3])
_HEART = sum(_COLUMNS[:5]) & FOOT * 0b011110
#: When the frame fills up, the first player gets the odd rows and the second the even ones.
_OWN_ROWS = FOOT * 0b010101, FOOT * 0b101010


class Connect4Rules(FastRules[State, int]):
    """A move is the bit of the hole where the disc lands."""

    cost = 1.2

    def state_of(self, game: Any) -> State:
        state: State = game.state
        return state

    def spell(self, game: Any, move: int) -> str:
        return "abcdefg"[move.bit_length() // COLUMN_BITS]

    def after(self, state: State, move: int) -> State:
        return state[1], state[0] | move

    def moves(self, state: State) -> list[int]:
        holes = landings(state)
        return [hole for column in _COLUMNS if (hole := holes & column)]

    def sharp_moves(self, state: State, first: bool) -> list[int]:
        blocks = landings(state) & threats(state[1], state[0])
        return [blocks & -blocks] if blocks else []

    def glance(self, state: State) -> tuple[float, Outlook]:
        own, other = state
        if fours(other):
            return -WIN, Outlook.SETTLED
        if own | other == ALL:
            return 0.0, Outlook.SETTLED
        holes, ours = landings(state), threats(own, other)
        if holes & ours:
            return WIN - 1, Outlook.SETTLED
        theirs, mover = threats(other, own), (own | other).bit_count() % 2
        lead = _worth(own, ours, mover) - _worth(other, theirs & ~holes, 1 - mover)
        return lead + 0.08, Outlook.DANGER if holes & theirs else Outlook.CALM


def _worth(discs: int, threatened: int, seat: int) -> float:
    return (
        0.12 * threatened.bit_count()
        + 0.3 * (threatened & _OWN_ROWS[seat]).bit_count()
        + 0.08 * (discs & _MIDDLE).bit_count()
        + 0.05 * ((discs & _INNER).bit_count() + (discs & _HEART).bit_count())
    )
