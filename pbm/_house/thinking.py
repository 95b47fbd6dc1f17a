"""What a worker process runs for a move. It imports no mail or storage, to keep that small."""

from random import Random

from pbm._house.levels import Level
from pbm._house.search import choose, choose_at
from pbm._house.swap_rule import even_opening, is_worth_swapping
from pbm._records.model import Act, Event
from pbm._records.position import position_after
from pbm._records.setup import Setup


def think(setup: Setup, events: list[Event], side: str, effort: Level | float) -> str | Act:
    """It is given the record, and so no move that waits on a seat."""
    position = position_after(setup, events)
    if opening := even_opening(position, side, Random()):
        return opening
    goes_easy = isinstance(effort, Level) and effort.notices
    if not goes_easy and is_worth_swapping(position, side):
        return Act.SWAP
    game = position.game
    if isinstance(effort, Level):
        return choose_at(game, side, effort, Random())
    return choose(game, side, effort, Random())
