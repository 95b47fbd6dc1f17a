"""Connect4 on integers. Bit 0 is a1 and bit 1 is a2; a spare bit tops each column."""

#: The discs of the side whose turn it is, and the other side's.
State = tuple[int, int]

COLUMN_BITS = 7
FOOT = sum(1 << COLUMN_BITS * column for column in range(7))
ALL = FOOT * 0b111111
#: Up, across, and the two diagonals.
_STEPS = (1, COLUMN_BITS, COLUMN_BITS - 1, COLUMN_BITS + 1)


def landings(state: State) -> int:
    """The lowest empty hole of each column."""
    return (state[0] | state[1]) + FOOT & ALL


def fours(discs: int) -> int:
    """The discs that are in a line of four."""
    found = 0
    for step in _STEPS:
        pairs = discs & discs >> step
        if starts := pairs & pairs >> 2 * step:
            found |= starts | starts << step | starts << 2 * step | starts << 3 * step
    return found


def threats(own: int, other: int) -> int:
    """The empty holes where one more of `own` would make four, now or once it can be reached."""
    found = 0
    for step in _STEPS:
        before, after = own << step, own >> step
        found |= before & own << 2 * step & (own << 3 * step | after)
        found |= after & own >> 2 * step & (own >> 3 * step | before)
    return found & ALL & ~(own | other)
