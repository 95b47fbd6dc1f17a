"""SIGKILL at random moments while the daemon works through a full mailbox."""

import time
from random import Random

from tests.support.cli import pbm
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, CHALLENGE, MOVES, move, mover, played
from tests.support.waiting import eventually

BOARDS = range(101, 109)
TURNS = range(1, len(MOVES) + 1)
KILLS = 8


def test_each_move_is_played_once_and_each_reply_goes_out(dovecot, serve, relay):
    rng = Random(4)
    dovecot.start()
    daemon = serve()
    mails = [mail(ALICE, CHALLENGE) for _ in BOARDS]
    mails += [move(turn, board) for turn in TURNS for board in BOARDS]
    share = len(mails) // KILLS

    def taken():
        return daemon.query("SELECT count(*) FROM events")[0][0]

    for start in range(0, len(mails), share):
        goal = start + rng.randrange(share - len(BOARDS))
        dovecot.put(*mails[start : start + share])
        if start:
            daemon.start()
        eventually(lambda goal=goal: taken() >= goal - len(BOARDS))
        time.sleep(rng.uniform(0, 0.03))
        daemon.kill()
    daemon.start()
    eventually(lambda: dovecot.subjects() == [])
    daemon.wait_until_sent()

    assert [played(daemon, board) for board in BOARDS] == [MOVES] * len(BOARDS)
    assert len(dovecot.subjects("pbm-done")) >= len(mails)  # Dovecot may finish a move late
    expected = {f"Octex Board {b} {mover(turn)} #{turn}" for b in BOARDS for turn in TURNS[1:]}
    expected |= {f"New Octex Board {b} alice" for b in BOARDS}
    expected |= {f"Octex Board {b}" for b in BOARDS}
    for address in (ALICE, BOB):
        # A kill just after the relay's 250 repeats a letter, under the same Message-ID.
        letters = {each.message_id: each.subject for each in relay.all_for(address)}
        assert sorted(letters.values()) == sorted(expected)
    pbm(daemon.folder, "check")
