"""How many turns an army is from winning, if nobody gets in its way."""

from functools import cache, lru_cache
from itertools import combinations, product

from pbm.boards.octi._board import OFFSETS, Board, Pod, Square
from pbm.boards.octi._position import Army

#: Stands for "not without help": more turns than crossing the board takes.
FAR = 11
#: What it costs to clear a base that its owner is sitting on.
_SIEGE = 3


@lru_cache(maxsize=100_000)
def turns_to_bases(
    board: Board, bases: tuple[Square, ...], square: Square, pod: Pod, can_add: bool
) -> tuple[int, ...]:
    """For each base, the steps to it and the prongs that the pod must add to make them."""
    return tuple(
        min(
            [FAR]
            + [
                length + (needs & ~pod).bit_count()
                for needs, length in _marches(board, square, base)
                if can_add or not needs & ~pod
            ]
        )
        for base in bases
    )


def turns_to_win(board: Board, army: Army, enemy: Army) -> float:
    bases, can_add = enemy.bases, army.prongs > 0
    runners = [
        turns_to_bases(board, bases, square, pod, can_add)
        for square, stack in army.pods.items()
        for pod in stack
    ]
    sieges = [_SIEGE * (base in enemy.pods) for base in bases]
    if board.form.bases_to_win == 1:
        races = sorted(min(map(int.__add__, turns, sieges)) for turns in runners)
        first, second, *_ = *races, FAR + _SIEGE, FAR + _SIEGE
        # One runner is easily stopped, so the next best counts too.
        return (3 * first + second) / 4

    if held := [base for base in bases if base in army.pods]:
        entering = tuple(1 + n for n in turns_to_bases(board, bases, held[0], 0, can_add))
        runners += [entering] * min(2, army.reserve + army.captured)
    return sum(sieges) + _share_out(runners, len(bases))


def _share_out(runners: list[tuple[int, ...]], bases: int) -> int:
    """The total turns when each base has a runner of its own, nearest pairs first."""
    pairs = sorted(
        (turns, runner, base)
        for runner, row in enumerate(runners)
        for base, turns in enumerate(row)
    )
    served: dict[int, int] = {}
    busy = set()
    for turns, runner, base in pairs:
        if base not in served and runner not in busy:
            served[base] = turns
            busy.add(runner)
    return sum(served.values()) + FAR * (bases - len(served))


@cache
def _marches(board: Board, start: Square, end: Square) -> list[tuple[Pod, int]]:
    (column, row), (to_column, to_row) = divmod(start, 10), divmod(end, 10)
    laps = (-1, 0, 1) if board.wrap else (0,)
    return [
        march
        for across, up in product(laps, laps)
        for march in _straight_lines(
            to_column - column + across * board.form.columns, to_row - row + up * board.form.rows
        )
    ]


@cache
def _straight_lines(east: int, north: int) -> list[tuple[Pod, int]]:
    """The prongs and the number of steps for each way to go that far in up to two directions."""
    ways = set()
    for (a, (ax, ay)), (b, (bx, by)) in combinations(enumerate(OFFSETS), 2):
        if area := ax * by - ay * bx:
            along_a, spare_a = divmod(east * by - north * bx, area)
            along_b, spare_b = divmod(ax * north - ay * east, area)
            if not (spare_a or spare_b) and min(along_a, along_b) >= 0 and along_a + along_b < FAR:
                ways.add((bool(along_a) << a | bool(along_b) << b, along_a + along_b))
    return sorted(ways)
