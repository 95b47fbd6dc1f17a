"""A move in two taps: a tile, then a place beside it.

One tap would not do, as places beside different tiles can lie almost on top of each other.
"""

from pbm.boards import Area, Choice
from pbm.boards.octago._framing import frame_of
from pbm.boards.octago._geometry import STEPS, Point, beside
from pbm.boards.octago._picture import whole_table
from pbm.boards.octago._position import Position


def choices(position: Position, begun: str) -> list[Choice]:
    table, places, window = position.table, dict(position.legal_places()), whole_table(position)

    def area(point: Point, size: float) -> Area:
        return Area(*window.pixel(point), size * window.size, size * window.size)

    def side_of(tile: Point, place: Point) -> Area:
        """Drawn in towards the tile, since the picture has no room for a whole one at its edge."""
        (x, y), (far_x, far_y) = tile, place
        return area((x + (far_x - x) * 4 // 5, y + (far_y - y) * 4 // 5), 0.6)

    def pick(number: int) -> Choice:
        """A tap on one of a tile's arrowheads picks the tile too."""
        tile = table.tiles[number].point
        arrows = tuple(side_of(tile, at) for at, each in places.items() if each.meets[0] == number)
        label = f"Beside tile {table.label(number)}"
        return Choice(str(number), label, area(tile, 0.9), more_areas=arrows)

    if not begun:
        return list(map(pick, sorted({n for place in places.values() for n in place.meets})))
    if not begun.isdigit():
        return []
    centre = table.tiles[int(begun)].point
    points, found = [tile.point for tile in table.tiles.values()], []
    for side in STEPS:
        if place := places.get(point := beside(centre, side)):
            box = side_of(centre, point)
            fits = frame_of([*points, point]) == window.frame
            found.append(Choice(place.name, f"{begun}{side}", box, True, keeps_layout=fits))
    return found
