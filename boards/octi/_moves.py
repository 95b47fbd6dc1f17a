"""The listed moves, one at a time: a crowded board can have tens of millions."""

from collections.abc import Iterator
from itertools import product

from pbm.boards.octi._board import LETTERS, NAMES, PRONGS, Board, Pod, Square
from pbm.boards.octi._position import Position

#: For each hop of a jump, the square crossed and the square landed on.
Hops = tuple[tuple[Square, Square], ...]

#: Forward prongs come first, so that the first move listed is a fair example.
_HOLES = {"O": (0, 1, 7, 2, 6, 3, 5, 4), "X": (4, 3, 5, 2, 6, 1, 7, 0)}


def legal_moves(position: Position) -> Iterator[str]:
    """Each move of a single pod, with captures of whole squares."""
    board, mover, _ = position
    kinds = pod_kinds(position)
    if mover.prongs:
        for _, pod, name in kinds:
            yield from [f"{name}+{LETTERS[d]}" for d in _HOLES[mover.side] if not pod >> d & 1]
    yield from entries(position)
    for square, pod, name in kinds:
        for end in steps(position, square, pod):
            yield f"{name}-{end}"
        for hops in jumps(board, square, pod, position.standing(square)):
            for legs in product(*[(f"-{end}", f"-{end}x") for _, end in hops]):
                yield name + "".join(legs)
        if board.move_prongs:
            for new, old in product(range(8), PRONGS[pod]):
                if not pod >> new & 1:
                    yield f"{name}+{LETTERS[new]}-{LETTERS[old]}"


def is_stuck(position: Position) -> bool:
    return not position.entry_squares() and next(legal_moves(position), None) is None


def pod_kinds(position: Position) -> list[tuple[Square, Pod, str]]:
    """The mover's pods with their canonical names. Identical pods in a stack count once."""
    return [
        (square, pod, f"{square}{NAMES[position.name_for(square, pod)]}")
        for square, stack in sorted(position.mover.pods.items())
        for pod in dict.fromkeys(stack)
    ]


def entries(position: Position) -> list[str]:
    liberations = [f"{square}*" for square in position.liberation_squares()]
    return liberations + [str(square) for square in position.entry_squares()]


def steps(position: Position, start: Square, pod: Pod) -> list[Square]:
    ways = position.board.steps[start]
    return [ways[d] for d in PRONGS[pod] if d in ways and position.can_step_to(ways[d])]


def open_hops(
    board: Board, here: Square, pod: Pod, standing: set[Square]
) -> list[tuple[Square, Square]]:
    ways = board.hops[here]
    return [
        hop
        for d in PRONGS[pod]
        if (hop := ways.get(d)) and hop[0] in standing and hop[1] not in standing
    ]


def jumps(board: Board, start: Square, pod: Pod, standing: set[Square]) -> Iterator[Hops]:
    """Every chain of hops, depth first."""
    unfinished: list[tuple[Square, Hops, set[Square]]] = [(start, (), {start})]
    while unfinished:
        here, hops, barred = unfinished.pop()
        for over, end in open_hops(board, here, pod, standing):
            if over not in barred:
                longer = (*hops, (over, end))
                yield longer
                unfinished.append((end, longer, barred | {over}))
