"""Moves through the real daemon over loopback, from SMTP in to the players' letters at a relay.

Every commit is durable. Under `set mail turns`, a move is a reply to the letter that asked for it,
and brings one letter with a picture. In the other measures it is a Subject with a password, which
the daemon has verified before, and brings two. On a busy machine, go by the processor time.
That and memory are read from /proc, so this runs on Linux only.
"""

import argparse
import asyncio
import os
import pickle
import re
import sqlite3
import subprocess
import sys
import tempfile
from collections import defaultdict, deque
from contextlib import ExitStack, closing
from itertools import cycle, islice
from pathlib import Path
from random import Random
from signal import SIGCONT, SIGSTOP
from statistics import median, quantiles
from urllib.request import urlopen

from benchmarks import ceiling, common, mailman, replies
from benchmarks.common import Report, memory, require
from benchmarks.replies import Reply
from benchmarks.wire import exchange, open_sink
from pbm._home import DATABASE
from pbm._matches.match import FIRST_BOARD

CONNECTIONS = 8
#: Pairs of players.
TABLES = 32
WARM_UP = 8 * TABLES
PAIRS = [(f"north{n}", f"south{n}") for n in range(TABLES)]
BY_REPLY, DEFAULTS, NO_PICTURES = "by reply under turns", "default settings", "pictures off"
MANY_GAMES, CEILING = "pictures off, many games", "the ceiling"
#: Two rates to compare, and the least that their ratio should be.
RATIOS = (
    (BY_REPLY, f"1.1, {BY_REPLY}", None),
    (DEFAULTS, f"1.1, {DEFAULTS}", 2),
    (DEFAULTS, "Mailman", 1.5),
    (NO_PICTURES, CEILING, 0.4),
    (NO_PICTURES, f"1.1, {NO_PICTURES}", None),
    (NO_PICTURES, f"1.0, {NO_PICTURES}", 1),
    (MANY_GAMES, NO_PICTURES, 0.8),
)


def prepare(home, game, count, pictures, games=TABLES):
    """Mails for `count` moves, and the boards for them. So many games at a time take turns."""
    rng = Random(1)
    records = cycle([common.random_game(game, rng, 80) for _ in range(50)])
    mails, tables = deque(), [(pair, deque()) for pair in islice(cycle(PAIRS), games)]
    with common.open_home(home, pictures) as server, server.db.transaction():
        common.add_players(server, [name for pair in PAIRS for name in pair])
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
        self._latest, self._costs = {}, defaultdict(list)
        self._by_reply = any(isinstance(mail, Reply) for mail in mails)
        self.moves, self.size, self.rates, self.waits = 0, 0, [], []

    async def send(self, count, connections=CONNECTIONS):
        """The seconds it took. The games are a multiple of CONNECTIONS: each keeps to one lane."""
        batch = [self._mails.popleft() for _ in range(count)]
        lanes = [batch[n::connections] for n in range(min(connections, count))]
        # Among replies, the challenges take their time but are no moves.
        self.moves += sum(isinstance(mail, Reply) == self._by_reply for mail in batch)
        return await exchange(self._port, self._sink, lanes, self._hello, self._latest)

    async def send_other(self, mail):
        await exchange(self._port, self._sink, [[mail]])

    async def round(self, count, alone):
        moves, before = self.moves, common.cpu_seconds(self.pid)
        seconds = await self.send(count)
        await asyncio.sleep(0.1)  # until it has recorded the last letters
        moves = self.moves - moves
        self.rates.append(moves / seconds)
        spent = common.cpu_seconds(self.pid) - before
        for kind, used in {"processor time": spent.total(), **spent}.items():
            self._costs[kind].append(1000 * used / moves)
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
        report.add(name, self.rate, f"moves/s {spread}")
        (total, costs), *parts = self._costs.items()
        report.add(f"  {total}", median(costs), "ms a move")
        for kind, costs in parts if len(parts) > 1 else ():
            report.add(f"    {kind}", median(costs), "ms a move")
        report.add("  one alone, median", median(self.waits), f"ms (95th percentile {slow:.0f})")
        report.add("  peak memory", memory(self.pid, "VmHWM"), "MiB")
        if self.size:
            report.add("  a letter", self.size / 1000, "kB")


