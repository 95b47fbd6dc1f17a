"""The house player's judgement: buds in hand, less those that living branches will soon cost."""

from itertools import islice

from pbm.boards.octago._geometry import WIDTH, Point
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import Branch, Table

#: The chance of being shut in, by the number of places where a branch could grow.
_CRAMP = (1.0, 0.5, 0.35, 0.2, 0.12, 0.06, 0.03, 0.0)
#: The chance of outgrowing the limit when one tile short; it fades as a power of the size.
_BULK = 0.7
_BULK_POWER = 2
_MOST_TARGETS = 6
_MOST_TRIED = 48
_MOST_OFFERED = 5


def evaluate(position: Position, side: str) -> float:
    if side in position.out:
        return -1.0
    worth: dict[str, float] = {
        each: position.buds[each] - position.owing.count(each) for each in position.still_in
    }
    # Branches cannot die once the bag is empty, so their dangers fade as it runs out.
    time_left = min(1.0, sum(position.bag.values()) / 12)
    for branch in position.table.branches:
        if branch.colour in worth:
            worth[branch.colour] -= time_left * _danger(position.table, branch)
    own = worth.pop(side)
    if not worth:
        return 1.0
    # The strongest rival matters most, but a blow to any of them helps.
    lead = own - (max(worth.values()) + sum(worth.values()) / len(worth)) / 2
    return lead / (abs(lead) + 3)


def promising_moves(position: Position, side: str) -> list[str]:
    """The few best by their immediate effect, out of a bounded number tried."""
    worth = {}
    for point in _worth_trying(position, side):
        after = position.copy()
        after.lay(point)
        if after.is_over:
            value = 1.0 if after.ranks()[side] == 1 else -1.0
        else:
            value = evaluate(after, side)
        worth[position.table.places[point].name] = value
    return sorted(worth, key=worth.__getitem__, reverse=True)[:_MOST_OFFERED]


def _room(table: Table, branch: Branch) -> list[Point]:
    return list(islice(table.room_for(branch), len(_CRAMP) - 1))


def _danger(table: Table, branch: Branch) -> float:
    bulk = _BULK * (len(branch.tiles) / (table.fatal_size - 1)) ** _BULK_POWER
    return bulk + (1 - bulk) * _CRAMP[len(_room(table, branch))]


def _worth_trying(position: Position, side: str) -> list[Point]:
    """Places that crowd the most cramped rival branches, then the newest."""
    points = [point for point, _ in position.legal_places()][::-1]
    if len(points) > _MOST_TRIED:
        table = position.table
        rivals = set(position.still_in) - {side}
        rooms = (_room(table, branch) for branch in table.branches if branch.colour in rivals)
        targets = [room[0] for room in sorted(rooms, key=len)[:_MOST_TARGETS]]
        points.sort(
            key=lambda point: all(
                max(abs(point[0] - x), abs(point[1] - y)) > WIDTH for x, y in targets
            )
        )
    return points[:_MOST_TRIED]
