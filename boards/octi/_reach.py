"""Where a pod can get to in one turn, found square by square and not route by route."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from pbm.boards.octi._board import Board, Pod, Square
from pbm.boards.octi._moves import Hops, open_hops, steps
from pbm.boards.octi._notation import Leg, Route, Travel
from pbm.boards.octi._position import Position


def landings(board: Board, start: Square, pod: Pod, standing: set[Square]) -> dict[Square, Hops]:
    """Every other square that the pod can jump to, with a shortest legal way there.

    Remembering every square crossed would mean trying every chain. So the rule against crossing
    a square twice is kept only for the squares where an earlier attempt broke it.
    """
    watched: set[Square] = set()
    while True:
        ways = _spread(board, start, pod, standing, watched)
        twice = next(_crossed_twice(ways.values()), None)
        if twice is None:
            return ways
        watched.add(twice)


def _spread(
    board: Board, start: Square, pod: Pod, standing: set[Square], watched: set[Square]
) -> dict[Square, Hops]:
    ways: dict[Square, Hops] = {}
    queue: list[tuple[Square, Hops, frozenset[Square]]] = [(start, (), frozenset())]
    # A second arrival on a square is of use only if it has spared a watched square.
    arrivals: dict[Square, list[frozenset[Square]]] = {start: [frozenset()]}
    for here, hops, spent in queue:
        for over, end in open_hops(board, here, pod, standing):
            if over == start or over in spent:
                continue
            now_spent = spent | {over} if over in watched else spent
            earlier = arrivals.setdefault(end, [])
            if not any(map(now_spent.issuperset, earlier)):
                earlier.append(now_spent)
                longer = (*hops, (over, end))
                ways.setdefault(end, longer)
                queue.append((end, longer, now_spent))
    return ways


def _crossed_twice(ways: Iterable[Hops]) -> Iterator[Square]:
    for hops in ways:
        crossed = set()
        for over, _ in hops:
            if over in crossed:
                yield over
            crossed.add(over)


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