class Mailman(Contender):
    """Its runners poll even when idle, so it is stopped while the others have their turns."""

    def signal(self, number):
        for folder in common.family(self.pid):
            os.kill(int(folder.name), number)

    async def round(self, count, alone):
        self.signal(SIGCONT)
        await asyncio.sleep(0.5)  # every runner's timer is overdue
        await super().round(count, alone)
        self.signal(SIGSTOP)


def count_rows(path, table):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def stored_moves(home):
    return count_rows(home / DATABASE, "events")


def require_played(home, staged, contender):
    played = stored_moves(home) - staged
    require(played == contender.moves, f"{contender.moves} moves were sent, and {played} played.")


def version_of(checkout):
    return re.search(r"version = (\d+\.\d+)", (checkout / "setup.cfg").read_text())[1]


def prepare_release(checkout, home, *arguments):
    """The release fills its own home, by its own copy of `prepare`."""
    package = "tests.benchmarks" if version_of(checkout) == "1.0" else "benchmarks"
    script = (
        "import pickle, sys; from pathlib import Path; "
        f"from {package}.throughput import prepare; "
        f"mails = prepare(Path({str(home)!r}), *{arguments!r}); "
        "pickle.dump([tuple(mail) for mail in mails], sys.stdout.buffer)"
    )
    made = subprocess.check_output([*common.python_of(checkout), "-c", script], cwd=checkout)
    return deque(common.Mail(*mail) for mail in pickle.loads(made))


