"""Stockfish's opinion of moves, asked in the UCI protocol."""

import re
from collections import defaultdict
from collections.abc import Collection
from math import isinf

from pbm.boards.chess._fast_rules import LEAD
from pbm.boards.chess._position import Position
from pbm.boards.engine import Budget
from pbm.boards.negamax import WIN
from pbm.boards.programs import Program

STOCKFISH = Program("stockfish")

_NODES_PER_WORK = 2
#: For starting and for answering, on top of the search.
SPARE_SECONDS = 3.0
#: What a search by work may take, so that a busy machine delays it and does not weaken it.
_BUSY_SECONDS = 40.0
_SCORE = re.compile(r"info depth (\d+) .*? score (cp|mate) (-?\d+) (?!\w+bound).*? pv (\w+)")


def leads(
    position: Position, moves: Collection[str], most: int, budget: Budget
) -> dict[str, float]:
    """The leads of the `most` best of these moves, which are spelled as in UCI, or ProgramFailed.

    A mate is WIN less the moves to it.
    """
    is_timed = isinf(budget.work_left)
    work = 0 if is_timed else budget.work_left
    seconds = min(budget.seconds_left(), _BUSY_SECONDS) if is_timed else _BUSY_SECONDS
    nodes = "" if is_timed else f" nodes {work * _NODES_PER_WORK + 1:.0f}"
    # A search that is cut very short may not have come to each move.
    for limit in f"movetime {1000 * seconds + 1:.0f}{nodes}", "depth 2":
        lines = STOCKFISH.ask(
            f"setoption name MultiPV value {most}\nucinewgame\n"
            f"position fen {position.anchor.fen()} moves {' '.join(map(str, position.since))}\n"
            f"go {limit} searchmoves {' '.join(moves)}",
            lambda line: line.startswith("bestmove"),
            seconds + SPARE_SECONDS,
        )
        if found := _deepest(lines, moves, most):
            budget.charge(work)
            return found
    raise STOCKFISH.give_up("its answer did not rate the moves")


def _deepest(lines: list[str], moves: Collection[str], most: int) -> dict[str, float]:
    """Leads are comparable only at one depth, so an unfinished one is dropped."""
    depths: defaultdict[int, dict[str, float]] = defaultdict(dict)
    for found in filter(None, map(_SCORE.match, lines)):
        depth, unit, score, move = int(found[1]), found[2], int(found[3]), found[4]
        if move in moves:
            mate = (WIN if score > 0 else -WIN) - score
            depths[depth][move] = score / LEAD if unit == "cp" else mate
    whole = [depth for depth, rated in depths.items() if len(rated) >= most]
    return depths[max(whole)] if whole else {}
