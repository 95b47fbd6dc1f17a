"""A move in two taps: a spot, then one of the four tiles below the board."""

from pbm.boards import Choice
from pbm.boards.bitboards import bits
from pbm.boards.octex._board import Board
from pbm.boards.octex._notation import TILES
from pbm.boards.octex._picture import legend_area, spot_area, tile_icon


def choices(board: Board, begun: str) -> list[Choice]:
    grid = board.grid
    if not begun:
        spots = sorted(bits(board.open), key=grid.place)
        return [Choice(grid.names[s], f"Spot {grid.names[s]}", spot_area(grid, s)) for s in spots]
    if begun not in grid.spots:
        return []
    return [
        Choice(begun + tile, f"Tile {tile} on {begun}", legend_area(number), True, tile_icon(tile))
        for number, tile in enumerate(TILES)
    ]