async def compare(options, folder, sink, stack):
    def total(each_round):
        return WARM_UP + options.rounds * (each_round + options.alone)

    async def start(way, each_round, release=None, games=TABLES):
        name = f"{version_of(release)}, {way}" if release else way
        home, count = folder / name, total(each_round) + games
        pictures = way in (BY_REPLY, DEFAULTS)
        wanted = home, options.game, 0 if way == BY_REPLY else count, pictures
        mails = prepare_release(release, *wanted) if release else prepare(*wanted, games)
        homes[name] = home, stored_moves(home)
        running = stack.enter_context(common.daemon(home, sink.port, release))
        if way == BY_REPLY:
            await exchange(running.port, sink, [replies.settings(PAIRS)])
            mails = replies.games(options.game, PAIRS, count)
        contender = Contender(running, sink, mails.copy())
        await contender.send(max(games, 2 * TABLES))
        await contender.send(TABLES)
        require(sink.pictures == sink.letters * pictures, f"{name}: {sink.pictures} pictures came.")
        contender.size = sink.size // sink.letters
        entered[name] = contender, each_round
        return contender, mails

    async def start_ceiling(moves, size):
        copies = deque(move._replace(answered=(move.sender, ceiling.OPPONENT)) for move in moves)
        program = [sys.executable, "-m", ceiling.__name__, folder / "ceiling.db", sink.port, size]
        running = stack.enter_context(common.listener([*map(str, program)], folder / "ceiling.log"))
        entered[CEILING] = (bare := Contender(running, sink, copies)), options.moves
        await bare.send(WARM_UP)

    async def start_mailman():
        echoes = deque(
            common.command(f"north{n % TABLES}", f"echo {n}", to=mailman.REQUESTS)
            for n in range(total(options.echoes))
        )
        running = mailman.mailman(options.mailman.absolute(), folder / "mailman", sink.port)
        rival = Mailman(stack.enter_context(running), sink, echoes, b"LHLO")
        stack.callback(rival.signal, SIGCONT)  # or it could not end
        await rival.send(2 * TABLES)
        rival.signal(SIGSTOP)
        entered["Mailman"] = rival, options.echoes

    entered, homes = {}, {}
    sizes = {BY_REPLY: options.replies, DEFAULTS: options.pictures, NO_PICTURES: options.moves}
    for way, size in sizes.items():
        if not size:
            continue
        ours, moves = await start(way, size)
        for release in options.release:
            # 1.0 has no `set mail turns`, and its pictures would take most of the run.
            if way == NO_PICTURES or version_of(release) != "1.0":
                await start(way, size, release)
        if way == DEFAULTS and options.mailman:
            await start_mailman()
        if way == NO_PICTURES:
            await start_ceiling(moves, ours.size)
    if options.games and options.moves:
        await start(MANY_GAMES, options.moves, games=options.games)
    for _ in range(options.rounds):  # in turns, so that a drift in speed falls on all alike
        for contender, each_round in entered.values():
            await contender.round(each_round, options.alone)
    for name, (home, staged) in homes.items():
        require_played(home, staged, entered[name][0])
    if CEILING in entered:
        stored = count_rows(folder / "ceiling.db", "mails")
        require(stored == entered[CEILING][0].moves, "the ceiling lost mail.")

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
    report = Report(
        f"{options.game}: memory under load, with the web board on and the house playing."
    )
    sizes, peaks, shares = [], [], []
    for number in range(10):
        rate = step / await ours.send(step)
        for page in ("", f"{options.game}/{FIRST_BOARD + number}.html"):
            await asyncio.to_thread(lambda page=page: urlopen(f"{url}/{page}").read())
        name = PAIRS[number][0]
        challenge = common.command(name, f"{options.game} challenge house {name}", [name, name])
        await ours.send_other(challenge)
        staged += 1  # the house moves first
        sizes.append(memory(ours.pid) - common.memory_of_workers(ours.pid))
        peaks.append(memory(ours.pid, "VmHWM"))  # now, as a worker for reviews comes and goes
        shares.append(common.proportional_memory(ours.pid))
        report.add(f"after {ours.moves:,} moves", memory(ours.pid), f"MiB, at {rate:.0f} moves/s")
    require_played(home, staged, ours)
    report.add("peak of the daemon", memory(ours.pid, "VmHWM", workers=False), "MiB")
    report.add("peak of all its processes", max(peaks), "MiB", under=200)
    report.add("the most with shared pages split (PSS)", max(shares), "MiB")
    report.add("the end against the middle, no workers", sizes[-1] / sizes[4], "times", under=1.05)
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
    add("--replies", type=int, default=320, help="moves in a round by reply; 0 for none")
    add("--pictures", type=int, default=320, help="moves in a round with pictures on; 0 for none")
    add("--moves", type=int, default=1000, help="in a round with pictures off; 0 for none")
    add("--alone", type=int, default=20, help="moves sent one at a time, in a round")
    add("--games", type=int, default=1000, help="in play at once, beside the usual 32; 0 for none")
    add("--release", type=Path, nargs="+", default=[], metavar="CHECKOUT", help="each with a .venv")
    add("--mailman", type=Path, metavar="PATH", help="Mailman 3's `mailman` script")
    add("--echoes", type=int, default=200, help="commands in a round for Mailman")
    add("--soak", type=int, metavar="MOVES", help="only watch the memory, over this many moves")
    common.add_folder_option(parser)
    options = parser.parse_args()
    if min(options.rounds, options.echoes, options.alone - 1) < 1:
        parser.error("a run takes a round or more, with some echoes, and two or more alone")
    if options.games % CONNECTIONS or options.games < 0:
        parser.error(f"--games takes a multiple of {CONNECTIONS}")
    if options.mailman and not options.pictures:
        parser.error("--mailman is compared with the default settings, so it needs --pictures")
    options.release = [checkout.absolute() for checkout in options.release]
    if options.soak is not None and options.soak < 10:
        parser.error("--soak takes 10 moves or more")
    asyncio.run(run(options))


if __name__ == "__main__":
    main()
