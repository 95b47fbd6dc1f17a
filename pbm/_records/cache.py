"""The positions that were used lately, so that a move need not replay its game."""

from collections import OrderedDict

from pbm._records.position import Position

#: An event takes 0.4 to 1.4 kB, so this is about 20 MB: 1,000 games that are 20 moves old.
MOST_EVENTS = 25_000
#: What a position weighs before its first event.
_EMPTY = 5
#: Few people come back to a finished game, and in time such games would fill the cache.
MOST_FINISHED = 32


class PositionCache:
    """By the id of the match. A position in it is never changed: play happens on a copy."""

    def __init__(self) -> None:
        self._positions: OrderedDict[int, Position] = OrderedDict()
        self._finished: OrderedDict[int, None] = OrderedDict()
        self._events = 0

    def get(self, match_id: int) -> Position | None:
        return self._positions.get(match_id)

    def keep(self, match_id: int, position: Position) -> None:
        self._drop(match_id)
        self._positions[match_id] = position
        self._events += _weight(position)
        if position.over:
            self._finished[match_id] = None
        if len(self._finished) > MOST_FINISHED:
            self._drop(next(iter(self._finished)))
        while self._events > MOST_EVENTS and len(self._positions) > 1:
            self._drop(next(iter(self._positions)))

    def _drop(self, match_id: int) -> None:
        self._events -= _weight(self._positions.pop(match_id, None))
        self._finished.pop(match_id, None)

    def clear(self) -> None:
        self._finished.clear()
        self._positions.clear()
        self._events = 0


def _weight(position: Position | None) -> int:
    return position.event_count + _EMPTY if position else 0
