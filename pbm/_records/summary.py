"""Positions as data, for `pbm replay --json`."""

from itertools import islice

from pbm._records.position import Position
from pbm.boards import CHANCE

MAX_LEGAL = 10_000


def summary(position: Position) -> dict[str, object]:
    legal = {
        side: list(islice(position.game.legal_moves(side), MAX_LEGAL + 1))
        for side in position.to_move
        if side != CHANCE and position.view.knows(side)
    }
    more = {"more": True} if any(len(moves) > MAX_LEGAL for moves in legal.values()) else {}
    return {
        "event": position.event_count,
        "to_move": list(position.to_move),
        "legal": {side: moves[:MAX_LEGAL] for side, moves in legal.items()},
        **more,
        "winners": position.winners,
        **({"scores": position.scores} if position.scores else {}),
        "board": position.game.diagram(position.view),
    }
