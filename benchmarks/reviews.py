"""What a review costs, and how many planted blunders it finds.

The house plays itself at level 3 for 30 turns. On the way it is given one blunder: of the moves
that lose a quarter of the scale or more by a long search, the one that looks best at a glance.
Some games, such as OctagO, seldom have such a move so early, and take very long to set up.
"""

import argparse
from itertools import count
from pathlib import Path
from pickle import dumps, loads
from random import Random
from statistics import fmean
from time import process_time

from benchmarks.common import Report, setup_for
from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm._records.model import Event
from pbm._records.position import Position
from pbm._reviews.analysis import LONG_LOOK, review
from pbm.boards import CHANCE
from pbm.boards.engine import WORK_PER_SECOND, Budget

TURNS = 30
BLUNDER = 0.5


def blunder(game, side, rng):
    engine = game.engine(side, rng)
    moves = engine.moves()
    values = {each.move: each.value for each in engine.rate(moves, Budget(WORK_PER_SECOND))}
    at_a_glance = (each.move for each in game.engine(side, rng).rate(moves, Budget(0)))
    return next((m for m in at_a_glance if max(values.values()) - values[m] >= BLUNDER), None)


def planted(name, rng):
    """A game's events, and its blunder's turn and side. That is None if there was no chance."""
    position, events = Position(setup_for(name, ("alice", "bob"))), []
    fault, earliest = None, rng.randrange(8, TURNS - 6)
    while not position.over:
        game, side, move = position.game, position.to_move[0], None
        if side == CHANCE:
            move = game.roll(rng)
        elif position.turn > TURNS:
            side, move = "!", f"resign {side}"
        elif not fault and position.turn >= earliest and (move := blunder(game, side, rng)):
            fault = position.turn, side
        events.append(position.apply(Event(side, move or choose_at(game, side, LEVELS[3], rng))))
    return events, fault


def game_with_blunder(name, number, folder):
    path = folder and folder / f"{name}-{number}.pickle"
    if path and path.exists():
        return loads(path.read_bytes())
    tries = (planted(name, Random(f"{number} {each}")) for each in count())
    found = next(each for each in tries if each[1])
    if path:
        path.write_bytes(dumps(found))
    return found


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.reviews", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="GAME", default=["octex", "octi", "connect4"])
    add("--games", type=int, default=8, help="of each kind")
    add("--seconds", type=float, default=1, help="the setting `[house] seconds`")
    add("--keep", type=Path, help="a folder for the games, to compare two checkouts on the same")
    options = parser.parse_args()
    report = Report("Reviews. The time of an outside program, such as Stockfish, is not counted.")
    for name in options.names:
        times, found = [], 0
        for number in range(options.games):
            events, fault = game_with_blunder(name, number, options.keep)
            setup, start = setup_for(name, ("alice", "bob")), process_time()
            result = review(setup, events, 0, round(LONG_LOOK * options.seconds * WORK_PER_SECOND))
            times.append(process_time() - start)
            marks = (*result.turning_points, *result.other_faults)
            found += fault in {(mark.turn, mark.side) for mark in marks}
        report.add(f"{name}, mean processor time", fmean(times), "s")
        report.add(f"{name}, blunders found", found, f"of {options.games}")
    report.show()


if __name__ == "__main__":
    main()
