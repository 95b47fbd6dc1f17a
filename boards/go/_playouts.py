"""The built-in search: it plays many quick games to the end, and sees who gets each point."""

from collections import Counter
from contextlib import suppress
from functools import lru_cache
from random import Random
from statistics import fmean

from pbm.boards.engine import Budget, Spent
from pbm.boards.go._board import Board, each
from pbm.boards.go._instinct import rough_lead, urges
from pbm.boards.go._position import Position
from pbm.boards.go._survey import Fates, Survey

#: So many games tell who owns each point, which is settled if one side gets this share.
_GAMES, _SURE = 64, 0.75
#: The first glance at a move counts as much as so many games.
_TRUST = 12
#: For each point of the board, in one game.
_WORK = 1.5
#: A larger group never fills its last liberty but one, so that a seki stands.
_LARGEST_SACRIFICE = 3


def survey(position: Position, budget: Budget, rng: Random, *, late: bool) -> Survey:
    """A move is credited with each game in which its side was the first to play there.

    If it is `late`, the moves that change nothing are left out.
    """
    board = position.board
    glance = _useful(position) if late else urges(position)
    leads: list[float] = []
    totals, counts = dict.fromkeys(glance, 0.0), Counter[str]()
    offered = sum(board.points[name] for name in glance)
    komi = position.komi * (1 if position.mover else -1)
    with suppress(Spent):
        while glance:
            budget.spend(_WORK * board.size**2)
            own, other, first = _play_out(board, position.own, position.other, rng)
            leads.append(own.bit_count() - other.bit_count() + komi)
            for name in board.named(first & offered):
                totals[name] += leads[-1]
                counts[name] += 1
    mean = fmean(leads) if leads else 0
    merits = {
        name: (_TRUST * urge + totals[name] - mean * counts[name]) / (_TRUST + counts[name])
        + urge / 3
        for name, urge in glance.items()
    }
    least = min(merits.values(), default=0)
    guess = position.lead(fates(position).dead) if late else rough_lead(position)
    gains = {name: merit - least + 0.5 for name, merit in merits.items()}
    return Survey(fmean([guess] * _TRUST + leads), gains)


def fates(position: Position) -> Fates:
    shares = _shares(position)
    dead = alive = 0
    for group in position.groups.values():
        side = 0 if group & position.own else 1
        if fmean(shares[1 - side][point] for point in each(group)) >= 2 / 3:
            dead |= group
        elif fmean(shares[side][point] for point in each(group)) >= _SURE:
            alive |= group
    return Fates(dead, alive)


def _useful(position: Position) -> dict[str, float]:
    """The moves outside settled territory. After a "resume", dead stones must be captured too."""
    board, dead = position.board, fates(position).dead
    prey = dead & position.other if position.resumed else 0
    dead ^= prey
    areas = board.areas(position.own & ~dead, position.other & ~dead)
    settled = sum(
        point
        for area, shares in zip(areas, _shares(position), strict=True)
        for point in each(area)
        if shares[point] >= _SURE
    )
    return {n: urge for n, urge in urges(position, prey).items() if not board.points[n] & settled}


@lru_cache(maxsize=4)
def _shares(position: Position) -> list[dict[int, float]]:
    """How often the side to move, and the other, ends with each point."""
    board, rng = position.board, Random(0)
    counts = Counter[int](), Counter[int]()
    for game in range(_GAMES):
        order = -1 if game % 2 else 1
        one, other = (position.own, position.other)[::order]
        for count, area in zip(counts[::order], _play_out(board, one, other, rng), strict=False):
            count.update(each(area))
    return [{point: count[point] / _GAMES for point in board.names} for count in counts]


def _play_out(board: Board, own: int, other: int, rng: Random) -> tuple[int, int, int]:
    """Each side's area at the end, and the points that `own`, who starts, was first to play on."""
    free = list(each(board.all ^ own ^ other))
    first = used = last = ko = passes = turn = 0
    while passes < 2 and turn < 3 * board.size**2:
        last, mine, theirs = _quick_move(board, own, other, free, last, ko, rng)
        taken = other ^ theirs
        if last:
            free.remove(last)
            first |= 0 if turn % 2 else last & ~used
            used |= last
        if taken:
            free += each(taken)
        is_ko = taken.bit_count() == 1 and not board.neighbours[last] & own
        ko, passes = taken if is_ko else 0, 0 if last else passes + 1
        own, other, turn = theirs, mine, turn + 1
    return (*(board.areas(other, own) if turn % 2 else board.areas(own, other)), first)


def _quick_move(
    board: Board, own: int, other: int, free: list[int], last: int, ko: int, rng: Random
) -> tuple[int, int, int]:
    """A point, or 0 for a pass, and the stones after it. An atari is answered first."""
    urgent = []
    if last:
        empty = board.all ^ own ^ other
        for group in (board.joined(last, other), *board.groups(own, board.neighbours[last])):
            if (liberties := board.around(group) & empty).bit_count() == 1:
                urgent.append(liberties)
    start = int(rng.random() * len(free))
    for point in urgent + free[start:] + free[:start]:
        if point == ko or board.is_eye(point, own, other):
            continue
        mine, theirs, liberties = board.place(point, own, other)
        if liberties & liberties - 1 or theirs != other:
            return point, mine, theirs
        if liberties and board.joined(point, mine).bit_count() <= _LARGEST_SACRIFICE:
            return point, mine, theirs
    return 0, own, other
