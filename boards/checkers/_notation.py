"""Reading and writing moves such as 11-15 and 15x24x31, and saying why one is refused."""

import re
from itertools import pairwise

from pbm.boards import IllegalMove, UnreadableMove
from pbm.boards.checkers._rules import BITS, NUMBERS, Move, State, moves
from pbm.boards.grid import DarkSquares

GRID = DarkSquares(8, 8)
#: No colon, slash or dot joins squares, since 10:15, 11/15 and 9.14 are times and dates.
_JOIN = r"(?: ?(?:[-x\u00d7\u2010-\u2015]|->|to|takes) ?| )"
_MOVE = re.compile(rf"[0-9]{{1,2}}(?:{_JOIN}[0-9]{{1,2}})+!*")
_AS_IN_CHESS = re.compile(rf"[a-h][1-8](?:(?:{_JOIN}|:)?[a-h][1-8])+")


def spell(move: Move) -> str:
    path, taken = move
    return ("x" if taken else "-").join(str(NUMBERS[bit]) for bit in path)


def squares_of(text: str) -> list[str]:
    return re.findall("[0-9]+", text)


def read(state: State, text: str) -> str:
    """The canonical move. A capture may be given by its two ends, if only one fits them."""
    if not _MOVE.fullmatch(text := " ".join(text.lower().split())):
        raise (IllegalMove if _AS_IN_CHESS.fullmatch(text) else UnreadableMove)(
            "Write the numbers of the squares that the piece moves from and to, such as 11-15, "
            "or 22x15 for a capture."
        )
    typed = [GRID.read(square) for square in squares_of(text)]
    legal = {each: squares_of(each) for each in map(spell, moves(state))}
    begun = [move for move, path in legal.items() if path[: len(typed)] == typed]
    if begun and legal[begun[0]] == typed:
        return begun[0]
    by_ends = [move for move, path in legal.items() if [path[0], path[-1]] == typed]
    if len(fitting := list(dict.fromkeys(begun + by_ends))) == len(by_ends) == 1:
        return by_ends[0]
    if by_ends:
        raise IllegalMove(f"More than one capture fits. Write {' or '.join(fitting)}.")
    if begun:
        raise IllegalMove(f"A capture must go on while it can. Write {' or '.join(begun)}.")
    own = [move for move, path in legal.items() if path[0] == typed[0]]
    raise IllegalMove(f"{_broken_rule(state, typed)} You can play {', '.join(own or legal)}.")


def _broken_rule(state: State, typed: list[str]) -> str:
    start = BITS[int(typed[0])]
    if not start & state.own:
        return f"You have no piece on {typed[0]}."
    for here, there in pairwise(typed):
        (x, y), (to_x, to_y) = GRID.places[here], GRID.places[there]
        if abs(to_x - x) != abs(to_y - y) or abs(to_x - x) not in (1, 2):
            return "A piece moves one square along a diagonal, or two when it jumps."
        if BITS[int(there)] & (state.own | state.other) & ~start:
            return f"There is a piece on {there} already."
        if not start & state.kings and (int(there) < int(here)) != state.mover:
            if here != typed[0] and y in (0, 7):
                return "A man's move ends when it is crowned."
            return "Only a king may move or capture backwards."
        if abs(to_x - x) == 2:
            over = GRID.cells[(x + to_x) // 2, (y + to_y) // 2]
            if not BITS[int(over)] & state.other:
                return (
                    f"A jump must go over a piece of the other side, and there is none on {over}."
                )
        elif len(typed) > 2:
            return "A move is one step, or else jumps alone."
    return "You must capture when you can." if len(typed) == 2 else "No piece is jumped twice."
