"""Reversi on two integers, the mover's discs and the other side's. Bit 0 is a1, and bit 1 is b1."""

ALL = (1 << 64) - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
#: Each shift, with the squares on which a disc can be trapped that way without wrapping round.
_WAYS = ((1, _INNER_COLUMNS), (7, _INNER_COLUMNS), (8, ALL), (9, _INNER_COLUMNS))


def openings(own: int, other: int) -> int:
    """The empty squares where the mover would trap a disc."""
    found = 0
    for step, inner in _WAYS:
        between = other & inner
        run = own << step & between
        while run:
            found |= (run := run << step)
            run &= between
        run = own >> step & between
        while run:
            found |= (run := run >> step)
            run &= between
    return found & ALL & ~(own | other)


def trapped(own: int, other: int, square: int) -> int:
    """The discs that a move on that square turns over."""
    found = 0
    for step, inner in _WAYS:
        between = other & inner
        run, at = 0, 1 << square << step
        while at & between:
            run, at = run | at, at << step
        found |= run if at & own else 0
        run, at = 0, 1 << square >> step
        while at & between:
            run, at = run | at, at >> step
        found |= run if at & own else 0
    return found
