"""Postfix -> pbm -> Postfix -> the rest of the world, set up as `pbm init` says."""

import os
import re
import signal

import pytest

from tests.support.cli import pbm
from tests.support.daemon import QUICK, Daemon
from tests.support.mails import mail
from tests.support.paths import ROOT
from tests.support.peers import free_port
from tests.support.players import ALICE, BOB, CHALLENGE, MOVES, letter_for, move, played, reply
from tests.support.waiting import eventually

ADDRESS = "pbm@pbm.test"


@pytest.fixture
def daemon(folder, postfix):
    port = free_port()
    flags = f"--provider postfix --listen {port} --relay 127.0.0.1:{postfix.port} --no-doctor"
    pbm(folder, "init", "--yes", "--address", ADDRESS, *flags.split())
    postfix.start(pbm(folder, "init", "--print", "postfix").stdout)
    with Daemon(folder, None, None, ["--listen", f"127.0.0.1:{port}"]) as daemon:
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
    pbm(daemon.folder, "doctor")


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


def test_after_a_move_the_old_postfix_passes_on_what_it_kept(daemon, postfix, relay):
    daemon.stop()
    postfix.send(ALICE, [ADDRESS], mail(ALICE, CHALLENGE, to=ADDRESS))
    eventually(lambda: re.search("lmtp.*status=deferred", postfix.log))
    line = re.search("^transport_maps.*", (ROOT / "docs/moving.md").read_text(), re.MULTILINE)[0]
    line = line.replace("[new.example.org]:25", f"[127.0.0.1]:{relay.port}")
    assert "127.0.0.1" in line
    with (main := postfix.folder / "etc/main.cf").open("a") as file:
        print(line.replace("pbm@example.org", ADDRESS), file=file)
    os.utime(main, (0, 0))
    postfix.process.send_signal(signal.SIGHUP)
    eventually(lambda: CHALLENGE in [each.subject for each in relay.all_for(ADDRESS)])


def test_an_alias_pipes_to_pbm_deliver(folder, peer_folder, postfix, relay):
    # Postfix runs an alias as nobody, who may not be able to reach this Python. So the alias only
    # passes the mail out to the test, and ends with the status that `pbm deliver` gave.
    piped, status = peer_folder / "piped", peer_folder / "status"
    for path in (piped, status):
        os.mkfifo(path)
        path.chmod(0o666)
    (peer_folder / "aliases").write_text(f'pbm "|cat >{piped}; exit $(cat {status})"\n')
    postfix.start(f"alias_maps = texthash:{peer_folder}/aliases\n")
    settings = f'address = "{ADDRESS}"\n[relay]\nhost = "127.0.0.1"\nport = {postfix.port}\n{QUICK}'

    def deliver(settings, **expected):
        (folder / "pbm.toml").write_text(settings)
        run = pbm(folder, "deliver", stdin=piped.read_bytes(), **expected)
        status.write_text(str(run.status))

    postfix.send(ALICE, [ADDRESS], mail(ALICE, CHALLENGE, to=ADDRESS))
    deliver("a slip of the pen", status=os.EX_TEMPFAIL, reason="pbm.toml")
    deliver(settings)
    postfix.send(ALICE, [ADDRESS], move(1, to=ADDRESS))
    deliver(settings)
    letter_for(relay, BOB, "Octex Board 101 bob #2")
    assert "status=deferred" in postfix.log
    assert "status=bounced" not in postfix.log
