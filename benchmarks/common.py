"""What the benchmarks share: prepared games and mails, servers as processes, and the report."""

import re
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from pbm import _reactions
from pbm._accounts import addresses, users
from pbm._mail.outbound import outbox
from pbm._matches.actors import Moderator
from pbm._matches.match import NewMatch, State
from pbm._matches.perform import perform
from pbm._matches.summary import Summary
from pbm._matches.upkeep import Adopt
from pbm._records.model import Event, Record
from pbm._records.position import position_after
from pbm._records.setup import Setup, game_named
from pbm.boards import CHANCE
from tests.support.cli import PBM
from tests.support.mails import ADDRESS, mail

PASSWORD = "Correct-horse-9"


def require(holds, fault):
    if not holds:
        sys.exit(f"The figures would be wrong: {fault}")


def add_folder_option(parser):
    where = "where to work; /tmp may be in memory, where commits cost nothing (default: /var/tmp)"
    parser.add_argument("--folder", default="/var/tmp", help=where)


def open_home(home, pictures=False):
    """A server with the default settings, but for pictures and the rate caps."""
    home.mkdir(exist_ok=True)
    settings = f"[mail]\npictures = {str(pictures).lower()}\n[limits]\nmails_per_hour = 0\n"
    (home / "pbm.toml").write_text(settings)
    return _reactions.open_home(home)


def address_of(name):
    return f"{name}@example.org"


def add_players(server, names):
    with server.db.transaction():
        for name in names:
            user = users.create(server, name, PASSWORD)
            addresses.assign(server, user, {address_of(name): "confirmed"})


def setup_for(game, players):
    kind = game_named(game)
    return Setup(kind, tuple(players), {}, kind.rules_version)


def random_game(name, rng, most, *, may_end=True):
    """A record of `most` moves and draws, or fewer if it ends, of a game for two."""
    record = Record(setup_for(name, ("alice", "bob")), [])
    game = record.setup.start()
    while game.to_move() and len(record.events) < most:
        (side,) = game.to_move()
        drawn = side == CHANCE and [game.check(side, game.roll(rng))]
        moves = drawn or list(islice(game.legal_moves(side), 100))
        for move in rng.sample(moves, len(moves)):
            after = game.copy()
            after.play({side: move})
            if may_end or after.to_move():
                break
        else:
            return random_game(name, rng, most, may_end=may_end)
        game = after
        record.events.append(Event(side, move))
    return record


def stage(server, setup, events=()):
    """Store a game in play as it stands after these events, with no mail about them."""
    position = position_after(setup, events)
    adopt = Adopt(
        [(event, None) for event in events],
        Summary.of(position),
        State.PLAYING,
        rated=True,
        started=int(server.now()),
        ended=None,
        moved=list(map(position.has_moved, position.sides)),
    )
    seats = [(name, users.named(server, name).id) for name in setup.players]
    with server.db.transaction():
        match = perform(NewMatch(server, setup, seats, len(seats)), Moderator(), adopt).match
        for name in setup.players:
            outbox.forget(server, address_of(name))
    return match


class Mail(NamedTuple):
    sender: str
    to: str
    raw: bytes
    #: The addresses that must each get one reply.
    answered: tuple[str, ...]


def command(name, subject, answered=(), to=ADDRESS):
    sender = address_of(name)
    return Mail(
        sender, to, mail(sender, subject, to=to), tuple(map(address_of, answered or [name]))
    )


def move_mail(setup, board, event):
    name = setup.players[setup.game.all_sides.index(event.side)]
    subject = f"{setup.game.name} move {board} {name} {PASSWORD} {event.text}"
    return command(name, subject, setup.players)


class Running(NamedTuple):
    pid: int
    port: int


