"""Where octagons may lie, in exact whole numbers.

With a tile 1 wide, each coordinate is a + b*sqrt(2)/2 for whole a and b. It is stored as
a*WIDTH + b*SLANT. SLANT/WIDTH is a convergent of sqrt(2)/2, so no fraction with a smaller
denominator lies between the two: while |b| < WIDTH, stored values compare, and are equal, exactly
as the true ones do. A full table keeps |b| under a thousand.
"""

from functools import lru_cache

WIDTH = 665_857
SLANT = 470_832

#: East and north of the first tile's centre.
Point = tuple[int, int]

#: From a tile's centre to that of the neighbour on each side.
STEPS: dict[str, Point] = {
    "n": (0, WIDTH),
    "ne": (SLANT, SLANT),
    "e": (WIDTH, 0),
    "se": (SLANT, -SLANT),
    "s": (0, -WIDTH),
    "sw": (-SLANT, -SLANT),
    "w": (-WIDTH, 0),
    "nw": (-SLANT, SLANT),
}

#: A tile this far off along either axis overlaps none of another's neighbours.
REACH = 2 * WIDTH


def beside(point: Point, side: str) -> Point:
    dx, dy = STEPS[side]
    return point[0] + dx, point[1] + dy


def overlap(dx: int, dy: int) -> bool:
    """Whether two tiles this far apart share any area. A touch is not an overlap."""
    dx, dy = abs(dx), abs(dy)
    return dx < WIDTH and dy < WIDTH and dx + dy < 2 * SLANT


@lru_cache(maxsize=8192)
def steps_blocked(dx: int, dy: int) -> tuple[Point, ...]:
    """The steps from a tile that would end overlapping another tile this far from it."""
    return tuple((x, y) for x, y in STEPS.values() if overlap(dx - x, dy - y))
