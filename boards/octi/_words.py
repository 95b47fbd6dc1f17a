"""Phrases shared by the refusals, the news and the drawings."""

from collections.abc import Iterable

from pbm.boards._words import listed
from pbm.boards.octi._board import NAMES, Board, Pod, Square
from pbm.boards.octi._position import Position


def pod_names(square: Square, pods: Iterable[Pod]) -> list[str]:
    return [f"{square}{NAMES[pod]}" for pod in pods]


def prongs_of(pod: Pod) -> str:
    if not (letters := NAMES[pod]):
        return "no prongs"
    return f"prong{'s' * (len(letters) > 1)} {listed(letters)}"


def stack_letters(position: Position) -> dict[Square, str]:
    """A capital for each stack, in reading order."""
    stacks = position.mover.pods | position.enemy.pods
    squares = sorted((at for at in stacks if len(stacks[at]) > 1), key=lambda at: (-(at % 10), at))
    return {square: chr(ord("A") + n) for n, square in enumerate(squares)}


def goal(board: Board) -> str:
    aim = "Reach an enemy base" if board.form.bases_to_win == 1 else "Hold all three enemy bases"
    return f"{aim} to win." + (" Opposite edges are joined." if board.wrap else "")