@contextmanager
def process(arguments, log):
    """Its output goes to a file, so that the benchmark spends no time on reading it."""
    with log.open("w") as file:
        child = subprocess.Popen(arguments, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
    try:
        yield child
    finally:
        child.terminate()
        try:
            child.wait(30)
        finally:
            child.kill()


def once_started(child, log, check):
    """The first true result of `check`."""
    give_up = time.monotonic() + 120
    while not (result := check()):
        alive = child.poll() is None and time.monotonic() < give_up
        require(alive, f"a server did not start.\n{log.read_text()}")
        time.sleep(0.05)
    return result


@contextmanager
def listener(arguments, log):
    with process(arguments, log) as child:
        said = once_started(child, log, lambda: re.search(r"ing on \S+:(\d+)\n", log.read_text()))
        yield Running(child.pid, int(said[1]))


def python_of(checkout):
    """Another checkout's, which must not import this one."""
    python = [str(checkout / ".venv/bin/python"), "-E"]
    found = subprocess.check_output([*python, "-P", "-c", "import pbm; print(pbm.__file__)"])
    is_own = Path(found.decode().strip()).resolve().is_relative_to(checkout.resolve())
    require(is_own, f"the .venv of {checkout} has the pbm of another checkout.")
    return python


def daemon(home, relay_port, checkout=None):
    program = [*python_of(checkout), "-P", "-m", "pbm"] if checkout else PBM
    ends = ["--listen", "127.0.0.1:0", "--relay", f"127.0.0.1:{relay_port}"]
    return listener([*program, "serve", "--home", str(home), *ends], home / "daemon.log")


def _read(path):
    """Nothing, if the process has just ended, as a worker for reviews may."""
    try:
        return path.read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def _threads(folder):
    try:
        return list((folder / "task").iterdir())
    except (FileNotFoundError, ProcessLookupError):
        return []


def family(pid):
    """The /proc folders of a process and all its descendants."""
    folder = Path(f"/proc/{pid}")
    yield folder
    for thread in _threads(folder):
        for child in _read(thread / "children").split():
            yield from family(child)


def cpu_seconds(pid):
    """Of every thread, by the kind of its process."""
    seconds = Counter()
    for number, folder in enumerate(family(pid)):
        kind = "other processes" if number else "main process"
        if "sending_main" in _read(folder / "cmdline"):
            kind = "sending process"
        for thread in _threads(folder):
            seconds[kind] += int(_read(thread / "schedstat").partition(" ")[0] or 0) / 1e9
    return seconds


def memory(pid, field="VmRSS", *, workers=True):
    """Resident MiB. The field VmHWM gives the sum of the processes' peaks."""
    folders = islice(family(pid), None if workers else 1)
    found = (re.search(rf"{field}:\s*(\d+)", _read(f / "status")) for f in folders)
    return sum(int(size[1]) for size in found if size) / 1024


def memory_of_workers(pid):
    workers = (f for f in family(pid) if "worker_main" in _read(f / "cmdline"))
    return sum(memory(folder.name) for folder in workers)


def proportional_memory(pid):
    """MiB. `memory` counts Python's own libraries in full for each process, and this does not."""
    found = (re.search(r"Pss:\s*(\d+)", _read(f / "smaps_rollup")) for f in family(pid))
    return sum(int(size[1]) for size in found if size) / 1024


class Report:
    """A table of figures, each beside its goal."""

    def __init__(self, title):
        self._title = title
        self._rows = [("measure", "figure", "goal", "")]

    def add(self, measure, value, unit, *, under=None, at_least=None):
        goal, met = "", True
        if under is not None:
            goal, met = f"under {under:g}", value < under
        if at_least is not None:
            goal, met = f"at least {at_least:g}", value >= at_least
        digits = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
        figure = f"{value:7,.{digits}f} {unit}"
        self._rows.append((measure, figure, goal, goal and ("met" if met else "MISSED")))

    def show(self):
        widths = [max(map(len, column)) for column in zip(*self._rows, strict=True)]
        print(f"\n{self._title}\n")
        for row in self._rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip(), flush=True)
