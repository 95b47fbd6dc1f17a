"""Octi's pods as integers: where each can go, and what a whole army is worth by itself."""

from functools import cache, lru_cache
from itertools import combinations, islice, permutations, product
from operator import mul
from typing import NamedTuple

from pbm.boards.octi._board import OFFSETS, PRONGS, Board, Pod, Square
from pbm.boards.octi._moves import Hops, jumps
from pbm.boards.octi._reach import landings

#: A pod's square times 256, plus its prongs.
Piece = int
#: Pieces in order, their squares as bits, spare prongs, reserves, captured pods, and 0 for O.
Army = tuple[tuple[Piece, ...], int, int, int, int, int]

#: More would save little time, and each thousand takes over a MiB.
REMEMBERED = 1 << 11
_MOST_CHAINS = 40
#: The distance of a base that a pod cannot reach alone: more than crossing the board takes.
_FAR = 11
#: What it costs, in turns, to clear a base that its owner is sitting on.
_SIEGE = 3
_PIECE_FEATURES = 12


class Leaps(NamedTuple):
    """A piece's jumps."""

    #: A way to make each, by its last square and the bits of the squares that it crosses.
    chains: dict[tuple[int, int], Hops]
    ends: int
    crossed: int
    #: False if there were too many to list. `ends` is whole even then.
    complete: bool


class Profile(NamedTuple):
    worth: float
    #: The squares that can be stepped to without giving up a base.
    steps: int
    #: The squares that could be jumped over, if a pod stood there: by any piece, and by each.
    overs: int
    jumpers: list[tuple[Piece, int, bool]]
    #: The squares with more than one pod.
    stacks: int
    #: How many more bases it needs, and the turns to the nearest.
    needs: int
    nearest: int
    features: tuple[float, ...]


