"""What stays fixed through a game: the squares, the directions and the form of the rules."""

from dataclasses import dataclass
from functools import cache
from itertools import product

#: The column digit and the row digit read as one number, so 11 is south-west.
Square = int
#: 0 for prong a (north), then clockwise to 7 for prong h.
Direction = int
#: A pod is no more than its prongs: a bit for each direction.
Pod = int

LETTERS = "abcdefgh"
COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
#: Columns east and rows north, for each direction.
OFFSETS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))
FULL: Pod = 255
PRONGS = tuple(tuple(d for d in range(8) if pod >> d & 1) for pod in range(FULL + 1))
#: Each pod's prongs as they are typed.
NAMES = tuple("".join(LETTERS[d] for d in prongs) for prongs in PRONGS)


@dataclass(frozen=True, eq=False)
class Form:
    """How the three games differ."""

    columns: int
    rows: int
    bases: dict[str, tuple[Square, ...]]
    prongs: int
    reserve: int = 0
    stacks: bool = False
    liberation: bool = False
    bases_to_win: int = 1


_SMALL_BASES: dict[str, tuple[Square, ...]] = {"O": (22, 32, 42, 52), "X": (26, 36, 46, 56)}
_LARGE_BASES: dict[str, tuple[Square, ...]] = {"O": (33, 53, 73), "X": (37, 57, 77)}

BASIC = Form(6, 7, _SMALL_BASES, prongs=12)
FAST = Form(9, 9, _LARGE_BASES, prongs=25, reserve=4, stacks=True)
CLASSIC = Form(
    9, 9, _LARGE_BASES, prongs=25, reserve=4, stacks=True, liberation=True, bases_to_win=3
)


class Board:
    """A form with its options, and the ways from square to square."""

    def __init__(self, form: Form, wrap: bool, move_prongs: bool) -> None:
        self.form = form
        self.wrap = wrap
        self.move_prongs = move_prongs
        #: From each square, the neighbour in each direction that has one.
        self.steps: dict[Square, dict[Direction, Square]] = {
            10 * column + row: self._neighbours(column, row)
            for column, row in product(range(1, form.columns + 1), range(1, form.rows + 1))
        }
        #: From each square, the square crossed and the square landed on.
        self.hops: dict[Square, dict[Direction, tuple[Square, Square]]] = {
            square: {
                d: (over, self.steps[over][d]) for d, over in ways.items() if d in self.steps[over]
            }
            for square, ways in self.steps.items()
        }

    def _neighbours(self, column: int, row: int) -> dict[Direction, Square]:
        columns, rows = self.form.columns, self.form.rows
        found = {}
        for direction, (east, north) in enumerate(OFFSETS):
            x, y = column + east - 1, row + north - 1
            if self.wrap or (0 <= x < columns and 0 <= y < rows):
                found[direction] = 10 * (x % columns + 1) + y % rows + 1
        return found

    def way(self, start: Square, end: Square) -> tuple[Direction, Square | None] | None:
        """The direction of a step or hop and the square it crosses, or None if it is neither."""
        for direction, neighbour in self.steps[start].items():
            if neighbour == end:
                return direction, None
            if self.steps[neighbour].get(direction) == end:
                return direction, neighbour
        return None


@cache
def board_for(form: Form, wrap: bool, move_prongs: bool) -> Board:
    return Board(form, wrap, move_prongs)
