"""Which lesson a lost game turned on."""

from collections import Counter

from pbm.boards.octago._position import Position


def lesson_for(position: Position, loser: str) -> str:
    """The way that most of the loser's branches died, and of equals the latest."""
    deaths = [branch for branch in position.deaths if branch.colour == loser]
    counts = Counter(branch.colour for branch in position.deaths)
    was_put_out = len(deaths) > position.buds_at_start
    if not was_put_out and all(counts[side] >= len(deaths) for side in position.sides):
        return ""
    ways = Counter(
        "seven" if len(branch.tiles) >= position.table.fatal_size else "shut-in"
        for branch in reversed(deaths)
    )
    [(way, _)] = ways.most_common(1)
    return way
