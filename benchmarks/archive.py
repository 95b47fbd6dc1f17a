"""Time and peak memory of import, export, check and site, on short and distinct games of Octex.

Time should grow in proportion to the games, and memory hardly at all. The memory is that of
the largest process: `site` also has a worker for each core.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from benchmarks import common
from benchmarks.common import Report, require
from pbm._records.model import SERVER, Event
from pbm._records.text import read_records, write_record
from tests.support.cli import PBM

# A child's peak memory counts its parent's at the fork, so a small process starts the program.
_METER = """
import os, sys, time
start = time.perf_counter()
_, status, used = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(time.perf_counter() - start, used.ru_maxrss / 1024, file=sys.stderr)
sys.exit(status != 0)
"""


def write_games(path, count, moves):
    """Each ends in a resignation. There is a player for every ten games."""
    rng, met = Random(1), set()
    names = [f"player{n}" for n in range(max(2, count // 10))]
    with path.open("w") as file:
        while len(met) < count:
            record = common.random_game("octex", rng, moves, may_end=False)
            if tuple(record.events) not in met:
                met.add(tuple(record.events))
                record.setup = common.setup_for("octex", rng.sample(names, 2))
                record.events.append(Event(SERVER, f"resign {rng.choice(record.events).side}"))
                record.started = record.ended = 1_700_000_000 + 3600 * len(met)
                print(write_record(record), file=file)


def measure(home, output, *arguments):
    """Seconds and peak MiB."""
    program = [sys.executable, "-S", "-c", _METER, *PBM, "--home", home, *arguments]
    with output.open("wb") as file:
        done = subprocess.run(program, stdout=file, stderr=subprocess.PIPE, text=True, timeout=3600)
    require(done.returncode == 0, f"pbm {arguments[0]} failed.\n{done.stderr}")
    return tuple(map(float, done.stderr.split()[-2:]))


def run(folder, count, moves):
    home, games, said, site = (folder / name for name in ("home", "games.pbm", "said", "site"))
    write_games(games, count, moves)
    figures = {"import": measure(home, said, "import", games)}
    figures["export"] = measure(home, said, "export")
    with said.open("rb") as file:
        lengths = [len(record.events) for record in read_records(file)]
    require(lengths == [moves + 1] * count, "the export lacks some of what was imported.")
    figures["check"] = measure(home, said, "check")
    require(f" {count} games" in said.read_text().replace(",", ""), "some games went unchecked.")
    for what in ("site, first build", "site, rebuild"):
        figures[what] = measure(home, said, "site", site)
        require(sum(1 for _ in site.rglob("*.html")) > count, "some games have no page.")
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs=2, default=[1000, 10_000], metavar="N")
    parser.add_argument("--moves", type=int, default=6, help="in each game")
    common.add_folder_option(parser)
    options = parser.parse_args()
    if min(options.games) < 2 or not 6 <= options.moves <= 30:
        parser.error("a run takes 2 games or more, of 6 to 30 moves")
    runs, (few, many) = [], options.games
    for count in options.games:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            runs.append(run(Path(folder), count, options.moves))
    report = Report(f"{many:,} games against {few:,}, of {options.moves} moves each.")
    for what in runs[0]:
        (short, small), (long, large) = runs[0][what], runs[1][what]
        times, sizes = f"({long:.1f} / {short:.1f} s)", f"({large:.0f} / {small:.0f} MiB)"
        report.add(f"{what}: time", long / short, f"times {times}", under=1.25 * many / few)
        report.add("  peak memory", large / small, f"times {sizes}", under=1.25)
    report.show()


if __name__ == "__main__":
    main()
