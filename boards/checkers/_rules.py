"""Checkers on integers, with spare bits placed so that every diagonal step is a shift of 4 or 5."""

from collections.abc import Iterator
from typing import NamedTuple

from pbm.boards.bitboards import bits

#: The bit of each square, by its number.
BITS = {number: 1 << number - 1 + (number - 1) // 8 for number in range(1, 33)}
NUMBERS = {bit: number for number, bit in BITS.items()}
ALL = sum(NUMBERS)
#: The rows from the top, where Black starts.
ROWS = [sum(BITS[4 * row + n] for n in (1, 2, 3, 4)) for row in range(8)]
#: Forty moves each.
MOST_QUIET = 80

#: The bits of the squares on which the piece stands in turn, and of all that it captures.
Move = tuple[tuple[int, ...], int]


class State(NamedTuple):
    #: The pieces of the side whose turn it is, and the other side's.
    own: int = sum(ROWS[:3])
    other: int = sum(ROWS[5:])
    kings: int = 0
    #: 0 for Black.
    mover: int = 0
    #: Each position since a capture or a man's move, neither of which can be undone.
    earlier: tuple[tuple[int, int], ...] = ()


def _going(state: State) -> tuple[int, int]:
    """The mover's pieces that may go down the board, and those that may go up."""
    own = state.own
    return (own & state.kings, own) if state.mover else (own, own & state.kings)


def jumpers(state: State) -> int:
    """The mover's pieces that can capture."""
    (down, up), other = _going(state), state.other
    empty = ALL ^ state.own ^ other
    return down & (other >> 4 & empty >> 8 | other >> 5 & empty >> 10) | up & (
        other << 4 & empty << 8 | other << 5 & empty << 10
    )


def steppers(state: State) -> int:
    """The mover's pieces that have an empty square to step to."""
    (down, up), empty = _going(state), ALL ^ state.own ^ state.other
    return down & (empty >> 4 | empty >> 5) | up & (empty << 4 | empty << 5)


def _steps(state: State, piece: int) -> tuple[int, ...]:
    return (4, 5, -4, -5) if piece & state.kings else (-4, -5) if state.mover else (4, 5)


def _shifted(bit: int, step: int) -> int:
    return bit << step if step > 0 else bit >> -step


def moves(state: State) -> list[Move]:
    empty, found = ALL ^ state.own ^ state.other, list[Move]()
    capturing = jumpers(state)
    for number in bits(capturing or steppers(state)):
        steps = _steps(state, piece := 1 << number)
        if capturing:
            found += _jumps(((piece,), 0), steps, state.other, empty | piece)
        else:
            found += [((piece, to), 0) for step in steps if (to := _shifted(piece, step) & empty)]
    return found


def _jumps(begun: Move, steps: tuple[int, ...], prey: int, empty: int) -> Iterator[Move]:
    """A man keeps its steps to the end, so its move stops on the row where it is crowned."""
    (path, taken), goes_on = begun, False
    for step in steps:
        over = _shifted(path[-1], step) & prey & ~taken
        if to := _shifted(over, step) & empty:
            goes_on = True
            yield from _jumps(((*path, to), taken | over), steps, prey, empty)
    if not goes_on:
        yield begun


def after(state: State, move: Move) -> State:
    (own, other, kings, mover, earlier), (path, taken) = state, move
    start, end = path[0], path[-1]
    earlier = (*earlier, (own, other)) if start & kings and not taken else ()
    if start & kings or end & ROWS[0 if mover else 7]:
        kings = kings & ~start | end
    return State(other ^ taken, own ^ start | end, kings & ~taken, 1 - mover, earlier)


def is_stuck(state: State) -> bool:
    return not (steppers(state) or jumpers(state))


def times_seen(state: State) -> int:
    """While only kings move, the squares of the two sides say where the kings are too."""
    return 1 + state.earlier[-2::-2].count((state.own, state.other))


def is_drawn(state: State) -> bool:
    """Unless the mover `is_stuck`, which comes first."""
    return len(state.earlier) >= MOST_QUIET or times_seen(state) >= 3
