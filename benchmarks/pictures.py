"""The CPU time and the size of a mail's picture, late in a game of each kind.

Each game is drawn move by move, as a daemon would, and the figures are of its last ten positions.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from pbm._pictures.png import to_png
from pbm._records.position import position_after
from pbm._records.text import read_records
from pbm.boards import CHANCE

SEEDS = Path(__file__).parent.parent / "seeds"
LATE = 10


def positions(path):
    """Each one in which a player is to move, and the last. The position is changed in place."""
    with path.open("rb") as file:
        (record,) = read_records(file)
    position = position_after(record.setup, [])
    for event in record.events:
        position.apply(event)
        if CHANCE not in position.to_move:
            yield position


def for_mail(position):
    return to_png(position.game.picture(replace(position.view, small=True)))


def measure(path):
    """For each position, milliseconds and kB."""
    for position in positions(path):
        start = time.process_time()
        png = for_mail(position)
        yield 1000 * (time.process_time() - start), len(png) / 1000


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    whole = sorted(SEEDS.glob("*-whole-*.pbm"))
    parser.add_argument("records", nargs="*", type=Path, default=whole, help="of one game each")
    print(f"{'':22}{'median ms':>10}{'most ms':>9}{'median kB':>11}{'most kB':>9}{'first ms':>10}")
    for path in parser.parse_args().records:
        figures = list(measure(path))
        times, sizes = zip(*figures[-LATE:], strict=True)
        late = f"{median(times):10.1f}{max(times):9.1f}{median(sizes):11.1f}{max(sizes):9.1f}"
        print(f"{path.stem:22}{late}{figures[0][0]:10.0f}", flush=True)


if __name__ == "__main__":
    main()
