"""What a worker process runs for a move. It imports no mail or storage, to keep that small."""

from random import Random

from pbm._house.levels import Level
from pbm._house.search import choose, choose_at
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup


def think(setup: Setup, events: list[Event], side: str, effort: Level | float) -> str:
    """It is given the record, and so no move that waits on a seat."""
    game = position_after(setup, events).game
    if isinstance(effort, Level):
        return choose_at(game, side, effort, Random())
    return choose(game, side, effort, Random())
