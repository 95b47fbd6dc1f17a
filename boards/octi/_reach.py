"""Where a pod can get to in one turn, found square by square and not route by route."""

from itertools import permutations

from pbm.boards.octi._board import Board, Pod, Square
from pbm.boards.octi._moves import Hops, open_hops, steps
from pbm.boards.octi._notation import Leg, Route, Travel
from pbm.boards.octi._position import Position

#: A hop by the square that it leaves and the square that it crosses.
_Banned = frozenset[tuple[Square, Square]]


def landings(board: Board, start: Square, pod: Pod, standing: set[Square]) -> dict[Square, Hops]:
    """Every other square that the pod can jump to, with one legal way there."""

    def spread(banned: _Banned) -> dict[Square, Hops]:
        """Shortest ways, heedless of the rule that a square is crossed only once."""
        ways: dict[Square, Hops] = {start: ()}
        queue = [start]
        for here in queue:
            for over, end in open_hops(board, here, pod, standing):
                if end not in ways and over != start and (here, over) not in banned:
                    ways[end] = (*ways[here], (over, end))
                    queue.append(end)
        del ways[start]
        return ways

    def mend(hops: Hops, banned: _Banned) -> Hops | None:
        """If two hops cross one square, any legal way does without one or the other."""
        here, came_from = start, dict[Square, Square]()
        for over, end in hops:
            if over in came_from:
                for origin in (here, came_from[over]):
                    stricter = banned | {(origin, over)}
                    detour = spread(stricter).get(hops[-1][1])
                    if detour and (mended := mend(detour, stricter)):
                        return mended
                return None
            came_from[over], here = here, end
        return hops

    free: _Banned = frozenset()
    return {end: way for end, hops in spread(free).items() if (way := mend(hops, free))}


def winning_travel(position: Position) -> Travel | None:
    """A move that takes the bases still needed, if there is one. It may split a stack."""
    board, mover, enemy = position
    missing = [base for base in enemy.bases if base not in mover.pods]
    needed = board.form.bases_to_win - (len(enemy.bases) - len(missing))
    goals = [base for base in missing if base not in enemy.pods]
    if len(goals) < needed:
        return None
    for start, stack in mover.pods.items():
        armed = [pod for pod in stack if pod]
        # One pod must stay behind to hold a base already taken.
        if min(len(armed), len(stack) - (start in enemy.bases)) < needed:
            continue
        ways = {pod: _ways_to(position, start, pod, goals) for pod in armed}
        for pods in permutations([pod for pod in armed if ways[pod]], needed):
            for ends in permutations(goals, needed):
                pairs = list(zip(pods, ends, strict=True))
                if all(end in ways[pod] for pod, end in pairs):
                    return Travel(tuple(ways[pod][end] for pod, end in pairs))
    return None


def _ways_to(
    position: Position, start: Square, pod: Pod, goals: list[Square]
) -> dict[Square, Route]:
    paths = {end: [end] for end in steps(position, start, pod) if end in goals}
    for end, hops in landings(position.board, start, pod, position.standing(start)).items():
        if end in goals:
            paths.setdefault(end, [square for _, square in hops])
    named = position.name_for(start, pod)
    return {end: Route(start, named, tuple(map(Leg, path))) for end, path in paths.items()}
