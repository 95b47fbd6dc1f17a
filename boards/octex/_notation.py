"""Reading a move as typed, and saying what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterable

from pbm.boards._contract import IllegalMove, UnreadableMove
from pbm.boards.bitboards import bits
from pbm.boards.octex._board import COLOURS, Board
from pbm.boards.octex._grid import Grid

#: The four tiles, in the order in which players number them from 1.
TILES = ("o\\", "o/", "x/", "x\\")

_FEW_SPOTS = 8
_MOVE = re.compile(r"([a-z])([0-9]{1,2})(?:-([0-9])|-?([ox]?)([/\\]?)([ox]?))")
_SPACED_NUMBER = re.compile(r"([a-z] ?[0-9]{1,2}) ([0-9])")
# Phones and word processors turn a hyphen into one of these.
_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


def parts(grid: Grid, move: str) -> tuple[int, int, str]:
    """The spot, colour and diagonal of a canonical move."""
    return grid.spots[move[:-2]], COLOURS.index(move[-2]), move[-1]


def spell(grid: Grid, spot: int, colour: int, diagonal: str) -> str:
    return grid.names[spot] + COLOURS[colour] + diagonal


def spot_names(grid: Grid, spots: Iterable[int]) -> str:
    return " ".join(grid.names[spot] for spot in sorted(spots, key=grid.place))


def read_move(board: Board, text: str) -> str:
    """The canonical spelling of a legal move."""
    found = _MOVE.fullmatch(_tidy(text))
    if not found:
        raise UnreadableMove(
            "An Octex move is a spot, the bump's colour (o or x) and the diagonal that the bump "
            "joins (/ or \\), such as e5x/ or c3o\\. A spot and a tile's number, e5-1 to e5-4, "
            "also works."
        )
    column, row, number, colour, diagonal, late_colour = found.groups("")
    name = f"{column}{int(row)}"
    if fault := _fault_of_spot(board, name):
        raise IllegalMove(f"{fault} {_open_spots(board)}".rstrip())
    tile = TILES[int(number) - 1] if "1" <= number <= "4" else colour + late_colour + diagonal
    if tile not in TILES:
        choices = ", ".join(f"{name}{tile} ({name}-{n})" for n, tile in enumerate(TILES, 1))
        raise IllegalMove(f"Say which of the four tiles goes at {name}: {choices}.")
    return name + tile


def _tidy(text: str) -> str:
    words = unicodedata.normalize("NFKC", text).lower().translate(_DASHES).split()
    if spaced := _SPACED_NUMBER.fullmatch(" ".join(words)):
        words = [*spaced[1].split(), "-", spaced[2]]
    # People who know shells and Markdown double the backslash.
    return "".join(words).replace("\\\\", "\\")


def _fault_of_spot(board: Board, name: str) -> str | None:
    grid = board.grid
    if name not in grid.spots:
        if name[0] in grid.columns and 1 <= int(name[1:]) <= grid.span:
            return (
                f"There is no hole at {name}. A tile goes in a board hole (a1, c1, a3 and so on) "
                "or in the hole between four tiles (b2, d2, b4 and so on)."
            )
        return (
            f"That spot is off the board, which has columns a to {grid.columns[-1]} "
            f"and rows 1 to {grid.span}."
        )
    spot = grid.spots[name]
    if board.open >> spot & 1:
        return None
    level = board.next_level(spot)
    if level > min(min(at, grid.span - 1 - at) for at in grid.place(spot)):
        return f"The hole at {name} is filled, and the pyramid rises no higher there."
    missing = [under for under in grid.touching(spot) if not board.levels[level - 1] >> under & 1]
    needs = f"four tiles on level {level - 1} to rest on, and lacks {spot_names(grid, missing)}."
    if level == 1:
        return f"There is no hole at {name} yet: a tile there needs {needs}"
    return f"The hole at {name} is filled. Another tile there needs {needs}"


def _open_spots(board: Board) -> str:
    if board.open.bit_count() > _FEW_SPOTS:
        return ""
    return f"Open spots: {spot_names(board.grid, bits(board.open))}."
