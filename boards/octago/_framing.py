"""Which parts of the table a picture shows, and where on the page they lie."""

from collections.abc import Collection
from math import ceil
from typing import NamedTuple

from pbm.boards.octago._geometry import WIDTH, Point
from pbm.boards.octago._position import Position

Pixel = tuple[float, float]

#: From the outermost centres to a frame's edge, in tiles: room for a legal place's arrowhead.
_RIM = 0.9
#: With more tiles than this across a phone, their numbers cannot be read.
MOST_ACROSS = 14


class Frame(NamedTuple):
    """A rectangle of the table, through the centres of its outermost tiles."""

    west: int
    east: int
    south: int
    north: int

    @property
    def across(self) -> float:
        return (self.east - self.west) / WIDTH + 2 * _RIM

    @property
    def down(self) -> float:
        return (self.north - self.south) / WIDTH + 2 * _RIM


class Window(NamedTuple):
    """A rectangle of the page, through which the table is seen around a frame."""

    frame: Frame
    width: float
    top: float
    height: float
    #: Of a tile.
    size: float

    def pixel(self, point: Point) -> Pixel:
        frame, scale = self.frame, self.size / WIDTH
        return (
            self.width / 2 + (point[0] - (frame.west + frame.east) / 2) * scale,
            self.top + self.height / 2 - (point[1] - (frame.south + frame.north) / 2) * scale,
        )

    def shows(self, point: Point) -> bool:
        x, y = self.pixel(point)
        return 0 <= x <= self.width and 0 <= y - self.top <= self.height


def frame_of(points: Collection[Point]) -> Frame:
    xs, ys = zip(*points, strict=True)
    return Frame(min(xs), max(xs), min(ys), max(ys))


def live_tiles(position: Position) -> set[int]:
    """The branches that live or have just died, the tiles that name a move, and the newest."""
    table = position.table
    living = {
        number for branch in (*table.branches, *position.just_died) for number in branch.tiles
    }
    named = {place.meets[0] for _, place in position.legal_places()}
    return {*living, *named, len(table.tiles)}


def close_ups(points: Collection[Point]) -> list[Frame]:
    """From west to east, frames that fit a phone and together hold all the points."""
    whole = frame_of(points)
    span = whole.east - whole.west + 1
    count = ceil(span / WIDTH / (MOST_ACROSS - 2 * _RIM))
    strips = [[p for p in points if (p[0] - whole.west) * count // span == n] for n in range(count)]
    return [frame_of(strip) for strip in strips if strip]
