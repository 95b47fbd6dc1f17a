"""The board in ASCII, seen from above, drawn as the game's designer draws it."""

from functools import cache, lru_cache
from operator import attrgetter

from pbm.boards._contract import View
from pbm.boards.bitboards import bits
from pbm.boards.drawing import fold
from pbm.boards.octex._board import COLOURS, Board, Outcome, Tile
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


def diagram(board: Board, outcome: Outcome | None, view: View) -> str:
    """The board, then what a player needs in order to move."""
    notes = [f"{view.name(side)} plays {side.lower()}" for side in "OX" if side in view.names]
    lines = [_drawing(board), "", _LEGEND, ""]
    if notes:
        lines.append(fold(", ".join(notes) + ".", "  "))
    if not (outcome or view.verdict):
        raised = spot_names(board.grid, bits(board.open_above_board))
        lines.append(fold(f"Open spots above level 0: {raised or 'none'}", "  "))
    return "\n".join(lines).rstrip()


def _drawing(board: Board) -> str:
    grid = board.grid
    drawing = bytearray(_empty(grid))
    for tile in sorted(board.tiles, key=attrgetter("level")):
        for place, strip in _strips(grid, tile):
            drawing[place] = strip
    rows = "\n".join(map(str.rstrip, drawing.decode().split("\n"))).strip("\n")
    letters = " " * (_margin(grid) + _ACROSS) + "  ".join(grid.columns)
    return "\n\n".join([letters, rows, letters])


def _margin(grid: Grid) -> int:
    """The room for a row's number, on each side."""
    return len(str(grid.span))


def _width(grid: Grid) -> int:
    """Of every line, with its margins and its line break."""
    return _ACROSS * (grid.span + 1) + 2 * _margin(grid) + 2


def _centre(grid: Grid, spot: int) -> int:
    """Its index in the drawing."""
    column, row = grid.place(spot)
    return _margin(grid) + _ACROSS * (column + 1) + _DOWN * (grid.span - row) * _width(grid)


@cache
def _empty(grid: Grid) -> bytes:
    labels = [""] * (_DOWN * (grid.span + 1) + 1)
    labels[_DOWN:-1:_DOWN] = map(str, range(grid.span, 0, -1))
    margin = _margin(grid)
    between = " " * (_width(grid) - 2 * margin - 1)
    lines = (f"{label:>{margin}}{between}{label:<{margin}}\n" for label in labels)
    drawing = bytearray("".join(lines).encode())
    for spot in bits(grid.holes):
        drawing[_centre(grid, spot)] = ord("+")
    return bytes(drawing)


@lru_cache(maxsize=256)  # the usual board has 55 places for its four tiles
def _strips(grid: Grid, tile: Tile) -> list[tuple[slice, bytearray]]:
    """Each row of a tile's outline, and its place. Bytes would be copied at every use."""
    bump, one, other = (COLOURS[c] for c in (tile.colour, *map(tile.colour_on, "\\/")))
    outline = "---", f"/{one} {other}\\", f"|  {bump}  |", f"\\{other} {one}/", "---"
    strips = []
    for down, strip in enumerate(outline, -_DOWN):
        start = _centre(grid, tile.spot) + down * _width(grid) - len(strip) // 2
        strips.append((slice(start, start + len(strip)), bytearray(strip, "ascii")))
    return strips
