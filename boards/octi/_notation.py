"""Moves as they are written. Nothing here knows the position."""

import re
from dataclasses import dataclass, field

from pbm.boards import IllegalMove, UnreadableMove
from pbm.boards.octi._board import COMPASS, LETTERS, NAMES, Direction, Pod, Square

_POD = r"([0-9]{2})([a-h]{0,8})"
_HOP = r"-([0-9]{2})(x(?:\([a-h]{0,8}\))*)?"
_ENTRY = re.compile(r"([0-9]{2})(\*?)")
_PRONG = re.compile(rf"{_POD}\+([a-h]{{1,8}})(?:-([a-h]))?")
_POINT = r"(?:north|south)(?:-?(?:east|west))?|east|west"
_SPELLED_PRONG = re.compile(rf"{_POD}(\+?)({_POINT}|(?<=\+)[a-h])(?:-({_POINT}|[a-h]))?")
#: These are refused, as "e" would then be both east and the prong that points south.
_INITIALS = re.compile(rf"{_POD}\+?(?:[ns]-?[ew]?|w)(?:-[a-hnsw]{{1,2}})?")
_DIRECTIONS = {
    name.replace("-", ""): direction
    for names in (LETTERS, COMPASS)
    for direction, name in enumerate(names)
}
_ROUTE = re.compile(rf"{_POD}((?:{_HOP})+)")
#: 33x55 for 33-55x. A guess at the nearest move would leave out the capture.
_AS_IN_CHECKERS = re.compile(rf"{_POD}(?:x[0-9]{{2}})+")
#: Mail programs turn a hyphen between spaces into a dash.
_LOOKALIKES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00d7", "------x")
#: Well past the longest move that fourteen pods allow.
_LONGEST = 2000

_NOTATION = (
    "That is not an Octi move. A square is its column digit, then its row digit. Write 32+a to "
    "add a prong, 32-33 to step, 32-34-56 to jump, or 32-34x to jump and capture."
)
_NO_INITIALS = (
    "Give the prong's letter, as in 32+a, or spell its direction out, as in 32+north. The prongs "
    f"are {', '.join(map(' '.join, zip(LETTERS, COMPASS, strict=True)))}."
)


@dataclass(frozen=True)
class Entry:
    """A pod coming on to a base, from the reserve or from captivity."""

    square: Square
    liberates: bool = False

    def __str__(self) -> str:
        return f"{self.square}*" if self.liberates else str(self.square)


@dataclass(frozen=True)
class Prong:
    """A prong added to a pod, or moved there from the hole `old`."""

    square: Square
    #: The prongs written after the square, so 0 for a bare square.
    named: Pod
    new: Direction
    old: Direction | None = None
    #: Written with no plus, as "32 north", which its writer may have meant as a step.
    may_mean_step: bool = field(default=False, compare=False)

    def __str__(self) -> str:
        taken_out = "" if self.old is None else f"-{LETTERS[self.old]}"
        return f"{self.square}{NAMES[self.named]}+{LETTERS[self.new]}{taken_out}"


@dataclass(frozen=True)
class Leg:
    """A step or one hop."""

    end: Square
    captures: bool = False
    #: The pods captured, if they are not all those crossed.
    only: tuple[Pod, ...] = ()

    def __str__(self) -> str:
        only = "".join(f"({NAMES[pod]})" for pod in self.only)
        return f"-{self.end}x{only}" if self.captures else f"-{self.end}"


@dataclass(frozen=True)
class Route:
    """Where one pod goes."""

    square: Square
    named: Pod
    legs: tuple[Leg, ...]

    def __str__(self) -> str:
        return f"{self.square}{NAMES[self.named]}" + "".join(map(str, self.legs))


@dataclass(frozen=True)
class Travel:
    """One pod moving, or several of one stack."""

    routes: tuple[Route, ...]

    @property
    def square(self) -> Square:
        return self.routes[0].square

    def __str__(self) -> str:
        return ",".join(map(str, self.routes))


Move = Entry | Prong | Travel


def is_quiet(move: Move) -> bool:
    """Whether a canonical move captures nothing, and brings on neither a pod nor a prong."""
    if isinstance(move, Travel):
        return not any(leg.captures for route in move.routes for leg in route.legs)
    return isinstance(move, Prong) and move.old is not None


def parse(text: str) -> Move:
    text = "".join(text.split())
    if len(text) > _LONGEST:
        raise UnreadableMove(_NOTATION)
    text = text.lower().translate(_LOOKALIKES)
    if match := _ENTRY.fullmatch(text):
        return Entry(int(match[1]), liberates=bool(match[2]))
    if match := _PRONG.fullmatch(text):
        square, named, new, old = match.groups()
        if len(new) > 1:
            raise IllegalMove("Only one prong may be added in a turn.")
        old_hole = LETTERS.index(old) if old else None
        return Prong(int(square), _pod(named), LETTERS.index(new), old_hole)
    if match := _SPELLED_PRONG.fullmatch(text):
        square, named, plus, new, old = match.groups()
        old_hole = _direction(old) if old else None
        return Prong(int(square), _pod(named), _direction(new), old_hole, may_mean_step=not plus)
    if _INITIALS.fullmatch(text):
        raise IllegalMove(_NO_INITIALS)
    return Travel(tuple(map(_route, text.split(","))))


def _route(text: str) -> Route:
    if _AS_IN_CHECKERS.fullmatch(text):
        text = re.sub("x(..)", r"-\1x", text)
    match = _ROUTE.fullmatch(text)
    if not match:
        raise UnreadableMove(_NOTATION)
    legs = tuple(
        Leg(int(end), bool(capture), tuple(map(_pod, re.findall(r"\((\w*)\)", capture))))
        for end, capture in re.findall(_HOP, match[3])
    )
    return Route(int(match[1]), _pod(match[2]), legs)


def _direction(name: str) -> Direction:
    return _DIRECTIONS[name.replace("-", "")]


def _pod(letters: str) -> Pod:
    if len(set(letters)) < len(letters):
        raise IllegalMove("A pod has at most one prong in each direction, so name each once.")
    return sum(1 << LETTERS.index(letter) for letter in letters)
