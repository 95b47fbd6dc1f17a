"""The table in ASCII, and the lists that go under it."""

from collections.abc import Iterable

from pbm.boards._contract import View
from pbm.boards.octago._geometry import WIDTH
from pbm.boards.octago._news import status
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import COLOUR_NAMES, Table

_COLUMNS_A_TILE = 6
_ROWS_A_TILE = 4
_LINE_LENGTH = 72
_COMPASS = r"""
  nw n ne    A move is a tile's number and one of its sides: 12sw.
   w + e     W is a blank. Dead tiles are hatched and in lower case.
  sw s se"""


def diagram(position: Position, view: View) -> str:
    table = position.table
    lines = [*_tiles(table), "", *_folded(status(position, view).split(), " "), ""]
    for side in position.sides:
        lines += _player(position, side, view)
    bag = ", ".join(f"{count} {colour}" for colour, count in position.bag.items())
    lines.append(f"In the bag: {bag}.")
    lines.append(
        f"A branch dies at {table.fatal_size} tiles. "
        f"The newest tile is {table.label(len(table.tiles))}."
    )
    if position.layer and not view.verdict:
        lines += ["", "Legal places, by tile:", *_places(position), _COMPASS]
    return "\n".join(lines)


def _tiles(table: Table) -> list[str]:
    centres = [
        (round(-y * _ROWS_A_TILE / WIDTH), round(x * _COLUMNS_A_TILE / WIDTH))
        for _, (x, y), _, _ in table.tiles.values()
    ]
    rows, columns = zip(*centres, strict=True)
    top, left = min(rows) - 2, min(columns) - 3
    # Slices of one buffer keep a long game quick to draw.
    line = max(columns) + 4 - left
    page = bytearray(b" " * (line * (max(rows) + 3 - top)))
    offsets = [(row - top) * line + column - left for row, column in centres]
    for number, at in enumerate(offsets, 1):
        upper, lower = (b"/###\\", b"\\###/") if table.is_dead(number) else (b"/   \\", b"\\   /")
        page[at - 2 * line - 1 : at - 2 * line + 2] = b"---"
        page[at - line - 2 : at - line + 3] = upper
        page[at + line - 2 : at + line + 3] = lower
        page[at + 2 * line - 1 : at + 2 * line + 2] = b"---"
    for number, at in enumerate(offsets, 1):
        # center() puts an odd space on the left here, as the labels need.
        page[at - 3 : at + 4] = b"|%b|" % table.label(number).center(5).encode()
    text = page.decode()
    return [text[start : start + line].rstrip() for start in range(0, len(text), line)]


def _player(position: Position, side: str, view: View) -> list[str]:
    count = position.buds[side]
    buds = "out" if side in position.out else f"{count} bud{'' if count == 1 else 's'}"
    branches = sorted(each.tiles for each in position.table.branches if each.colour == side)
    sizes = [f"{len(tiles)} at {side}{tiles[0]}," for tiles in branches] or ["none,"]
    sizes[-1] = sizes[-1].replace(",", ".")
    name = f" {view.names[side]}" if side in view.names else ""
    heading = f"{side}{name} ({COLOUR_NAMES[side]}): {buds}."
    return _folded([heading, "Living branch sizes:", *sizes], " ", indent="  ")


def _places(position: Position) -> list[str]:
    sides: dict[int, list[str]] = {}
    for _, place in position.legal_places():
        sides.setdefault(place.meets[0], []).append(place.name.lstrip("0123456789"))
    groups = (f"{number}: {' '.join(each)}" for number, each in sides.items())
    return ["  " + line for line in _folded(groups, "    ", length=_LINE_LENGTH - 2)]


def _folded(
    items: Iterable[str], gap: str, indent: str = "", length: int = _LINE_LENGTH
) -> list[str]:
    """Lines that break only between items."""
    first, *rest = items
    lines = [first]
    for item in rest:
        if len(lines[-1]) + len(gap) + len(item) <= length:
            lines[-1] += gap + item
        else:
            lines.append(indent + item)
    return lines
