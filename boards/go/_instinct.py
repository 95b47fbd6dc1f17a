"""How good each stone looks at a glance, with no search."""

from pbm.boards.go._board import each
from pbm.boards.go._position import Position

#: For a stone with room round it, by its distance from the edge.
_LINES = (-2.0, -0.5, 1.5, 1.5)
#: A sacrifice inside an eye is never larger.
_LARGEST_SACRIFICE = 5


def urges(position: Position, prey: int = 0) -> dict[str, float]:
    """Roughly in points. It leaves out stones that fill an own eye or could be taken at once.

    Stones may be given up next to `prey`, though, as capturing it can call for that.
    """
    board, own, other, empty = position.board, position.own, position.other, position.empty
    last = board.points.get(position.last, 0)
    near_last, near_any = (board.around(board.around(s) | s) for s in (last, own | other))
    liberties = [(g, board.around(g) & empty) for g in position.groups.values()]
    pressed = [(g, free) for g, free in liberties if free.bit_count() <= 2]
    found = {}
    for point in each(empty):
        if board.is_eye(point, own, other) or not position.allows(point):
            continue
        mine, theirs, free = board.place(point, own, other)
        hunts = bool(board.neighbours[point] & prey)
        is_lost = free.bit_count() == 1 and theirs == other
        if is_lost and board.joined(point, mine).bit_count() > _LARGEST_SACRIFICE * hunts:
            continue
        name = board.names[point]
        line = min(min(n, board.size - 1 - n) for n in board.grid.places[name])
        urge = (_LINES[line] if line < len(_LINES) else 0.5) * (0.4 if point & near_any else 1)
        urge += bool(point & near_last) + 4 * hunts + 0.3 * min(free.bit_count(), 4)
        urge += 0.5 * bool(board.neighbours[point] & other)
        urge -= 0.5 * max(0, (board.neighbours[point] & own).bit_count() - 1)
        for group, its in pressed:
            if its == point and (group & other or free.bit_count() > 2):
                urge += 3 + 2 * group.bit_count()
            elif its & point and its != point:
                urge += 1
        found[name] = urge
    return found


def cost_of_slip(position: Position, move: str) -> float:
    """In points, for a stone that `urges` leaves out: those of a group that can then be taken."""
    board, point = position.board, position.board.points[move]
    own, _, liberties = board.place(point, position.own, position.other)
    return 2 * board.joined(point, own).bit_count() if liberties.bit_count() == 1 else 1


def rough_lead(position: Position) -> float:
    """For the side to move, if each empty point goes to the side with the nearest stone."""
    board, own, other = position.board, position.own, position.other
    for _ in range(3):
        free = board.all ^ own ^ other
        mine, theirs = board.around(own) & free, board.around(other) & free
        own, other = own | mine & ~theirs, other | theirs & ~mine
    return own.bit_count() - other.bit_count() + position.komi * (1 if position.mover else -1)


def usual_gain(position: Position) -> float:
    """About how many points a move gains, where nothing is urgent."""
    return position.empty.bit_count() / position.board.size
