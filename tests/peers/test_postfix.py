"""Postfix -> pbm -> Postfix -> the rest of the world, set up as the manual says."""

import os
import re
from pathlib import Path

import pytest

from tests.daemon.harness import QUICK, Daemon, eventually, mail, pbm
from tests.peers.players import ALICE, BOB, CHALLENGE, MOVES, letter_for, move, played, reply
from tests.peers.programs import free_port

ADDRESS = "pbm@pbm.test"
MANUAL = Path(__file__).parents[2] / "docs/going-live-postfix.md"


def from_manual(start, **ports):
    """The block that starts so, with this test's domain and ports."""
    block = re.search(rf"^```\w*\n({start}.*?)^```", MANUAL.read_text(), re.S | re.M)[1]
    block = re.sub(r"\b2525\b|\b25\b", lambda port: str(ports[f"for_{port[0]}"]), block)
    return block.replace("example.org", "pbm.test")


@pytest.fixture
def daemon(home, postfix):
    port = free_port()
    postfix.start(from_manual("transport_maps", for_2525=port))
    settings = from_manual("address", for_2525=port, for_25=postfix.port) + QUICK
    with Daemon(home, None, settings, ["--listen", f"127.0.0.1:{port}"]) as daemon:
        yield daemon
        print(daemon.log, postfix.log)


def test_play_by_lmtp_with_several_recipients_and_the_daemon_down(daemon, postfix, relay):
    postfix.send(ALICE, [ADDRESS], mail(ALICE, CHALLENGE, to=ADDRESS))
    letter = letter_for(relay, ALICE, "New Octex Board 101 alice")
    assert letter.message["From"].addresses[0].addr_spec == ADDRESS

    both = [ADDRESS, "pbm+club@pbm.test"]
    postfix.send(ALICE, both, reply(1, letter, to=", ".join(both)))
    letter = letter_for(relay, BOB, "#2")
    eventually(lambda: re.search(r"to=<pbm\+club@pbm.test>.*status=sent", postfix.log))

    daemon.wait_until_sent()
    daemon.kill()
    postfix.send(BOB, [ADDRESS], reply(2, letter, to=ADDRESS))
    eventually(lambda: "status=deferred" in postfix.log)
    daemon.start()
    letter_for(relay, ALICE, "#3")

    assert played(daemon) == MOVES[:2]
    assert "status=bounced" not in postfix.log
    assert not any("Error" in each.subject for each in relay.received)
    assert pbm(daemon.home, "doctor").returncode == 0


def test_the_probe_comes_back_and_is_not_answered(daemon, postfix, relay):
    eventually(lambda: daemon.query("SELECT 1 FROM mail_log WHERE direction = 'in'"))
    daemon.wait_until_sent()
    log = daemon.query("SELECT direction, address FROM mail_log ORDER BY direction")
    assert log == [("in", ADDRESS), ("out", ADDRESS)]
    assert relay.received == []


def test_a_bounce_from_postfix_counts_against_the_dead_address(daemon, postfix, relay):
    relay.refusals["RCPT", BOB] = "550 5.1.1 No such user"
    postfix.send(ALICE, [ADDRESS], mail(ALICE, CHALLENGE, to=ADDRESS))
    letter_for(relay, ALICE, "New Octex Board 101 alice")
    assert eventually(lambda: daemon.query("SELECT address, bounces FROM bouncing")) == [(BOB, 1)]


def test_an_alias_pipes_to_pbm_deliver(home, folder, postfix, relay):
    # Postfix runs an alias as nobody, who may not be able to reach this Python. So the alias only
    # passes the mail out to the test, and ends with the status that `pbm deliver` gave.
    piped, status = folder / "piped", folder / "status"
    for path in (piped, status):
        os.mkfifo(path)
        path.chmod(0o666)
    (folder / "aliases").write_text(f'pbm "|cat >{piped}; exit $(cat {status})"\n')
    postfix.start(f"alias_maps = texthash:{folder}/aliases\n")
    settings = f'address = "{ADDRESS}"\n[relay]\nhost = "127.0.0.1"\nport = {postfix.port}\n{QUICK}'

    def deliver(settings):
        (home / "pbm.toml").write_text(settings)
        code = pbm(home, "deliver", input=piped.read_bytes()).returncode
        status.write_text(str(code))
        return code

    postfix.send(ALICE, [ADDRESS], mail(ALICE, CHALLENGE, to=ADDRESS))
    assert deliver("a slip of the pen") == os.EX_TEMPFAIL
    assert deliver(settings) == 0
    postfix.send(ALICE, [ADDRESS], move(1, to=ADDRESS))
    assert deliver(settings) == 0
    letter_for(relay, BOB, "Octex Board 101 bob #2")
    assert "status=deferred" in postfix.log
    assert "status=bounced" not in postfix.log
