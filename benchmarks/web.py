"""Taps and moves through the real daemon over loopback, alone and beside a crowd of browsers.

Each browser is far busier than a person: it opens a late position of an octagon game, tries
a line there with a tap every two seconds, and goes on after ten taps. Beside them, pages are open
that only wait for news, and with --lobbies, pages of "My games" too.
"""

import argparse
import asyncio
import re
import tempfile
from collections import defaultdict
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter

import aiohttp

from benchmarks import common, throughput
from benchmarks.common import Report, memory, require
from benchmarks.wire import open_sink
from pbm._accounts import sessions, users
from pbm._records.text import read_records
from pbm.boards import CHANCE
from tests.support.paths import ROOT

SEEDS = ("octex-whole-game", "octago-whole-bag", "octi3base-whole-game", "octrix-whole-game")
TAP_SECONDS = 2
TAPS_A_PAGE = 10
#: The pages open over this time, so that they also ask again at different moments.
OPENING_SECONDS = 20
#: As lobby.js has it, for a page that has been open for a while.
LOBBY_SECONDS = 10


def stage_late_games(home):
    """The path of each, and how many events it has."""
    with common.open_home(home) as server:
        common.add_players(server, ["alice", "bob", "carol", "dave"])
        for name in SEEDS:
            with (ROOT / "seeds" / f"{name}.pbm").open("rb") as file:
                (record,) = read_records(file)
            events = record.events[:-8]
            while events[-1].side != CHANCE and record.setup.game.name in ("octago", "octrix"):
                events.pop()
            match = common.stage(server, record.setup, events)
            yield f"{match.game}/{match.board}", len(events)


class Browser:
    def __init__(self, session, rng, board, waits):
        self._session, self._rng, self._waits = session, rng, waits
        self._board, self._event = board

    async def _timed(self, kind, method, path, **options):
        began = perf_counter()
        async with self._session.request(method, f"/{self._board}{path}", **options) as answer:
            require(answer.status == 200, f"a request failed: {await answer.text()}")
            found = await (answer.json() if method == "POST" else answer.read())
        self._waits[kind].append(1000 * (perf_counter() - began))
        return found

    async def visit(self, pause):
        await self._timed("page", "GET", ".html")
        line, taps, game = [], [], self._board.partition("/")[0]
        for _ in range(TAPS_A_PAGE):
            fields = {"for": "trial", "event": str(self._event), "line": line, "taps": taps}
            step = await self._timed(game, "POST", "/position", json=fields)
            if step["move"]:
                line, taps = [*line, step["move"]], []
            elif step["choices"]:
                taps = [*taps, self._rng.choice(step["choices"])["text"]]
            await asyncio.sleep(pause * self._rng.uniform(0.5, 1.5))

    async def keep_going(self):
        await asyncio.sleep(self._rng.uniform(0, TAP_SECONDS))
        while True:
            await self.visit(TAP_SECONDS)


async def stay_open(session, board):
    version = ""
    while True:
        async with session.post(f"/{board}/news", json={"version": version, "hold": True}) as got:
            require(got.status == 200, f"a request failed: {await got.text()}")
            news = await got.json()
        require("pause" not in news, "there was no room for an open page.")
        version = news["version"]


def sign_in_players(home):
    with common.open_home(home) as server, server.db.transaction():
        players = [users.named(server, f"north{n}") for n in range(throughput.TABLES)]
        return [sessions.begin(server, player) for player in players]


async def keep_lobby_open(session, secret, rng, waits):
    await asyncio.sleep(rng.uniform(0, LOBBY_SECONDS))
    while True:
        began = perf_counter()
        async with session.get("/my", headers={"Cookie": f"pbm={secret}"}) as got:
            require("Waiting for you" in await got.text(), "a lobby did not open.")
        waits.append(1000 * (perf_counter() - began))
        await asyncio.sleep(LOBBY_SECONDS)


def slow(waits):
    return quantiles(waits, n=20, method="inclusive")[-1]


async def measure(options, home, sink):
    mails = throughput.prepare(home, "octex", throughput.WARM_UP + 2 * options.moves, False)
    boards, rng = list(stage_late_games(home)), Random(1)
    secrets = sign_in_players(home)
    with (home / "pbm.toml").open("a") as settings:
        settings.write('[web]\nlisten = "127.0.0.1:0"\n')
    with common.daemon(home, sink.port) as running:
        url = re.search(r"is at (\S+)/", (home / "daemon.log").read_text())[1]
        mail = throughput.Contender(running, sink, mails)
        await mail.send(throughput.WARM_UP)
        alone, crowded, by_mail = defaultdict(list), defaultdict(list), ([], [])
        unlimited = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(
            url, headers={"Origin": url}, connector=unlimited
        ) as session:
            for board in boards * 5:
                await Browser(session, rng, board, alone).visit(0.03)
            # In turns, so that a drift in the machine's speed falls on both alike.
            for is_crowded in (False, True) * options.rounds:
                tasks = []
                for board, _ in islice(cycle(boards), options.pages * is_crowded):
                    tasks.append(asyncio.create_task(stay_open(session, board)))
                    await asyncio.sleep(OPENING_SECONDS / options.pages)
                crowd = islice(cycle(boards), options.browsers * is_crowded)
                browsers = [Browser(session, rng, board, crowded) for board in crowd]
                tasks += [asyncio.create_task(browser.keep_going()) for browser in browsers]
                tasks += [
                    asyncio.create_task(keep_lobby_open(session, secret, rng, crowded["lobby"]))
                    for secret in islice(cycle(secrets), options.lobbies * is_crowded)
                ]
                for _ in range(options.moves // options.rounds):
                    await asyncio.sleep(rng.uniform(0.1, 0.3))
                    by_mail[is_crowded].append(1000 * await mail.send(1))
                for task in tasks:
                    require(not task.done(), "a browser has stopped.")
                    task.cancel()
        peak = memory(running.pid, "VmHWM")
    return alone, crowded, by_mail, peak


async def main(options):
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        async with open_sink() as sink:
            alone, crowded, (quiet, busy), peak = await measure(options, Path(folder), sink)
    report = Report(
        f"The web board, beside {options.browsers} busy browsers and {options.pages} open pages."
    )
    for kind in alone:
        what, goal = ("a game's page", None) if kind == "page" else (f"a tap in {kind}", 50)
        for name, waits in (("alone", alone[kind]), ("in the crowd", crowded[kind])):
            figure = f"ms (95th percentile {slow(waits):.0f})"
            report.add(f"{what}, {name}", median(waits), figure, under=goal)
    if waits := crowded["lobby"]:
        what = f"one of {options.lobbies} lobbies"
        report.add(what, median(waits), f"ms (95th percentile {slow(waits):.0f})")
    report.add("a move by mail, alone", median(quiet), f"ms (95th percentile {slow(quiet):.0f})")
    report.add("beside the crowd", median(busy), f"ms (95th percentile {slow(busy):.0f})")
    report.add("  ratio of the means", sum(busy) / sum(quiet), "times", under=2)
    report.add("peak memory", peak, "MiB")
    report.show()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browsers", type=int, default=20)
    parser.add_argument("--pages", type=int, default=200, help="open, and waiting for news")
    parser.add_argument("--lobbies", type=int, default=0, help="open, and fetched again and again")
    parser.add_argument("--moves", type=int, default=150, help="by mail, alone and in the crowd")
    parser.add_argument("--rounds", type=int, default=3)
    common.add_folder_option(parser)
    asyncio.run(main(parser.parse_args()))
