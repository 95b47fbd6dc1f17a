import asyncio
import gc
import logging
import os
import pickle
import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from argon2 import PasswordHasher
from jinja2 import Environment, FileSystemBytecodeCache

from pbm._accounts import passwords
from pbm._archive import pages
from pbm._reactions import open_home
from pbm._runtime import worker_main
from pbm._runtime.worker import Worker, WorkFailed
from pbm._store.database import Database
from pbm.commands._cli import shared
from tests.support.browser import chromium
from tests.support.club import NO_CAPS, Club, empty_database
from tests.support.daemon import QUICK, Daemon
from tests.support.dovecot import Dovecot
from tests.support.moderator import Moderator
from tests.support.played_once import played_once
from tests.support.postfix import Postfix
from tests.support.relay import Relay
from tests.support.waiting import eventually

#: A test that uses one of these is marked `slow`.
SLOW_FIXTURES = {"browser", "daemon", "dovecot", "postfix"}
SEARCHES_AND_PICTURES = ("pbm._house", "pbm._reviews", "pbm._puzzles", "pbm._pictures")
IN_MEMORY = "/dev/shm"
STARTUP = Path(__file__).parent / "support/startup"


def pytest_configure():
    gc.set_threshold(100_000)  # at the usual 700, a tenth of the time goes on looking for garbage
    if _has_room_in_memory():  # where nothing waits for a disk
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", IN_MEMORY)


def _has_room_in_memory():
    """In a container it is often small, and runs no programs."""
    if not os.access(IN_MEMORY, os.W_OK):
        return False
    return (
        shutil.disk_usage(IN_MEMORY).free > 2**30
        and not os.statvfs(IN_MEMORY).f_flag & os.ST_NOEXEC
    )


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def cheap_hashes():
    """In this process, argon2 runs at its lowest cost."""
    hasher = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(passwords, "_hasher", lambda: hasher)
        yield


@pytest.fixture(scope="session", autouse=True)
def copied_schema():
    """In this process, a new home's database is a copy of one that the migrations have made."""

    def database(path, lock_wait):
        if not path.exists():
            path.touch(0o600)
            path.write_bytes(empty_database())
        return Database(path, lock_wait)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pbm._home.Database", database)
        yield


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """Or each web board and each site would compile them again."""
    compiled = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pages, "Environment", partial(Environment, bytecode_cache=compiled))
        yield


@pytest.fixture(scope="session", autouse=True)
def usual_priority():
    """Has each process that a test starts load `sitecustomize.py`."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TESTS_KEEP_PRIORITY", "1")
        patch.setenv("PYTHONPATH", str(STARTUP), prepend=os.pathsep)
        patch.syspath_prepend(STARTUP)
        yield


@pytest.fixture(autouse=True)
def workers_in_threads(request, monkeypatch):
    """Except in slow tests, searches and pictures need no process, but are still pickled."""
    in_process = Worker.call

    async def call(worker, seconds, function, *arguments):
        if not function.__module__.startswith(SEARCHES_AND_PICTURES):
            return await in_process(worker, seconds, function, *arguments)
        asked = pickle.dumps((function, arguments))
        result, fault = pickle.loads(await asyncio.to_thread(worker_main._answer, asked))
        if fault:
            raise WorkFailed(fault)
        return result

    if not request.node.get_closest_marker("slow"):
        monkeypatch.setattr(Worker, "call", call)


@pytest.fixture(autouse=True)
def usual_log_level():
    """`pbm serve` sets it for the whole process, and so would for every later test."""
    yield
    logging.getLogger("pbm").setLevel(logging.NOTSET)


@pytest.fixture
def make_club(tmp_path):
    clubs = []

    def make(settings=NO_CAPS, players=("alice", "bob", "carol"), **options):
        clubs.append(Club(tmp_path / f"club{len(clubs)}", settings, players, **options))
        return clubs[-1]

    yield make
    for club in clubs:
        club.db.close()


@pytest.fixture
def club(make_club):
    return make_club()


@pytest.fixture
@played_once
def begun(club):
    """Octex 101, in which alice and bob have each moved once."""
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1o/")


@pytest.fixture
def mod(club, monkeypatch):
    """The club's moderator, who lives at the club's time."""

    def at_club_time(folder, **options):
        home = open_home(folder, **options)
        home.now, home.dice = club.home.now, club.home.dice
        return home

    monkeypatch.setattr(shared, "open_home", at_club_time)
    return Moderator(club)


@pytest.fixture
def folder(tmp_path):
    """A home that nothing has open, with alice and bob in it."""
    Club(tmp_path / "home", QUICK, ("alice", "bob")).db.close()
    return tmp_path / "home"


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


@pytest.fixture
def daemon(folder, relay):
    with Daemon(folder, relay) as daemon:
        yield daemon
    assert "Traceback" not in daemon.log


@pytest.fixture(scope="module")
def browser():
    """It cannot last the session: while it is open, no other test can run an event loop."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def peer_folder():
    """Unlike tmp_path, it is short enough for a socket's name and open to the servers' users."""
    with tempfile.TemporaryDirectory(prefix="pbm-", dir="/tmp", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def dovecot(peer_folder):
    """Not started yet, so that a test can add to its configuration."""
    dovecot = Dovecot(peer_folder)
    yield dovecot
    dovecot.stop()


@pytest.fixture
def postfix(peer_folder, relay):
    """Not started yet. `relay` stands for the rest of the internet."""
    postfix = Postfix(peer_folder, relay.port)
    yield postfix
    postfix.stop()


@pytest.fixture
def serve(folder, relay, dovecot):
    """Start `pbm serve` on the mailbox with these [imap] settings, and wait for its set-up."""
    with ExitStack() as stack:

        def serve(others=QUICK, **imap):
            daemon = stack.enter_context(Daemon(folder, relay, others + dovecot.settings(**imap)))
            stack.callback(lambda: print(daemon.log))
            eventually(lambda: "mailbox: reading" in daemon.log)
            return daemon

        yield serve
