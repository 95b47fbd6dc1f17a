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

    if not begun:
        met = sorted({number for place in places.values() for number in place.meets})
        return [
            Choice(str(n), f"Beside tile {table.label(n)}", area(table.tiles[n].point, 0.9))
            for n in met
        ]
    if not begun.isdigit():
        return []
    x, y = centre = table.tiles[int(begun)].point
    points, found = [tile.point for tile in table.tiles.values()], []
    for side, (dx, dy) in STEPS.items():
        if place := places.get(point := beside(centre, side)):
            # Drawn in towards the tile, since the picture has no room for a whole one at its edge.
            box = area((x + dx * 4 // 5, y + dy * 4 // 5), 0.6)
            fits = frame_of([*points, point]) == window.frame
            found.append(Choice(place.name, f"{begun}{side}", box, True, keeps_layout=fits))
    return found
