"""OctagO's geometry and deaths, against a slow referee that works everything out afresh."""

from itertools import product
from random import Random

import pytest

from pbm.boards import CHANCE
from pbm.boards.octago import Octago
from pbm.boards.octago._geometry import SLANT, WIDTH, overlap

# A point is (a, b, c, d), for x = a + b*sqrt(2)/2 and y = c + d*sqrt(2)/2.
SIDES = {
    "n": (0, 0, 1, 0),
    "ne": (0, 1, 0, 1),
    "e": (1, 0, 0, 0),
    "se": (0, 1, 0, -1),
    "s": (0, 0, -1, 0),
    "sw": (0, -1, 0, -1),
    "w": (-1, 0, 0, 0),
    "nw": (0, -1, 0, 1),
}


def is_negative(a, b):
    return 2 * a * abs(a) + b * abs(b) < 0


def truly_overlap(a, b, c, d):
    a, b = (-a, -b) if is_negative(a, b) else (a, b)
    c, d = (-c, -d) if is_negative(c, d) else (c, d)
    return is_negative(a - 1, b) and is_negative(c - 1, d) and is_negative(a + c, b + d - 2)


def shifted(point, step, sign=1):
    return tuple(p + sign * s for p, s in zip(point, step, strict=True))


class Referee:
    def __init__(self, fatal_size):
        self.fatal_size = fatal_size
        self.colours = {(0, 0, 0, 0): "W"}
        self.dead = set()

    def met(self, point):
        return [near for step in SIDES.values() if (near := shifted(point, step)) in self.colours]

    def places(self):
        names = {}
        for number, tile in enumerate(self.colours, 1):
            for side, step in SIDES.items():
                names.setdefault(shifted(tile, step), f"{number}{side}")
        return {
            point: name
            for point, name in names.items()
            if not any(truly_overlap(*shifted(point, tile, -1)) for tile in self.colours)
        }

    def fits(self, colour, point):
        if colour == "W":
            met = [self.colours[tile] for tile in self.met(point) if self.colours[tile] != "W"]
            return len(met) == len(set(met))
        return all(
            colour not in map(self.colours.get, self.met(tile))
            if self.colours[tile] == "W"
            else self.colours[tile] == colour and tile not in self.dead
            for tile in self.met(point)
        )

    def branch(self, start):
        tiles = [start]
        for tile in tiles:
            tiles += [
                near
                for near in self.met(tile)
                if self.colours[near] == self.colours[start]
                and near not in self.dead
                and near not in tiles
            ]
        return tiles

    def lay(self, colour, point):
        """Returns the places that are left."""
        self.colours[point] = colour
        places = self.places()

        def dies(tile):
            branch = self.branch(tile)
            beside = {shifted(each, step) for each in branch for step in SIDES.values()}
            return len(branch) >= self.fatal_size or not any(
                self.fits(self.colours[tile], point) for point in beside & places.keys()
            )

        coloured = {tile for tile, colour in self.colours.items() if colour != "W"}
        while dying := set(filter(dies, coloured - self.dead)):
            self.dead |= dying
        return places


def test_stored_coordinates_have_the_true_sign_even_closest_to_zero():
    for b in range(-2000, 2001):
        nearest = round(-b * 0.5**0.5)
        for a in (nearest - 1, nearest, nearest + 1):
            assert (a * WIDTH + b * SLANT < 0) == is_negative(a, b)
            assert (a * WIDTH + b * SLANT == 0) == (a == b == 0)


def test_overlap_is_exact_where_tiles_only_touch():
    for a, b, c, d in product(range(-4, 5), repeat=4):
        assert overlap(a * WIDTH + b * SLANT, c * WIDTH + d * SLANT) == truly_overlap(a, b, c, d)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_places_and_deaths_agree_with_the_slow_referee(seed):
    rng = Random(seed)
    fatal_size = (3, 5, 7, 48)[seed % 4]
    game = Octago(2 + seed % 3, {"buds": 20, "branch": fatal_size})
    referee = Referee(fatal_size)
    places = referee.places()
    drawn = None
    while game.to_move() and len(referee.colours) < 55:
        (side,) = game.to_move()
        if side == CHANCE:
            event = game.roll(rng)
            game.play({CHANCE: event})
            drawn = event[-1]
            has_place = any(referee.fits(drawn, point) for point in places)
            assert has_place == (game.to_move() not in ((CHANCE,), ()))
            continue
        legal = {name: at for at, name in places.items() if not drawn or referee.fits(drawn, at)}
        assert list(game.legal_moves(side)) == list(legal)
        # Low tiles crowd the middle, where branches get shut in.
        move = rng.choice(list(legal)[:8])
        game.play({side: move})
        places = referee.lay(drawn or side, legal[move])
        drawn = None
        assert [tile in referee.dead for tile in referee.colours] == [
            game._position.table.is_dead(n + 1) for n in range(len(referee.colours))
        ]
    assert referee.dead
