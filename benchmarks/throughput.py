"""Moves through the real daemon over loopback, from SMTP in to both players' replies at a relay.

Every commit is durable, and every move is a Subject with a password. Each player has moved once
before the timing starts, so the daemon knows their password and need not hash it again.
Memory is read from /proc, so this runs on Linux only.
"""

import argparse
import asyncio
import pickle
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import deque
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.request import urlopen

from benchmarks import ceiling, common, mailman
from benchmarks.common import Report, memory, require
from benchmarks.wire import exchange, open_sink
from pbm._home import DATABASE
from pbm._matches.match import FIRST_BOARD

CONNECTIONS = 8
#: Pairs of players.
TABLES = 32
WARM_UP = 8 * TABLES
#: Two rates to compare, and the least that their ratio should be.
RATIOS = (
    ("pictures off", "the ceiling", 0.4),
    ("many games", "pictures off", 0.8),
    ("pictures off", "release, pictures off", 1),
    ("pictures on", "release, pictures on", 4),
    ("pictures on", "Mailman", None),
)


def prepare(home, game, count, pictures, games=TABLES):
    """Mails for `count` moves, and the boards for them. So many games at a time take turns."""
    rng = Random(1)
    records = cycle([common.random_game(game, rng, 80) for _ in range(50)])
    pairs = [(f"north{n}", f"south{n}") for n in range(TABLES)]
    mails, tables = deque(), [(pair, deque()) for pair in islice(cycle(pairs), games)]
    with common.open_home(home, pictures) as server, server.db.transaction():
        common.add_players(server, [name for pair in pairs for name in pair])
        for number, (pair, ahead) in zip(range(count), cycle(tables)):
            if not ahead:
                events = next(records).events
                # A run is too short for each of many games to grow old, so they start at any age.
                age = rng.randrange(len(events)) if number < games > TABLES else 0
                match = common.stage(server, common.setup_for(game, pair), events[:age])
                ahead += ((match.setup, match.board, event) for event in events[age:])
            mails.append(common.move_mail(*ahead.popleft()))
    return mails


class Contender:
    """A running server, the mails that it has yet to get, and how it has done."""

    def __init__(self, running, sink, mails, hello=b"EHLO"):
        self.pid, self._port = running
        self._sink, self._mails, self._hello = sink, mails, hello
        self.sent, self.size, self.rates, self.costs, self.waits = 0, 0, [], [], []

    async def send(self, count, connections=CONNECTIONS):
        """The seconds it took. The games are a multiple of CONNECTIONS: each keeps to one lane."""
        batch = [self._mails.popleft() for _ in range(count)]
        lanes = [batch[n::connections] for n in range(min(connections, count))]
        self.sent += count
        return await exchange(self._port, self._sink, lanes, self._hello)

    async def round(self, count, alone):
        before = common.cpu_seconds(self.pid)
        self.rates.append(count / await self.send(count))
        self.costs.append(1000 * (common.cpu_seconds(self.pid) - before) / count)
        for _ in range(alone):
            await asyncio.sleep(0.02)
            self.waits.append(1000 * await self.send(1))
        await asyncio.sleep(0.2)  # what it has left to do must not slow the next contender

    @property
    def rate(self):
        return median(self.rates)

    def add_to(self, report, name):
        spread = f"({min(self.rates):.0f} to {max(self.rates):.0f})"
        slow = quantiles(self.waits, n=20, method="inclusive")[-1]
        report.add(name, self.rate, f"mails/s {spread}")
        report.add("  processor time", median(self.costs), "ms a mail")
        report.add("  one alone, median", median(self.waits), f"ms (95th percentile {slow:.0f})")
        report.add("  peak memory", memory(self.pid, "VmHWM"), "MiB")
        if self.size:
            report.add("  a reply", self.size / 1000, "kB")


def count_rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def stored_moves(home):
    return count_rows(home / DATABASE, "events")


def require_played(home, staged, contender):
    played = stored_moves(home) - staged
    require(played == contender.sent, f"{contender.sent} moves were sent, and {played} played.")


def prepare_release(checkout, home, *arguments):
    """The release fills its own home, by its own copy of `prepare`."""
    script = (
        "import pickle, sys; from pathlib import Path; "
        "from tests.benchmarks.throughput import prepare; "
        f"mails = prepare(Path({str(home)!r}), *{arguments!r}); "
        "pickle.dump([tuple(mail) for mail in mails], sys.stdout.buffer)"
    )
    made = subprocess.check_output([*common.python_of(checkout), "-c", script], cwd=checkout)
    return deque(common.Mail(*mail) for mail in pickle.loads(made))


