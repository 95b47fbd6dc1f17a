"""How a position stands, for the house: corners, the squares that give them away, and choice."""

from math import tanh

from pbm.boards.reversi._rules import ALL, openings

#: Each corner, the square diagonally next to it, and the two beside it.
_CORNERS = [
    (1 << corner, 1 << corner + across + down, 1 << corner + across | 1 << corner + down)
    for corner, across, down in ((0, 1, 8), (7, -1, 8), (56, 1, -8), (63, -1, -8))
]
_NOT_A, _NOT_H = 0xFEFEFEFEFEFEFEFE, 0x7F7F7F7F7F7F7F7F
#: The order in which moves are tried, for one quarter of the board, from its corner.
_ORDER = ((0, 4, 1, 1), (4, 5, 3, 3), (1, 3, 2, 2), (1, 3, 2, 2))
BEST_FIRST = sorted(range(64), key=lambda n: _ORDER[min(n // 8, 7 - n // 8)][min(n % 8, 7 - n % 8)])
#: With fewer empty squares, the discs themselves begin to count.
_ENDGAME = 16


def lead(own: int, other: int) -> float:
    """From -1 to 1, for the side with the discs `own`."""
    empty = ALL ^ (own | other)
    wide = empty | empty << 1 & _NOT_A | empty >> 1 & _NOT_H
    exposed = wide | wide << 8 | wide >> 8

    def more(squares: int) -> int:
        return (own & squares).bit_count() - (other & squares).bit_count()

    value = 0.06 * (openings(own, other).bit_count() - openings(other, own).bit_count())
    value -= 0.025 * more(exposed)
    for corner, diagonal, beside in _CORNERS:
        if corner & empty:
            value -= 0.25 * more(diagonal) + 0.07 * more(beside)
        else:
            value += 0.55 * more(corner) + 0.08 * more(beside)
    value += 0.004 * max(0, _ENDGAME - empty.bit_count()) * more(ALL)
    return 0.98 * tanh(value)
