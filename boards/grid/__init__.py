"""A kit for boards of squares, points and hexagons.

A `GridGame` says what stands on its cells, and gets its diagram, picture and taps from that.
"""

from pbm.boards.grid._cells import Grid
from pbm.boards.grid._game import GridGame
from pbm.boards.grid._hexagons import Hexagons
from pbm.boards.grid._pieces import BLACK, CROSS, DOT, RING, WHITE, Piece, Scene, disc
from pbm.boards.grid._points import Points
from pbm.boards.grid._squares import Columns, DarkSquares, Squares

__all__ = [
    "BLACK",
    "CROSS",
    "DOT",
    "RING",
    "WHITE",
    "Columns",
    "DarkSquares",
    "Grid",
    "GridGame",
    "Hexagons",
    "Piece",
    "Points",
    "Scene",
    "Squares",
    "disc",
]
