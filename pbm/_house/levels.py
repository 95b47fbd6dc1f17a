"""The five levels. They are set by work and not by time, so a busy machine only delays them."""

from typing import NamedTuple

#: The most processor time for a move at any level, should a plugin's own code be slow.
MOST_SECONDS = 10


class Level(NamedTuple):
    work: float
    #: How far it misjudges each move. A lead of 1 wins about seven games in eight.
    blur: float = 0
    #: If not 0, it notices only so many moves, goes easy, and may overlook a win or a threat.
    notices: int = 0


LEVELS = {
    1: Level(0, notices=3),
    2: Level(200, blur=0.5),
    3: Level(3_000, blur=0.2),
    4: Level(40_000, blur=0.08),
    5: Level(500_000),
}
