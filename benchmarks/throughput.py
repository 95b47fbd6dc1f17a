"""Moves through the real daemon over loopback, from SMTP in to both players' replies at a relay.

Every commit is durable, and every move is a Subject with a password. Each player has moved once
before the timing starts, so the daemon knows their password and need not hash it again.
Memory is read from /proc, so this runs on Linux only.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
from collections import deque
from contextlib import ExitStack, closing
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles

from benchmarks import ceiling, common, mailman
from benchmarks.common import Report, memory, require
from benchmarks.wire import exchange, open_sink
from pbm._home import DATABASE

CONNECTIONS = 8
#: Pairs of players, each with one game going at a time.
TABLES = 32
WARM_UP = 8 * TABLES


def prepare(home, game, count, pictures):
    """Mails for `count` moves, and the boards for them. The tables take turns."""
    rng = Random(1)
    records = cycle([common.random_game(game, rng, 80) for _ in range(50)])
    pairs = [(f"north{n}", f"south{n}") for n in range(TABLES)]
    mails, ahead = deque(), {pair: deque() for pair in pairs}
    with common.open_home(home, pictures) as server, server.db.transaction():
        common.add_players(server, [name for pair in pairs for name in pair])
        for _, pair in zip(range(count), cycle(pairs)):
            if not ahead[pair]:
                match = common.stage(server, common.setup_for(game, pair))
                ahead[pair] += ((match.setup, match.board, e) for e in next(records).events)
            mails.append(common.move_mail(*ahead[pair].popleft()))
    return mails


class Contender:
    """A running server, the mails that it has yet to get, and how it has done."""

    def __init__(self, running, sink, mails, hello=b"EHLO"):
        self.pid, self._port = running
        self._sink, self._mails, self._hello = sink, mails, hello
        self.sent, self.rates, self.waits = 0, [], []

    async def send(self, count, connections=CONNECTIONS):
        """The seconds it took. TABLES is a multiple of CONNECTIONS: a game keeps to one lane."""
        batch = [self._mails.popleft() for _ in range(count)]
        lanes = [batch[n::connections] for n in range(min(connections, count))]
        self.sent += count
        return await exchange(self._port, self._sink, lanes, self._hello)

    async def round(self, count, alone):
        self.rates.append(count / await self.send(count))
        for _ in range(alone):
            await asyncio.sleep(0.02)
            self.waits.append(1000 * await self.send(1))
        await asyncio.sleep(0.2)  # what it has left to do must not slow the next contender

    @property
    def rate(self):
        return median(self.rates)

    def add_to(self, report, name, *, wait_goal=None, memory_goal=None):
        spread = f"({min(self.rates):.0f} to {max(self.rates):.0f})"
        slow = quantiles(self.waits, n=20, method="inclusive")[-1]
        report.add(f"{name}: {CONNECTIONS} connections", self.rate, f"mails/s {spread}")
        report.add("  one alone, median", median(self.waits), "ms", under=wait_goal)
        report.add("  one alone, 95th percentile", slow, "ms")
        report.add("  peak memory", memory(self.pid, "VmHWM"), "MiB", under=memory_goal)


def count_rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def require_played(home, contender):
    played = count_rows(home / DATABASE, "events")
    require(played == contender.sent, f"{contender.sent} moves were sent, and {played} played.")


async def compare(options, folder, sink, stack):
    def total(each_round):
        return WARM_UP + options.rounds * (each_round + options.alone)

    def start_pbm(name, each_round, pictures):
        mails = prepare(folder / name, options.game, total(each_round), pictures)
        running = stack.enter_context(common.daemon(folder / name, sink.port))
        return Contender(running, sink, mails), mails

    ours, moves = start_pbm("plain", options.moves, pictures=False)
    copies = deque(move._replace(answered=(move.sender, ceiling.OPPONENT)) for move in moves)
    await ours.send(WARM_UP - TABLES)
    await ours.send(TABLES)
    size = sink.size // (2 * TABLES)
    program = [sys.executable, "-m", ceiling.__name__, folder / "ceiling.db", sink.port, size]
    running = stack.enter_context(common.listener([*map(str, program)], folder / "ceiling.log"))
    bare = Contender(running, sink, copies)
    await bare.send(WARM_UP)
    for _ in range(options.rounds):
        await ours.round(options.moves, options.alone)
        await bare.round(options.moves, options.alone)
    require_played(folder / "plain", ours)
    require(count_rows(folder / "ceiling.db", "mails") == bare.sent, "the ceiling lost mail.")

    report = Report(
        f"{options.game}: medians of {options.rounds} rounds of {options.moves:,} moves, each with "
        f"two replies of about {size:,} bytes.\nCommits are durable; the password cache is warm."
    )
    ours.add_to(report, "pbm, pictures off", wait_goal=20, memory_goal=100)
    bare.add_to(report, "the ceiling")
    report.add("pbm against the ceiling", ours.rate / bare.rate, "times", at_least=0.6)

    if options.pictures:
        drawing, _ = start_pbm("pictures", options.pictures, pictures=True)
        await drawing.send(2 * TABLES)
        require(sink.pictures == 4 * TABLES, "some replies had no picture.")
        for _ in range(options.rounds):
            await drawing.round(options.pictures, options.alone)
        require_played(folder / "pictures", drawing)
        drawing.add_to(report, "pbm, pictures on")

    if options.mailman:  # last, as its runners poll even when idle
        echoes = deque(
            common.command(f"north{n % TABLES}", f"echo {n}", to=mailman.REQUESTS)
            for n in range(total(options.echoes))
        )
        running = mailman.mailman(options.mailman.absolute(), folder / "mailman", sink.port)
        rival = Contender(stack.enter_context(running), sink, echoes, b"LHLO")
        await rival.send(2 * TABLES)
        for _ in range(options.rounds):
            await rival.round(options.echoes, options.alone)
        rival.add_to(report, "Mailman, one reply each")
        report.add("pbm against Mailman", ours.rate / rival.rate, "times", at_least=5)
    report.show()


async def soak(options, folder, sink, stack):
    home, step = folder / "soak", options.soak // 10
    mails = prepare(home, options.game, 10 * step, pictures=False)
    ours = Contender(stack.enter_context(common.daemon(home, sink.port)), sink, mails)
    report, sizes = Report(f"{options.game}: the daemon's memory under load, pictures off."), []
    for _ in range(10):
        rate = step / await ours.send(step)
        sizes.append(memory(ours.pid))
        report.add(f"after {ours.sent:,} moves", sizes[-1], f"MiB, at {rate:.0f} moves/s")
    require_played(home, ours)
    report.add("peak", memory(ours.pid, "VmHWM"), "MiB", under=100)
    report.add("the end against the first fifth", sizes[-1] / sizes[1], "times", under=1.05)
    report.show()


async def run(options):
    async with open_sink() as sink:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder, ExitStack() as stack:
            await (soak if options.soak else compare)(options, Path(folder), sink, stack)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--game", choices=["octex", "octilite", "octi", "octi3base"], default="octex")
    add("--rounds", type=int, default=5)
    add("--moves", type=int, default=2000, help="in a round")
    add("--alone", type=int, default=40, help="moves sent one at a time, in a round")
    add("--pictures", type=int, default=64, help="moves in a round with pictures on; 0 for none")
    add("--mailman", type=Path, metavar="PATH", help="Mailman 3's `mailman` script")
    add("--echoes", type=int, default=200, help="commands in a round for Mailman")
    add("--soak", type=int, metavar="MOVES", help="only watch the memory, over this many moves")
    common.add_folder_option(parser)
    options = parser.parse_args()
    if min(options.rounds, options.moves, options.echoes, options.alone - 1) < 1:
        parser.error("a run takes a round or more, with some moves, and two or more alone")
    if options.soak is not None and options.soak < 10:
        parser.error("--soak takes 10 moves or more")
    asyncio.run(run(options))


if __name__ == "__main__":
    main()
