"""How long `pbm deliver` and `pbm status` take, beside a daemon and with none.

Each checkout makes its own home, with default settings but for the rate caps. The mail is a move of
Octex with a password. With no daemon, `deliver` also draws its replies and puts them in a Maildir.
"""

import argparse
import os
import subprocess
import tempfile
import time
from collections import defaultdict
from contextlib import nullcontext
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import common
from benchmarks.common import PASSWORD, Report, command, move_mail, require
from tests.support.cli import PBM


def measure(checkout, home, samples):
    """Seconds, by command and by whether a daemon ran."""
    program = [*common.python_of(checkout), "-P", "-m", "pbm"] if checkout else PBM

    def run(name, mail=b""):
        start = time.perf_counter()
        done = subprocess.run([*program, name, "--home", home], input=mail, capture_output=True)
        require(not done.stderr, done.stderr.decode())
        return time.perf_counter() - start

    home.mkdir()
    (home / "pbm.toml").write_text("[limits]\nmails_per_hour = 0\n")
    record = common.random_game("octex", Random(1), 2 * samples, may_end=False)
    for name in record.setup.players:
        run("deliver", command(name, f"signup {name} {PASSWORD}").raw)
    run("deliver", command("alice", "octex challenge alice bob").raw)
    times, events = defaultdict(list), iter(record.events)
    serve = [*program, "serve", "--home", home, "--listen", "127.0.0.1:0"]
    for state in ("no daemon", "beside a daemon"):
        with nullcontext() if state == "no daemon" else common.listener(serve, home / "log"):
            for _ in range(samples):
                mail = move_mail(record.setup, 101, next(events))
                times["deliver", state].append(run("deliver", mail.raw))
                time.sleep(0.5)  # for the daemon to send the replies
                times["status", state].append(run("status"))
    exported = subprocess.run([*program, "export", "--home", home], capture_output=True, text=True)
    require(f" {record.events[-1].text}" in exported.stdout, "the last move was not played.")
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--release", type=Path, nargs="+", default=[], metavar="CHECKOUT", help="each with a .venv")
    add("--samples", type=int, choices=range(1, 13), default=7, metavar="1-12")
    common.add_folder_option(parser)
    options = parser.parse_args()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed pbm has its bytecode
    report = Report("Medians of the time from a command's start to its end.")
    for checkout in (None, *options.release):
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            times = measure(checkout, Path(folder) / "home", options.samples)
        for (name, state), seconds in sorted(times.items()):
            whose = checkout.name if checkout else "this checkout"
            report.add(f"{name}, {state}, {whose}", 1000 * median(seconds), "ms")
    report.show()


if __name__ == "__main__":
    main()
