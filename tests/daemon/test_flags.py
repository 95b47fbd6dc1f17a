"""What `pbm serve` was given as a flag holds for the commands that run beside and after it."""

import pytest

from pbm._matches.remarks import MOST_IN_LETTER
from tests.support.cli import pbm
from tests.support.club import in_maildir, password_of
from tests.support.daemon import Daemon
from tests.support.mails import mail
from tests.support.players import ALICE, BOB, CHALLENGE, letter_for, move


@pytest.mark.slow
def test_talk_by_an_alias_is_kept_for_a_web_board_that_a_flag_turned_on(folder):
    def chat(words):
        subject = f"octex chat 101 alice {password_of('alice')}"
        pbm(folder, "deliver", stdin=mail(ALICE, subject, words))

    with Daemon(folder, arguments=["--web", "127.0.0.1:0"]) as daemon:
        daemon.send(ALICE, CHALLENGE)
        for number in range(MOST_IN_LETTER + 1):
            chat(f"Good luck, {number} times!")
        assert len(daemon.query("SELECT DISTINCT words FROM remarks")) == MOST_IN_LETTER + 1
    with Daemon(folder) as daemon:
        chat("Nobody could read this on the web.")
        assert len(daemon.query("SELECT DISTINCT words FROM remarks")) == MOST_IN_LETTER


def test_letters_wait_for_a_relay_that_a_flag_named(folder, daemon, relay):
    daemon.send(ALICE, CHALLENGE)
    daemon.wait_until_sent()
    daemon.stop()
    assert "pbm serve --relay" in pbm(folder, "deliver", stdin=move(1)).stderr
    pbm(folder, "tick")
    assert not in_maildir(folder)
    daemon.start()
    letter_for(relay, BOB, "#2")
    daemon.stop()
    with Daemon(folder):
        pass
    pbm(folder, "deliver", stdin=move(2))
    assert in_maildir(folder)
