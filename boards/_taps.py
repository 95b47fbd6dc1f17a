"""What a game says about building a move by tapping its picture."""

from dataclasses import dataclass
from typing import NamedTuple


class Area(NamedTuple):
    """A box on the picture, by its centre and its size, in the units of the SVG's viewBox."""

    x: float
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2


@dataclass(frozen=True)
class Choice:
    """One thing that a player can pick next."""

    #: The move as far as it goes with this choice. Until it is whole, spell it as you like.
    text: str
    #: A few words, for a button and for a screen reader.
    label: str
    #: With none, the choice is shown as a button only.
    area: Area | None = None
    #: `text` is a legal move, in canonical spelling. More choices may still lengthen it.
    whole: bool = False
    #: A small SVG document, such as the tile or card, which the button shows for its label.
    icon: str = ""
    #: For a choice that lengthens a whole move and must not be overlooked: the words of the button
    #: that turns it down. The move cannot be played until one of the two is picked.
    decline: str = ""
    #: Whether areas still fit the picture after this whole move. With None, they do if it has the
    #: same size as before.
    keeps_layout: bool | None = None
    #: It marks or unmarks something, so such choices may go on for ever. It must be `whole`: the
    #: picture after that move is what shows the marks.
    toggles: bool = False
    #: Other places where a tap picks it too, such as the other stones of a group.
    more_areas: tuple[Area, ...] = ()
