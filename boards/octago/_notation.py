"""Reading moves and draws, and saying why one is refused."""

import re
from itertools import islice

from pbm.boards._contract import IllegalMove, UnreadableMove
from pbm.boards._words import listed
from pbm.boards.octago._geometry import Point, beside, overlap
from pbm.boards.octago._position import Position
from pbm.boards.octago._table import BLANK, COLOUR_NAMES, COLOURS, Place, Table

# The letter lets a player copy a tile's label from the diagram: B3ne.
_MOVE = re.compile(r"[rbgyw]?([0-9]{1,6})[-:,.]?([ns]-?[ew]|[nsew])")
_DRAW = re.compile(r"draw([rbgyw])")
_COMPASS_WORD = re.compile("north|south|east|west")
_FEW_MOVES = 12


def draw_event(colour: str) -> str:
    return f"draw {colour}"


def colour_drawn(event: str) -> str:
    return event[-1]


def point_named(table: Table, move: str) -> Point:
    """The place of a canonical move."""
    number = move.rstrip("nsew")
    return beside(table.tiles[int(number)].point, move[len(number) :])


def check_draw(position: Position, text: str) -> str:
    found = _DRAW.fullmatch(_squeezed(text))
    if not found:
        raise UnreadableMove("A draw is the word draw and R, B, G, Y or W, such as: draw R.")
    colour = found[1].upper()
    if colour not in position.bag:
        raise IllegalMove(f"Nobody plays {COLOUR_NAMES[colour]}, so the bag has no such tile.")
    if not position.bag[colour]:
        raise IllegalMove(f"The bag has no {COLOUR_NAMES[colour]} tile left.")
    return draw_event(colour)


def check_move(position: Position, text: str) -> str:
    found = _MOVE.fullmatch(_COMPASS_WORD.sub(lambda word: word[0][0], _squeezed(text)))
    if not found:
        raise UnreadableMove(
            "A move is a tile's number and one of its sides (n, ne, e, se, s, sw, w or nw), "
            "such as 1n or 12sw."
        )
    table = position.table
    number, side = int(found[1]), found[2].replace("-", "")
    if number not in table.tiles:
        reason = f"There is no such tile: the newest is number {len(table.tiles)}."
    elif not (place := table.places.get(point := beside(table.tiles[number].point, side))):
        reason = f"There is no room at {number}{side}: {_obstacle(table, point)}."
    elif position.drawn and not table.fits(position.drawn, place):
        reason = _broken_rule(table, position.drawn, place, f"{number}{side}")
    else:
        return place.name
    raise IllegalMove(reason + _alternatives(position, number))


def _squeezed(text: str) -> str:
    return "".join(text.lower().split())


def _obstacle(table: Table, point: Point) -> str:
    number = next(
        number
        for number, tile in table.tiles.items()
        if overlap(tile.point[0] - point[0], tile.point[1] - point[1])
    )
    if table.tiles[number].point == point:
        return f"{table.label(number)} already lies there"
    return f"a tile there would overlap {table.label(number)}"


def _broken_rule(table: Table, colour: str, place: Place, move: str) -> str:
    if colour == BLANK:
        groups = ([n for n in place.meets if table.tiles[n].colour == each] for each in COLOURS)
        labels = " and ".join(map(table.label, next(met for met in groups if len(met) > 1)))
        return f"A blank may meet only one tile of each colour, and at {move} it meets {labels}."
    name = COLOUR_NAMES[colour]
    number = next(n for n in place.meets if colour not in table.welcomes[n])
    met = table.tiles[number].colour
    start = f"At {move} the {name} tile would meet {table.label(number)}"
    if met == BLANK:
        return f"{start}, a blank that already meets {name}. A blank takes each colour only once."
    if met == colour:
        return f"{start}, which is dead. A dead branch cannot grow."
    return f"{start}, which is {COLOUR_NAMES[met]}. It may meet only {name} tiles and blanks."


def _alternatives(position: Position, number: int) -> str:
    """All the legal moves if they are few, else those beside the tile that the player chose."""
    places = [place for _, place in islice(position.legal_places(), _FEW_MOVES + 1)]
    if len(places) <= _FEW_MOVES:
        return f" You can play {_either(places)}."
    places = [place for _, place in position.legal_places() if number in place.meets]
    return f" Beside tile {number} you can play {_either(places)}." if places else ""


def _either(places: list[Place]) -> str:
    return listed((place.name for place in places), "or")
