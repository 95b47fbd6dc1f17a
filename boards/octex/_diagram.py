"""The board in ASCII, seen from above, drawn as the game's designer draws it."""

from functools import cache

from pbm.boards._contract import View
from pbm.boards.bitboards import bits
from pbm.boards.drawing import fold
from pbm.boards.octex._board import COLOURS, Board
from pbm.boards.octex._grid import Grid
from pbm.boards.octex._notation import spot_names

_LEGEND = r"""
  ---       ---       ---       ---
 /o|x\     /x|o\     /o|x\     /x|o\
|--o--|   |--o--|   |--x--|   |--x--|
 \x|o/     \o|x/     \x|o/     \o|x/
  ---       ---       ---       ---
 1 o\      2 o/      3 x/      4 x\
""".strip("\n")

# The characters and lines from one spot to the next, which are also half a tile.
_ACROSS = 3
_DOWN = 2


def diagram(board: Board, view: View) -> str:
    """The board, then what a player needs in order to move."""
    notes = [f"{view.name(side)} plays {side.lower()}" for side in "OX" if side in view.names]
    lines = [_drawing(board), "", _LEGEND, ""]
    if notes:
        lines.append(fold(", ".join(notes) + ".", "  "))
    raised = spot_names(board.grid, bits(board.open_above_board))
    lines.append(fold(f"Open spots above level 0: {raised or 'none'}", "  "))
    return "\n".join(lines)


def _centre(grid: Grid, spot: int) -> tuple[int, int]:
    column, row = grid.place(spot)
    return _ACROSS * (column + 1), _DOWN * (grid.span - row)


@cache
def _empty_rows(grid: Grid) -> tuple[str, ...]:
    rows = [[" "] * (_ACROSS * (grid.span + 1) + 1) for _ in range(_DOWN * (grid.span + 1) + 1)]
    for spot in bits(grid.holes):
        x, y = _centre(grid, spot)
        rows[y][x] = "+"
    return tuple(map("".join, rows))


def _drawing(board: Board) -> str:
    grid = board.grid
    rows = list(_empty_rows(grid))
    for tile in sorted(board.tiles, key=lambda tile: tile.level):
        x, y = _centre(grid, tile.spot)
        for row, strip in enumerate(_outline(tile.colour, tile.colour_on("\\")), y - _DOWN):
            reach = len(strip) // 2
            rows[row] = rows[row][: x - reach] + strip + rows[row][x + reach + 1 :]

    margin = len(str(grid.span))
    labels = {_DOWN * (grid.span - row): str(row + 1) for row in range(grid.span)}
    lines = []
    for y, row_text in enumerate(rows):
        label = labels.get(y, "")
        lines.append(f"{label:>{margin}}{row_text}{label}".rstrip())
    letters = " " * (margin + _ACROSS) + "  ".join(grid.columns)
    return "\n\n".join([letters, "\n".join(lines).strip("\n"), letters])


@cache
def _outline(bump: int, north_west: int) -> tuple[str, ...]:
    one, other = COLOURS[north_west], COLOURS[1 - north_west]
    return "---", f"/{one} {other}\\", f"|  {COLOURS[bump]}  |", f"\\{other} {one}/", "---"
