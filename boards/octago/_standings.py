"""How each side of an OctagO game stands, between two tiles."""

from math import sqrt, tanh
from operator import mul

from pbm.boards.octago._geometry import SLANT, WIDTH, Point
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK, Branch, Table
from pbm.boards.octago._weights import WEIGHTS

_ROOMY = 7
#: Branches cannot die once the bag is empty, so their dangers fade over its last tiles.
_LAST_TILES = 12


def standings(position: Position) -> dict[str, float]:
    """Each side's expected result."""
    if position.is_over:
        first = [side for side, rank in position.ranks().items() if rank == 1]
        return {side: float(len(first) == 1) if side in first else -1.0 for side in position.sides}
    weights = WEIGHTS["octago"]
    waiting = weights[len(weights) // 2 :]
    worth = {
        side: sum(map(mul, weights if side == position.turn else waiting, facts))
        for side, facts in features(position).items()
    }
    values = dict.fromkeys(position.out, -1.0)
    for side, own in worth.items():
        rivals = [other for each, other in worth.items() if each != side]
        # The strongest rival matters most, but a blow to any of them helps.
        values[side] = 0.99 * tanh(own - (max(rivals) + sum(rivals) / len(rivals)) / 2)
    return values


def features(position: Position) -> dict[str, list[float]]:
    """For each side that is still in."""
    table = position.table
    buds = {side: position.buds[side] - position.owing.count(side) for side in position.still_in}
    # A bud counts for more as they run out.
    scale = 2 / sqrt(2 + 2 * max(0, sum(buds.values())) / len(buds))
    fade = scale * min(1.0, sum(position.bag.values()) / _LAST_TILES)
    blanks = "".join([table.welcomes[n] for n, tile in table.tiles.items() if tile[0] == BLANK])
    return {
        side: [
            *(scale, scale * left, scale * (left <= 0), left < 0, fade * (side in position.owing)),
            *(fade * danger for danger in _dangers(table, side, blanks.count(side))),
        ]
        for side, left in buds.items()
    }


def room_of(table: Table, branch: Branch) -> set[Point]:
    """Where it could grow, up to as many places as make it safe."""
    room = set()
    for point in table.room_for(branch):
        room.add(point)
        if len(room) == _ROOMY:
            break
    return room


def _dangers(table: Table, side: str, blanks: int) -> list[float]:
    branches = [branch for branch in table.branches if branch.colour == side]
    sizes = sorted([len(branch.tiles) for branch in branches], reverse=True) or [0]
    to_go = table.fatal_size - sizes[0]
    cramp, narrow, huddled = 0.0, 0, 0
    for branch in branches:
        room = room_of(table, branch)
        cramp += 1 / len(room) - 1 / _ROOMY
        if len(room) < 5:
            narrow += 1
            xs, ys = zip(*room, strict=True)
            # One tile might cover them all.
            huddled += max(max(xs) - min(xs), max(ys) - min(ys)) <= max(WIDTH, 2 * SLANT)
    return [
        *(sizes[0] / table.fatal_size, to_go == 1, to_go == 2, to_go == 3),
        *(len(branches), len(branches) > 1, sum(sizes[1:]) / table.fatal_size),
        *(cramp, narrow, huddled, huddled > 0, blanks > 0, min(blanks, 3)),
        table.fatal_size - sizes[-1] <= 2 and not blanks,
    ]
