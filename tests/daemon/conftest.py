import pytest

from tests.daemon.games import enrol
from tests.daemon.harness import Daemon, Relay


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


@pytest.fixture
def home(tmp_path):
    enrol(tmp_path / "home", "alice", "bob")
    return tmp_path / "home"


@pytest.fixture
def daemon(home, relay):
    with Daemon(home, relay) as daemon:
        yield daemon
    assert "Traceback" not in daemon.log