class Armies:
    def __init__(self, board: Board, weights: tuple[float, ...]) -> None:
        self.board = board
        self.bases = list(board.form.bases.values())
        self.base_bits = [sum(1 << base for base in bases) for bases in self.bases]
        self._piece_weights = weights[:_PIECE_FEATURES]
        self._army_weights = weights[_PIECE_FEATURES:]
        self.aims = cache(self._find_aims)
        self.turns = lru_cache(REMEMBERED)(self._find_turns)
        self.piece_worth = lru_cache(REMEMBERED)(self._find_piece_worth)
        self.leaps = lru_cache(REMEMBERED)(self._find_leaps)
        self.profile = lru_cache(REMEMBERED)(self._find_profile)

    def features(self, army: Army, guarded: int) -> list[float]:
        """What the weights multiply, to give the profile's worth."""
        rows = [self._piece_features(piece, army[5]) for piece in army[0]]
        sums = [sum(row[n] for row in rows) for n in range(_PIECE_FEATURES)]
        return [*sums, *self.profile(army, guarded).features]

    def _find_aims(self, piece: Piece) -> tuple[int, int]:
        """The squares that it points at, and those of them that have a square beyond."""
        steps, hops = self.board.steps[piece >> 8], self.board.hops[piece >> 8]
        prongs = PRONGS[piece & 255]
        return (
            sum(1 << steps[d] for d in prongs if d in steps),
            sum(1 << hops[d][0] for d in prongs if d in hops),
        )

    def _find_turns(self, piece: Piece, side: int, can_add: bool) -> tuple[int, ...]:
        """For each base, the steps to it and the prongs that the piece must add to make them."""
        return tuple(
            min(
                [_FAR]
                + [
                    length + (needs & ~piece).bit_count()
                    for needs, length in _marches(self.board, piece >> 8, base)
                    if can_add or not needs & ~piece
                ]
            )
            for base in self.bases[1 - side]
        )

    def _piece_features(self, piece: Piece, side: int) -> tuple[float, ...]:
        column, row = divmod(piece >> 8, 10)
        home, goal = (self.bases[each][0] % 10 for each in (side, 1 - side))
        advance = abs(goal - home) - abs(goal - row)
        # Seen from its own side, so that prong 0 points forward.
        prongs = [(d + 4 * side) % 8 for d in PRONGS[piece & 255]]
        off_centre = 0 if self.board.wrap else abs(column - (self.board.form.columns + 1) / 2)
        return (
            *(1, len(prongs) > 0, len(prongs) > 1, 0 in prongs),
            *(sum(d in pair for d in prongs) for pair in ((1, 7), (2, 6), (3, 4, 5))),
            *(advance, advance > 0, advance > 1, off_centre),
            min(self.turns(piece, side, True)),
        )

    def _find_piece_worth(self, piece: Piece, side: int) -> float:
        return float(sum(map(mul, self._piece_weights, self._piece_features(piece, side))))

    def _find_leaps(self, piece: Piece, standing: int) -> Leaps:
        squares = {square for square in self.board.steps if standing >> square & 1}
        start = self.board, piece >> 8, piece & 255, squares
        ways = list(islice(jumps(*start), _MOST_CHAINS))
        complete = len(ways) < _MOST_CHAINS
        if not complete:
            ways += landings(*start).values()
        chains, ends, crossed = {}, 0, 0
        for hops in ways:
            overs = sum(1 << over for over, _ in hops)
            chains[hops[-1][1], overs] = hops
            ends |= 1 << hops[-1][1]
            crossed |= overs
        return Leaps(chains, ends, crossed, complete)

    def _find_profile(self, army: Army, guarded: int) -> Profile:
        """`guarded` has the bits of the enemy's bases that the enemy stands on."""
        pieces, squares, prongs, reserve, captured, side = army
        bases, held = self.bases[1 - side], squares & self.base_bits[1 - side]
        worth, seen, stacks = 0.0, 0, 0
        for piece in pieces:
            worth += self.piece_worth(piece, side)
            stacks |= seen & 1 << (piece >> 8)
            seen |= 1 << (piece >> 8)
        steps = overs = 0
        jumpers = []
        for piece in pieces:
            if piece & 255:
                aims, crossable = self.aims(piece)
                is_free = not (held & ~stacks) >> (piece >> 8) & 1
                steps |= aims * is_free
                overs |= crossable
                jumpers.append((piece, crossable, is_free))

        runners = [self.turns(piece, side, prongs > 0) for piece in pieces]
        sieges = [_SIEGE * (guarded >> base & 1) for base in bases]
        needs = self.board.form.bases_to_win - held.bit_count()
        race: tuple[int, ...]
        if self.board.form.bases_to_win == 1:
            races = sorted([min(map(int.__add__, turns, sieges)) for turns in runners])
            nearest, second, *_ = *races, _FAR, _FAR
            race = (min(nearest, 7), min(second, 8), nearest <= 2, nearest <= 3, second <= 3)
        else:
            if held:
                entering = self.turns((held.bit_length() - 1) << 8, side, prongs > 0)
                runners += [tuple(1 + n for n in entering)] * min(2, reserve + captured)
            turns = _share_out(runners)
            nearest = turns + sum(sieges)
            race = (turns, min(nearest, 6), needs < 3, needs < 2, captured * bool(held))
        features = (
            *(reserve, prongs, min(prongs, 4), (squares & self.base_bits[side]).bit_count()),
            *(len(pieces) - squares.bit_count(), min(len(pieces) + reserve, 3), steps.bit_count()),
            *race,
        )
        worth += sum(map(mul, self._army_weights, features))
        return Profile(worth, steps, overs, jumpers, stacks, needs, nearest, features)


def _share_out(runners: list[tuple[int, ...]]) -> int:
    """The total turns when each of three bases has a runner of its own."""
    runners = runners + [(_FAR,) * 3] * (3 - len(runners))
    columns = [list(column) for column in zip(*runners, strict=True)]
    best = [column.index(min(column)) for column in columns]
    if len(set(best)) == 3:
        return sum(map(min, columns))
    few = sorted(runners, key=min)[:4]
    return min([a[0] + b[1] + c[2] for a, b, c in permutations(few, 3)])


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
            if not (spare_a or spare_b) and min(along_a, along_b) >= 0 and along_a + along_b < _FAR:
                ways.add((bool(along_a) << a | bool(along_b) << b, along_a + along_b))
    return sorted(ways)
