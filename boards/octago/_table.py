"""The tiles on the table, the places beside them, and the life and death of branches."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from pbm.boards.octago._geometry import REACH, STEPS, Point, steps_blocked

BLANK = "W"
COLOURS = "RBGY"
COLOUR_NAMES = {"R": "red", "B": "blue", "G": "green", "Y": "yellow", BLANK: "blank"}


class Tile(NamedTuple):
    colour: str
    point: Point
    is_bud: bool
    #: The earlier tiles that it meets.
    meets: tuple[int, ...]


class Place(NamedTuple):
    """Room for a tile, beside at least one other."""

    #: The canonical move, named from the lowest tile that it meets.
    name: str
    meets: tuple[int, ...]


class Branch(NamedTuple):
    colour: str
    tiles: tuple[int, ...]
    #: A place where it could grow when last judged. Usually it still can, which saves a search.
    room: Point


class Table:
    """Tiles are known by their numbers, from 1. Laying one touches only its surroundings."""

    def __init__(self, fatal_size: int) -> None:
        self.fatal_size = fatal_size
        self.tiles: dict[int, Tile] = {}
        #: For each tile, the colours of the drawn tiles that may meet it.
        self.welcomes: dict[int, str] = {}
        #: In order of tile, then side.
        self.places: dict[Point, Place] = {(0, 0): Place("", ())}
        #: The living ones only.
        self.branches: list[Branch] = []
        # The tiles in each square of side REACH: only an index for finding those nearby.
        self._squares: dict[Point, tuple[Point, ...]] = {}
        self.lay(BLANK, (0, 0))

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.fatal_size = self.fatal_size
        twin.tiles = self.tiles.copy()
        twin.welcomes = self.welcomes.copy()
        twin.places = self.places.copy()
        twin.branches = self.branches.copy()
        twin._squares = self._squares.copy()
        return twin

    def is_dead(self, number: int) -> bool:
        return not self.welcomes[number] and self.tiles[number].colour != BLANK

    def label(self, number: int) -> str:
        colour = self.tiles[number].colour
        return f"{colour.lower() if self.is_dead(number) else colour}{number}"

    def fits(self, colour: str, place: Place) -> bool:
        """Whether a drawn tile may meet all that it would meet there."""
        if colour == BLANK:
            met = [self.tiles[number].colour for number in place.meets]
            return len(met) == 1 or all(met.count(each) < 2 for each in COLOURS)
        for number in place.meets:  # noqa: SIM110 (the innermost loop; all() is 3 times slower)
            if colour not in self.welcomes[number]:
                return False
        return True

    def room_for(self, branch: Branch) -> Iterator[Point]:
        """Where the branch could grow, newest tiles first; once for each tile met there."""
        for number in reversed(branch.tiles):
            x, y = self.tiles[number].point
            for dx, dy in STEPS.values():
                place = self.places.get(point := (x + dx, y + dy))
                if place and self.fits(branch.colour, place):
                    yield point

    def lay(self, colour: str, point: Point, is_bud: bool = False) -> list[Branch]:
        """Put a tile on one of `places`, and return the branches that die of it."""
        number = len(self.tiles) + 1
        meets = self.places.pop(point).meets
        self.tiles[number] = Tile(colour, point, is_bud, meets)
        self._update_places(number, point)
        if colour == BLANK:
            met = {self.tiles[other].colour for other in meets}
            self.welcomes[number] = "".join(each for each in COLOURS if each not in met)
        else:
            self.welcomes[number] = colour
            for other in meets:
                if self.tiles[other].colour == BLANK:
                    self.welcomes[other] = self.welcomes[other].replace(colour, "")
            self._join(number)
        deaths: list[Branch] = []
        # A death can take the last room from a branch that shared it with the dead one.
        while dying := self._take_dying():
            for branch in dying:
                self.welcomes.update(dict.fromkeys(branch.tiles, ""))
            deaths += dying
        return deaths

    def _update_places(self, number: int, point: Point) -> None:
        x, y = point
        column, row = square = x // REACH, y // REACH
        blocked: list[Point] = []
        for across in (column - 1, column, column + 1):
            for up in (row - 1, row, row + 1):
                for near_x, near_y in self._squares.get((across, up), ()):
                    if -REACH < near_x - x < REACH and -REACH < near_y - y < REACH:
                        for dx, dy in steps_blocked(near_x - x, near_y - y):
                            # By symmetry, each blocks the other on opposite sides.
                            blocked.append((dx, dy))
                            self.places.pop((near_x - dx, near_y - dy), None)
        self._squares[square] = (*self._squares.get(square, ()), point)
        for side, (dx, dy) in STEPS.items():
            if (dx, dy) not in blocked:
                name, meets = self.places.get((x + dx, y + dy)) or (f"{number}{side}", ())
                self.places[x + dx, y + dy] = Place(name, (*meets, number))

    def _join(self, number: int) -> None:
        """Make one branch of a new tile and the living branches of its colour that it meets."""
        tile = self.tiles[number]
        met = set(tile.meets)
        joined = [number]
        others = []
        for branch in self.branches:
            if branch.colour == tile.colour and not met.isdisjoint(branch.tiles):
                joined += branch.tiles
            else:
                others.append(branch)
        # The tile's own point is no longer a place, so the branch's room will be looked for.
        self.branches = [*others, Branch(tile.colour, tuple(sorted(joined)), tile.point)]

    def _take_dying(self) -> list[Branch]:
        living, dying = [], []
        for branch in self.branches:
            if len(branch.tiles) >= self.fatal_size:
                dying.append(branch)
            elif (place := self.places.get(branch.room)) and self.fits(branch.colour, place):
                living.append(branch)
            elif room := next(self.room_for(branch), None):
                living.append(Branch(branch.colour, branch.tiles, room))
            else:
                dying.append(branch)
        self.branches = living
        return dying
