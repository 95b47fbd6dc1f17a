"""What GNU Go and the built-in search each say of a position."""

from collections.abc import Mapping
from typing import NamedTuple


class Survey(NamedTuple):
    #: In points, for the side to move.
    lead: float
    #: About how many points each useful move gains over a pass. With none, it is time to pass.
    gains: Mapping[str, float]


class Fates(NamedTuple):
    """The stones that are surely dead, and surely alive. Others may be either."""

    dead: int
    alive: int
