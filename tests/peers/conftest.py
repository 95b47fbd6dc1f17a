import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from pbm._home import Home
from pbm._moderation import accounts
from tests.daemon.harness import QUICK, Daemon, Relay, eventually
from tests.peers.dovecot import Dovecot
from tests.peers.players import PLAYERS
from tests.peers.postfix import Postfix


@pytest.fixture
def folder():
    """Unlike tmp_path, it is short enough for a socket's name and open to the servers' users."""
    with tempfile.TemporaryDirectory(prefix="pbm-", dir="/tmp", ignore_cleanup_errors=True) as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture
def home(tmp_path):
    with Home(tmp_path / "home") as server:
        for name, address in PLAYERS.items():
            accounts.add(server, name, [address], f"{name}-secret")
    return server.folder


@pytest.fixture
def relay():
    with Relay() as relay:
        yield relay


@pytest.fixture
def dovecot(folder):
    """Not started yet, so that a test can add to its configuration."""
    dovecot = Dovecot(folder)
    yield dovecot
    dovecot.stop()


@pytest.fixture
def postfix(folder, relay):
    """Not started yet. `relay` stands for the rest of the internet."""
    postfix = Postfix(folder, relay.port)
    yield postfix
    postfix.stop()


@pytest.fixture
def serve(home, relay, dovecot):
    """Start `pbm serve` on the mailbox with these [imap] settings, and wait for its set-up."""
    with ExitStack() as stack:

        def serve(others=QUICK, **imap):
            daemon = stack.enter_context(Daemon(home, relay, others + dovecot.settings(**imap)))
            stack.callback(lambda: print(daemon.log))
            eventually(lambda: "mailbox: reading" in daemon.log)
            return daemon

        yield serve
