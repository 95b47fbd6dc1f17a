"""Advice for the house player. Every weight is in turns: what it would take to make it up."""

from collections.abc import Iterator
from itertools import islice, product
from operator import itemgetter

from pbm.boards.octi._board import LETTERS, PRONGS, Pod, Square
from pbm.boards.octi._moves import Hops, entries, is_stuck, jumps, legal_moves, pod_kinds, steps
from pbm.boards.octi._notation import parse
from pbm.boards.octi._position import Army, Position
from pbm.boards.octi._race import turns_to_bases, turns_to_win
from pbm.boards.octi._reach import landings, winning_travel

MOST_MOVES = 40
#: Beyond one way to each square, the chains tried for each pod in the hope of more captures.
_MOST_CHAINS = 100

_POD = 3.0
_RESERVE_POD = 2.6
_FITTED_PRONG = 0.45
_SPARE_PRONG = 0.3
#: The share of its best capture that the side to move is credited with; it may be recaptured.
_THREAT = 0.6
#: The lead that is rated halfway to a win.
_CLEAR_LEAD = 10.0
_WIN_IN_ONE = 0.99


def evaluate(position: Position) -> float:
    """How the side to move stands."""
    if winning_travel(position):
        return _WIN_IN_ONE
    board, mover, enemy = position
    lead = _material(mover) - _material(enemy) + _THREAT * _best_capture(position)
    lead += turns_to_win(board, enemy, mover) - turns_to_win(board, mover, enemy)
    return lead / (abs(lead) + _CLEAR_LEAD)


def promising_moves(position: Position) -> list[str]:
    if win := winning_travel(position):
        return [str(win)]
    rated = [(1.0, move) for move in entries(position)]
    for square, pod, name in pod_kinds(position):
        rated += _pod_moves(position, square, pod, name)
    rated.sort(key=itemgetter(0), reverse=True)
    moves = [move for _, move in rated]
    if stranding := next(_stranding(position, moves), None):
        return [stranding]
    return moves[:MOST_MOVES] or list(islice(legal_moves(position), MOST_MOVES))


def _material(army: Army) -> float:
    pods = sum(_POD + _FITTED_PRONG * pod.bit_count() for s in army.pods.values() for pod in s)
    return pods + _RESERVE_POD * army.reserve + _SPARE_PRONG * army.prongs


def _capture_value(position: Position, hops: Hops) -> float:
    return sum(
        _POD + (_FITTED_PRONG + _SPARE_PRONG) * pod.bit_count()
        for over, _ in hops
        for pod in position.enemy.pods.get(over, ())
    )


def _best_capture(position: Position) -> float:
    values = [
        _capture_value(position, hops)
        for square, stack in position.mover.pods.items()
        for pod in stack
        if pod
        for hops in landings(position.board, square, pod, position.standing(square)).values()
    ]
    return max(values, default=0.0)


def _pod_moves(
    position: Position, square: Square, pod: Pod, name: str
) -> Iterator[tuple[float, str]]:
    """One pod's moves with a guess at their worth; to each square, only the richest jump."""
    board, mover, enemy = position

    def distance(at: Square, prongs: Pod) -> float:
        turns = turns_to_bases(board, enemy.bases, at, prongs, mover.prongs > 0)
        return min(turns) + sum(turns) / 20

    now = distance(square, pod)
    holes = [d for d in range(8) if d not in PRONGS[pod]]
    if mover.prongs:
        for new in holes:
            yield now - distance(square, pod | 1 << new), f"{name}+{LETTERS[new]}"
    elif board.move_prongs:
        for new, old in product(holes, PRONGS[pod]):
            gain = now - distance(square, pod ^ 1 << old | 1 << new)
            yield gain - 0.5, f"{name}+{LETTERS[new]}-{LETTERS[old]}"
    for end in steps(position, square, pod):
        yield now - distance(end, pod) + 0.5, f"{name}-{end}"

    standing = position.standing(square)
    chains = [
        *landings(board, square, pod, standing).values(),
        *islice(jumps(board, square, pod, standing), _MOST_CHAINS),
    ]
    chains.sort(key=lambda hops: (_capture_value(position, hops), -len(hops)))
    for end, hops in {hops[-1][1]: hops for hops in chains}.items():
        legs = "".join(f"-{to}x" if over in enemy.pods else f"-{to}" for over, to in hops)
        yield now - distance(end, pod) + _capture_value(position, hops), name + legs


def _stranding(position: Position, moves: list[str]) -> Iterator[str]:
    """Those of the moves that win by leaving the enemy unable to move."""
    enemy = position.enemy
    if enemy.reserve:
        return
    for move in moves:
        # An enemy with prongs to add is seldom stuck unless it loses pods.
        if ("x" in move or not enemy.prongs) and is_stuck(position.after(parse(move))):
            yield move
