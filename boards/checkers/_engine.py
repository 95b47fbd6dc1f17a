"""Checkers for the house's alpha-beta: it counts pieces, and trades them off when it is ahead."""

from typing import Any

from pbm.boards.bitboards import bits
from pbm.boards.checkers import _rules
from pbm.boards.checkers._notation import GRID, spell
from pbm.boards.checkers._rules import BITS, MOST_QUIET, ROWS, Move, State
from pbm.boards.negamax import WIN, FastRules, Outlook

_CENTRE = sum(BITS[number] for number in (10, 11, 14, 15, 18, 19, 22, 23))
#: A lone king holds out longest in these.
_DOUBLE_CORNERS = sum(BITS[number] for number in (1, 5, 28, 32))
#: For each side, its back row and the far half of the board.
_HOME, _FAR = (ROWS[0], ROWS[7]), (sum(ROWS[4:]), sum(ROWS[:4]))
_PLACES = {bit.bit_length() - 1: GRID.places[str(number)] for number, bit in BITS.items()}
#: With no more pieces than this, men run to be crowned and kings hunt.
_ENDGAME = 10


class CheckersRules(FastRules[State, Move]):
    cost = 1.5

    def state_of(self, game: Any) -> State:
        state: State = game.state
        return state

    def spell(self, game: Any, move: Move) -> str:
        return spell(move)

    def after(self, state: State, move: Move) -> State:
        return _rules.after(state, move)

    def moves(self, state: State) -> list[Move]:
        return _rules.moves(state)

    def sharp_moves(self, state: State, first: bool) -> list[Move]:
        return _rules.moves(state) if _rules.jumpers(state) else []

    def glance(self, state: State) -> tuple[float, Outlook]:
        must_capture = _rules.jumpers(state)
        if not (must_capture or _rules.steppers(state)):
            return -WIN, Outlook.SETTLED
        if _rules.is_drawn(state):
            return 0.0, Outlook.SETTLED
        if must_capture:  # often only a trade; as with a threat, the search must not stop here
            return _lead(state) + 0.35, Outlook.DANGER
        return _lead(state), Outlook.CALM


def _lead(state: State) -> float:
    own, other, kings, mover, earlier = state
    count = (own | other).bit_count()
    ahead = own.bit_count() - other.bit_count()
    ahead_by_kings = (own & kings).bit_count() - (other & kings).bit_count()
    lead = (ahead + 0.35 * ahead_by_kings) * (1.2 - count / 45)
    lead += 0.03 * ((own & _CENTRE).bit_count() - (other & _CENTRE).bit_count())
    for men, side, sign in (own & ~kings, mover, 1), (other & ~kings, 1 - mover, -1):
        home, far = (men & _HOME[side]).bit_count(), (men & _FAR[side]).bit_count()
        lead += sign * (0.06 * home if count > _ENDGAME else 0.06 * far - 0.03 * home)
    if ahead and count <= _ENDGAME:
        hunters, prey = (own, other) if ahead > 0 else (other, own)
        delay = 0.02 * _distance(hunters & kings, prey) + 0.08 * bool(prey & _DOUBLE_CORNERS)
        lead -= delay if ahead > 0 else -delay
    return lead * (1 - len(earlier) / (2 * MOST_QUIET))


def _distance(hunters: int, prey: int) -> int:
    """The steps from each hunter to the prey nearest to it, added up."""
    targets = [_PLACES[number] for number in bits(prey)]
    return sum(
        min(max(abs(x - to_x), abs(y - to_y)) for to_x, to_y in targets)
        for x, y in map(_PLACES.__getitem__, bits(hunters))
    )
