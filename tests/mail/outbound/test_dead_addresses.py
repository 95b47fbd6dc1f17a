"""An address is paused for how its mail fails, whatever the words."""

import pytest

from pbm._mail.outbound import bounces, deliveries, letters, outbox
from pbm._mail.outbound.deliveries import Attempt, Fate
from pbm._mail.outbound.drafts import notice
from pbm._text import DAY, HOUR
from tests.support.club import address_of
from tests.support.players import ALICE, BOB
from tests.support.returns import not_sent

WORDINGS = [
    "550 5.5.0 Requested action not taken: mailbox unavailable",
    "550 5.4.1 Recipient address rejected: Access denied",
    "550 5.1.10 Recipient not found by lookup\nSender Address: pbm@localhost",
    "554 30 Sorry, this mailbox is disabled",
    "Kein Anschluss unter dieser Nummer",
]
MANY = [f"member{number}" for number in range(6)]


def write(club, *names, returned=(), words=WORDINGS[-1]):
    for name in names:
        with club.db.transaction():
            letters.send(club.home, address_of(name), notice("News", "Hello."))
        for letter in club.collect():
            if name in returned:
                club.deliver(not_sent(club, letter, words))


def paused(club):
    return club.db.column("SELECT address FROM bouncing WHERE paused ORDER BY address")


@pytest.mark.parametrize("words", WORDINGS)
def test_notices_pause_an_address_after_some_days(club, mod, words):
    for _ in range(4):
        assert not paused(club)
        write(club, "bob", "alice", "bob", returned=["alice"], words=words)
        club.now += DAY
    assert paused(club) == [ALICE] and mod.json("mail bouncing")[0]["paused"]
    assert not club.mail("bob", "message $ME alice", "Hi").all_to("alice")
    assert club.mail("alice", "list") and not paused(club)


def test_several_dead_addresses_do_not_cover_for_each_other(club):
    for _ in range(4):
        write(club, *MANY[:3], "bob", returned=MANY)
        club.now += DAY
    assert paused(club) == [*map(address_of, MANY[:3])]


def test_refusals_after_the_text_pause_an_address_too(club):
    for _ in range(4):
        with club.db.transaction():
            letters.send(club.home, ALICE, notice("News", "Hello."))
        for _ in range(deliveries.STRIKES + 1):
            with club.db.transaction():
                refused = outbox.next_due(club.home, [], [])
                deliveries.record(club.home, Attempt(refused, Fate.REFUSED, WORDINGS[3]))
            write(club, "bob")
            club.now += HOUR
            with club.db.transaction():
                outbox.begin_retest(club.home, deliveries.STRIKES)
        club.now += DAY
    assert paused(club) == [ALICE]


def test_many_failures_within_a_day_pause_nobody(club):
    for _ in range(20):
        write(club, "alice", "bob", returned=["alice"])
        club.now += HOUR
    assert not paused(club)


@pytest.mark.parametrize("sign", ["writes", "is reached"])
def test_a_sign_of_life_starts_the_count_again(club, sign):
    for day in range(12):
        write(club, "alice", "bob", returned=["alice"])
        if day % 3 == 2 and sign == "writes":
            club.mail("alice", "Thanks", Auto_Submitted="auto-replied")
        elif day % 3 == 2:
            write(club, "alice")
        club.now += DAY
    assert not paused(club)


def test_a_refusal_of_the_whole_account_pauses_nobody(club):
    for _ in range(10):
        write(club, "alice", "bob", returned=["alice", "bob"])
        club.now += DAY
    write(club, "carol")
    club.now += DAY
    write(club, "alice", returned=["alice"])
    assert not bounces.count(club.home)


def test_a_daily_limit_that_always_meets_the_end_of_a_list_pauses_nobody(club):
    for _ in range(6):
        write(club, "alice", *MANY, returned=MANY)
        club.now += DAY
    assert not paused(club)


def test_a_failure_that_a_working_address_shares_does_not_count(club):
    for _ in range(6):
        write(club, "bob", "alice", returned=["alice", "bob"])
        write(club, "bob")
        club.now += DAY
    assert not paused(club)


def test_notices_that_anyone_could_forge_pause_nobody(club):
    for _ in range(6):
        write(club, "alice", "bob")
        club.mail("mailer-daemon", "Undeliverable", "No such user", X_Failed_Recipients=ALICE)
        club.now += DAY
    assert not paused(club)


def test_a_mailbox_that_was_only_full_gets_its_turn_in_time(club):
    for _ in range(4):
        write(club, "bob", "alice", returned=["bob"], words="The mailbox is full")
        club.now += DAY
    assert paused(club) == [BOB]
    board = club.mail("alice", "octex challenge bob alice").to("bob")
    assert not club.deliver(not_sent(club, board)) + club.wait(2.5)
    (board,) = club.wait(2).all_to("bob")
    club.reply(board, "e5x/").assert_accepted()
    assert not paused(club)
