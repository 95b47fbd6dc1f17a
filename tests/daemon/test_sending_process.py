"""The process that sends the daemon's letters, when it is killed, crashes or hangs."""

import asyncio
import os
import signal
import socket
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from pbm._mail import flow
from pbm._mail.transport import sending_process
from pbm._matches import game_time
from pbm._moderation import status
from pbm._settings import ClubSettings
from pbm.boards.octex import Octex
from tests.support.club import NO_CAPS
from tests.support.daemon import sender_of
from tests.support.office import Office
from tests.support.players import ALICE, BOB
from tests.support.plugins import plugins
from tests.support.waiting import eventually, state_of

pytestmark = pytest.mark.skipif(not Path("/proc/self/task").exists(), reason="needs Linux's /proc")


class Fragile(Octex):
    name, title, aliases = "fragile", "Fragile", ()

    def picture(self, view):
        if os.getppid() == int(os.environ["DAEMON"]):  # in a worker, a hang would take 10 seconds
            exec(os.environ["FAULT"])
        os._exit(1)


@pytest.fixture
def office(tmp_path, relay, monkeypatch):
    monkeypatch.setenv("DAEMON", str(os.getpid()))
    with plugins(tmp_path, {"fragile": f"{__name__}:Fragile"}):
        office = Office(tmp_path / "home", NO_CAPS, ("alice", "bob"))
        office.now = time.time()
        office.use(relay)
        with office.home:
            yield office


def as_daemon(office, steps):
    """Send, while each check that `steps` yields comes true in its turn."""

    async def run():
        sending = asyncio.create_task(sending_process.keep_sending(office.home))
        try:
            for check in steps:
                give_up = time.monotonic() + 60
                while not check():
                    assert time.monotonic() < give_up and not sending.done()
                    await asyncio.sleep(0.01)
        finally:
            sending.cancel()
            with suppress(asyncio.CancelledError):
                await sending

    asyncio.run(run())
    assert not sender_of(os.getpid())


def is_listening(daemon):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", daemon.port)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "ended with status -9"),
        # The process must have set its own alarm, which is only brought forward here.
        ("signal.alarm(bool(signal.alarm(0))); sum(range(10**12))", "ended with status -14"),
        ("raise SystemExit", ""),
    ],
)
def test_a_picture_that_crashes_or_hangs_is_left_out(
    office, relay, monkeypatch, caplog, fault, said
):
    monkeypatch.setenv("FAULT", fault)
    office.mail("alice", "fragile challenge alice bob")
    office.mail("alice", "octex challenge alice bob")
    as_daemon(office, [lambda: not office.attempts()])
    pictures = [b"image/png" in each.raw for each in relay.all_for(BOB)]
    assert pictures == [False, True]
    assert caplog.text.count(f"the sending process {said}") == bool(said)
    assert flow.stoppage(office.home) == ""


@pytest.mark.slow
def test_a_process_that_is_silent_is_replaced_and_new_settings_reach_the_next(
    office, relay, monkeypatch, caplog
):
    def steps():
        yield lambda: sender_of(os.getpid())
        os.kill(sender := sender_of(os.getpid()), signal.SIGSTOP)
        eventually(lambda: state_of(sender) == "T")  # until then, it opens and closes files
        # With the lock, it would keep a second courier out even if its daemon died now.
        files = Path(f"/proc/{sender}/fdinfo").iterdir()
        assert any("FLOCK" in each.read_text() for each in files)
        office.post(ALICE, "first")
        yield lambda: "was silent" in caplog.text
        monkeypatch.setattr(sending_process, "HANG_SECONDS", usual)
        assert flow.stoppage(office.home) == flow.SENDING_FAILS
        yield lambda: not office.attempts()
        office.home.settings = replace(office.home.settings, club=ClubSettings("Kings"))
        for subject in "second", "third":  # the second may leave just before the settings arrive
            office.post(ALICE, subject)
            yield lambda: not office.attempts()

    usual = sending_process.HANG_SECONDS
    monkeypatch.setattr(sending_process, "HANG_SECONDS", 0.5)
    as_daemon(office, steps())
    first, _, third = (each.message["From"].split()[0] for each in relay.received)
    assert (first, third) == ("pbm", "Kings")


def test_a_crash_loop_stops_the_clocks_and_shows_in_the_status(office, relay, monkeypatch, caplog):
    monkeypatch.setattr("sys.executable", "/bin/false")
    office.post(ALICE, "first")
    as_daemon(office, [lambda: caplog.text.count("ended with status 1") == 2])
    assert flow.open_at(office.home) is None and not game_time.is_settled(office.home)
    health, report = status.report(office.home)
    assert health is status.Health.CRITICAL
    assert "the clocks stand still: the process that sends mail" in report["problems"][0]
    assert (office.send(), flow.stoppage(office.home), len(relay.received)) == (None, "", 1)


def test_a_stop_of_both_processes_records_the_letter_that_was_on_its_way(daemon, relay):
    """That is how systemd stops a service."""
    relay.slow.add(ALICE)
    daemon.send(ALICE, "help")
    eventually(lambda: relay.connections)
    os.kill(sender_of(daemon.process.pid), signal.SIGTERM)
    daemon.process.terminate()
    eventually(lambda: not is_listening(daemon))
    relay.slow.clear()
    assert daemon.wait() == 0 and "sending process" not in daemon.log
    assert (len(relay.received), daemon.query("SELECT * FROM outbox")) == (1, [])
