"""For the house player: who stands better, and which moves deserve a look."""

from collections.abc import Iterator
from math import tanh

from pbm.boards.octex._board import Board
from pbm.boards.octex._grid import bits
from pbm.boards.octex._notation import spell

_WIN_IN_ONE = 0.95
#: What a threat, a spot that would complete a line, and a bump are each worth.
_THREAT, _GAP, _BUMP = 0.3, 0.08, 0.03
_MOST_SPOTS = 20


def evaluate(board: Board, colour: int) -> float:
    mover = len(board.tiles) % 2
    ours, theirs = _gaps(board, mover), _gaps(board, 1 - mover)
    if any(True for _ in _winning_spots(board, mover, ours)):
        value = _WIN_IN_ONE
    else:
        # One tile seldom meets more than two threats, so there is no need to count further.
        threats = zip(range(2), _winning_spots(board, 1 - mover, theirs), strict=False)
        value = 0.8 * tanh(
            _GAP * (ours.bit_count() - theirs.bit_count())
            + _BUMP * (board.bumps[mover].bit_count() - board.bumps[1 - mover].bit_count())
            - _THREAT * len(list(threats))
        )
    return value if colour == mover else -value


def promising_moves(board: Board, colour: int) -> Iterator[str]:
    """Tiles at the spots that could decide the game, then at those nearest the other tiles."""
    grid = board.grid
    urgent = 0
    for side in (colour, 1 - colour):
        urgent |= _gaps(board, side) | _bridges(board, side)
    near = grid.spots_over(grid.grow(board.paint[0] | board.paint[1]))
    spots = [spot for spot in grid.centre_first if board.open >> spot & 1]
    spots.sort(key=lambda spot: (urgent >> spot & 1, near >> spot & 1), reverse=True)
    for bump in (colour, 1 - colour):
        for spot in spots[:_MOST_SPOTS]:
            yield from (spell(grid, spot, bump, diagonal) for diagonal in grid.corners)


def _winning_spots(board: Board, colour: int, gaps: int) -> Iterator[int]:
    """The spots where a tile would win for a colour.

    Only that colour's bump is tried. A tile with the other bump paints the same squares.
    """
    for spot in bits(gaps | _bridges(board, colour)):
        for diagonal in board.grid.corners:
            laid = board.with_tile(spot, colour, diagonal)
            if laid.winning_line(colour) and not laid.winning_line(1 - colour):
                yield spot
                break


def _gaps(board: Board, colour: int) -> int:
    """The open spots that are in a row with two bumps of a colour."""
    grid, own = board.grid, board.bumps[colour]
    gaps = 0
    for step in (*grid.straights, *grid.diagonals, *(2 * step for step in grid.diagonals)):
        pairs = own & own >> step
        gaps |= pairs >> step | pairs << 2 * step | own >> step & own << step
    return gaps & board.open


def _bridges(board: Board, colour: int) -> int:
    """The open spots where one tile might join the ends of a line that has no path."""
    grid = board.grid

    def within_reach(end: int) -> int:
        return grid.spots_over(grid.grow(board.ripples(colour, end)[-1]) | grid.around << end)

    spots = 0
    for first, _, last in board.lines(colour):
        spots |= within_reach(first) & within_reach(last)
    return spots & board.open
