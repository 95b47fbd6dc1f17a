"""What the last tile brought about, in words."""

from collections.abc import Sequence

from pbm.boards.octex._board import COLOURS, Board, Line, Outcome
from pbm.boards.octex._notation import spot_names


def news(board: Board, outcome: Outcome | None, names: Sequence[str]) -> list[str]:
    if not board.tiles:
        return []
    return _stacking(board) + (_ending(board, outcome, names) if outcome else _prospects(board))


def _stacking(board: Board) -> list[str]:
    *earlier, tile = board.tiles
    if tile.level == 0:
        return []
    hidden = [under.colour for under in earlier if under.spot == tile.spot]
    hides = f" and hides the {COLOURS[hidden[-1]]} bump beneath it" if hidden else ""
    return [f"The tile sits on level {tile.level}{hides}."]


def _prospects(board: Board) -> list[str]:
    """Why a new line has not won, and where the pile can now rise."""
    grid, tile = board.grid, board.tiles[-1]
    sentences = [
        f"The {COLOURS[tile.colour]} bumps at {spot_names(grid, line)} are in a line, "
        "but no path joins its ends."
        for line in board.lines(tile.colour)
        if tile.spot in line
    ]
    # A spot diagonally next to the tile, and one level up, cannot have been open without it.
    opened = [
        spot
        for spot in grid.touching(tile.spot)
        if spot in grid.names and board.open >> spot & 1 and board.next_level(spot) > tile.level
    ]
    if opened:
        holes = "A hole opens" if len(opened) == 1 else "Holes open"
        sentences.append(f"{holes} on level {tile.level + 1} at {spot_names(grid, opened)}.")
    return sentences


def _ending(board: Board, outcome: Outcome, names: Sequence[str]) -> list[str]:
    def joined(colour: int, line: Line) -> str:
        return (
            f"{names[colour]} has a line of {COLOURS[colour]} bumps at "
            f"{spot_names(board.grid, line)}, and a path joins its ends."
        )

    if outcome.winner is None:
        return ["The pyramid is full, and neither player has a line with a path."]
    sentences = [joined(colour, line) for colour, line in enumerate(outcome.lines) if line]
    if all(outcome.lines):
        loser = names[1 - outcome.winner]
        sentences.append(f"That tile made a line for both players, so {loser}, who laid it, loses.")
    return sentences
