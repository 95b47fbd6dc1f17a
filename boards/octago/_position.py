"""The course of a game: the bag, turns, buds owed, going out and the end."""

from collections.abc import Iterator
from typing import Self

from pbm.boards.octago._geometry import Point
from pbm.boards.octago._table import BLANK, Branch, Place, Table

TILES_OF_A_COLOUR = 48
BLANKS_IN_THE_BAG = 23


class Position:
    def __init__(self, sides: tuple[str, ...], buds: int, fatal_size: int) -> None:
        self.sides = sides
        self.table = Table(fatal_size)
        self.buds_at_start = buds
        self.buds = dict.fromkeys(sides, buds)
        self.bag = dict.fromkeys(sides, TILES_OF_A_COLOUR - buds) | {BLANK: BLANKS_IN_THE_BAG}
        #: Who holds the drawn tile, or draws next once all buds are paid.
        self.turn = sides[0]
        self.drawn: str | None = None
        #: One entry for each bud owed, the next to be laid first.
        self.owing: tuple[str, ...] = ()
        #: In the order that they went.
        self.out: tuple[str, ...] = ()
        #: The deaths for which a bud was owed, earliest first.
        self.deaths: tuple[Branch, ...] = ()
        self.is_over = False
        self._forget_last_event()

    def _forget_last_event(self) -> None:
        self.just_drawn: str | None = None
        self.just_set_aside: str | None = None
        self.just_died: tuple[Branch, ...] = ()
        self.just_knocked_out: tuple[str, ...] = ()

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.table, twin.buds, twin.bag = self.table.copy(), self.buds.copy(), self.bag.copy()
        return twin

    @property
    def still_in(self) -> tuple[str, ...]:
        return tuple(side for side in self.sides if side not in self.out)

    @property
    def layer(self) -> str | None:
        """Who must lay a tile or a bud now, if anyone."""
        if self.is_over:
            return None
        if self.owing:
            return self.owing[0]
        return self.turn if self.drawn else None

    def legal_places(self) -> Iterator[tuple[Point, Place]]:
        """Where the drawn tile or the bud owed may go."""
        if self.layer:
            for point, place in self.table.places.items():
                if not self.drawn or self.table.fits(self.drawn, place):
                    yield point, place

    def draw(self, colour: str) -> None:
        self._forget_last_event()
        self.bag[colour] -= 1
        self.just_drawn = colour
        # The newest places are the likeliest to fit.
        if any(self.table.fits(colour, place) for place in reversed(self.table.places.values())):
            self.drawn = colour
        else:
            self.just_set_aside = colour
            self._settle()

    def lay(self, point: Point) -> None:
        """Lay the drawn tile, or else the first bud owed."""
        self._forget_last_event()
        if self.drawn:
            side = self.turn
            deaths = self.table.lay(self.drawn, point)
            self.drawn = None
            self.turn = self._seats_from(side)[1]
        else:
            side, self.owing = self.owing[0], self.owing[1:]
            self.buds[side] -= 1
            deaths = self.table.lay(side, point, is_bud=True)
        if deaths:
            seats = self._seats_from(side)
            self.just_died = tuple(sorted(deaths, key=lambda dead: seats.index(dead.colour)))
            costly = tuple(dead for dead in self.just_died if dead.colour not in self.out)
            self.deaths += costly
            self.owing += tuple(dead.colour for dead in costly)
        self._settle()

    def leave(self, side: str) -> None:
        self._forget_last_event()
        if side in self.out or self.is_over:
            return
        if side == self.turn:
            self.just_set_aside, self.drawn = self.drawn, None
        self._put_out(side)
        self._settle()

    def ranks(self) -> dict[str, int]:
        """Those still in by their buds, then the rest by how long they lasted."""
        merit = self.buds | {side: n - len(self.out) for n, side in enumerate(self.out)}
        return {side: 1 + sum(other > merit[side] for other in merit.values()) for side in merit}

    def _seats_from(self, side: str) -> tuple[str, ...]:
        seat = self.sides.index(side)
        return self.sides[seat:] + self.sides[:seat]

    def _put_out(self, side: str) -> None:
        self.out += (side,)
        self.owing = tuple(debtor for debtor in self.owing if debtor != side)

    def _one_is_left(self) -> bool:
        return len(self.out) == len(self.sides) - 1

    def _settle(self) -> None:
        """Go on to the next thing that somebody must do, or to the end."""
        while self.owing and not self.buds[self.owing[0]] and not self._one_is_left():
            self.just_knocked_out += (self.owing[0],)
            self._put_out(self.owing[0])
        while self.turn in self.out:
            self.turn = self._seats_from(self.turn)[1]
        self.is_over = self._one_is_left() or not (
            self.owing or self.drawn or any(self.bag.values())
        )