async def compare(options, folder, sink, stack):
    def total(each_round):
        return WARM_UP + options.rounds * (each_round + options.alone)

    async def start(name, each_round, *, pictures=False, release=None, games=TABLES):
        home, count = folder / name, total(each_round) + games
        if release:
            mails = prepare_release(release, home, options.game, count, pictures)
        else:
            mails = prepare(home, options.game, count, pictures, games)
        homes[name] = home, stored_moves(home)
        running = stack.enter_context(common.daemon(home, sink.port, release))
        contender = Contender(running, sink, mails.copy())
        await contender.send(max(games, 2 * TABLES))
        await contender.send(TABLES)
        require(sink.pictures == 2 * TABLES * pictures, f"{name}: {sink.pictures} pictures came.")
        contender.size = sink.size // (2 * TABLES)
        entered[name] = contender, each_round
        return contender, mails

    entered, homes = {}, {}
    ours, moves = await start("pictures off", options.moves)
    copies = deque(move._replace(answered=(move.sender, ceiling.OPPONENT)) for move in moves)
    program = [sys.executable, "-m", ceiling.__name__, folder / "ceiling.db", sink.port, ours.size]
    running = stack.enter_context(common.listener([*map(str, program)], folder / "ceiling.log"))
    entered["the ceiling"] = (bare := Contender(running, sink, copies)), options.moves
    await bare.send(WARM_UP)
    if options.games:
        await start("many games", options.moves, games=options.games)
    if options.pictures:
        await start("pictures on", options.pictures, pictures=True)
    if options.release:
        await start("release, pictures off", options.moves, release=options.release)
    if options.release and options.pictures:
        await start(
            "release, pictures on", options.pictures, pictures=True, release=options.release
        )
    for _ in range(options.rounds):  # in turns, so that a drift in speed falls on all alike
        for contender, each_round in entered.values():
            await contender.round(each_round, options.alone)
    for name, (home, staged) in homes.items():
        require_played(home, staged, entered[name][0])
    require(count_rows(folder / "ceiling.db", "mails") == bare.sent, "the ceiling lost mail.")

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
        entered["Mailman"] = rival, options.echoes

    report = Report(
        f"{options.game}: medians of {options.rounds} rounds, over {CONNECTIONS} connections.\n"
        "Commits are durable; the password cache is warm."
    )
    for name, (contender, _) in entered.items():
        contender.add_to(report, name)
    for one, other, least in RATIOS:
        if one in entered and other in entered:
            ratio = entered[one][0].rate / entered[other][0].rate
            report.add(f"{one} against {other}", ratio, "times", at_least=least)
    report.show()


async def soak(options, folder, sink, stack):
    home, step = folder / "soak", options.soak // 10
    mails = prepare(home, options.game, 10 * step, bool(options.pictures), options.games or TABLES)
    staged = stored_moves(home)
    with (home / "pbm.toml").open("a") as settings:
        settings.write('[web]\nlisten = "127.0.0.1:0"\n')
    ours = Contender(stack.enter_context(common.daemon(home, sink.port)), sink, mails)
    url = re.search(r"is at (\S+)/", (home / "daemon.log").read_text())[1]
    report, sizes = Report(f"{options.game}: memory under load, with the web board on."), []
    for number in range(10):
        rate = step / await ours.send(step)
        for page in ("", f"{options.game}/{FIRST_BOARD + number}.html"):
            await asyncio.to_thread(lambda page=page: urlopen(f"{url}/{page}").read())
        sizes.append(memory(ours.pid))
        report.add(f"after {ours.sent:,} moves", sizes[-1], f"MiB, at {rate:.0f} moves/s")
    require_played(home, staged, ours)
    report.add("peak of the daemon", memory(ours.pid, "VmHWM", workers=False), "MiB", under=120)
    report.add("peak with its workers", memory(ours.pid, "VmHWM"), "MiB")
    report.add("the end against the middle", sizes[-1] / sizes[4], "times", under=1.05)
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
    add("--moves", type=int, default=1000, help="in a round")
    add("--alone", type=int, default=20, help="moves sent one at a time, in a round")
    add("--pictures", type=int, default=160, help="moves in a round with pictures on; 0 for none")
    add("--games", type=int, default=1000, help="in play at once, beside the usual 32; 0 for none")
    add("--release", type=Path, metavar="CHECKOUT", help="of version 1.0.0, with its own .venv")
    add("--mailman", type=Path, metavar="PATH", help="Mailman 3's `mailman` script")
    add("--echoes", type=int, default=200, help="commands in a round for Mailman")
    add("--soak", type=int, metavar="MOVES", help="only watch the memory, over this many moves")
    common.add_folder_option(parser)
    options = parser.parse_args()
    if min(options.rounds, options.moves, options.echoes, options.alone - 1) < 1:
        parser.error("a run takes a round or more, with some moves, and two or more alone")
    if options.games % CONNECTIONS or options.games < 0:
        parser.error(f"--games takes a multiple of {CONNECTIONS}")
    options.release = options.release and options.release.absolute()
    if options.soak is not None and options.soak < 10:
        parser.error("--soak takes 10 moves or more")
    asyncio.run(run(options))


if __name__ == "__main__":
    main()
