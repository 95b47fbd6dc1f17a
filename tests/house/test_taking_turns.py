"""The order in which the house serves those who wait for a move, a hint or a review."""

import pytest

from pbm._accounts import addresses, limits, users
from pbm._accounts.addresses import Trust
from pbm._reviews import reviews
from pbm._runtime.worker import Worker
from tests.reviews.samples import caught_up
from tests.support.daemon import QUICK, Daemon
from tests.support.games import play
from tests.support.players import ALICE, BOB, letter_for


@pytest.fixture
def club(make_club):
    return make_club(QUICK + "games_per_player = 10\n")


@pytest.fixture
def served(club, monkeypatch):
    """Catches up, and gives the boards in the order of their letters.

    `meanwhile` is called during the first search. No search does more than the least work.
    """
    pending = []

    async def call(_worker, _seconds, function, setup, events, subject, _effort):
        while pending:
            pending.pop()()
        return function(setup, events, subject, 0.001 if function.__name__ == "think" else 50)

    def served(meanwhile=None):
        pending.extend(filter(None, [meanwhile]))
        return [int(letter.subject.split()[2]) for letter in caught_up(club)]

    monkeypatch.setattr(Worker, "call", call)
    return served


def accounts(club, mailbox_of):
    names = [f"fan{letter}" for letter in "abcde"]
    for name in names:
        club.add(name)
        with club.db.transaction():
            user = users.find(club.home, name)
            addresses.assign(club.home, user, {mailbox_of(name): Trust.CONFIRMED})
    return [users.find(club.home, name) for name in names]


def finish_games(club, count):
    for board in range(101, 101 + count):
        club.mail("alice", "octex challenge alice bob")
        play(club, "alice", board=board)
        club.mail("bob", f"octex resign {board} $ME").assert_accepted()


@pytest.mark.parametrize("level", [1, 5])
def test_a_newcomer_goes_before_the_rest_of_ten_games(club, served, level):
    for _ in range(10):
        club.mail("alice", f"octex challenge house alice -house={level}")
    order = served(lambda: club.mail("bob", f"octex challenge house bob -house={level}"))
    assert order == [101, 111, *range(102, 111)]


def test_a_level_one_move_goes_before_long_searches_with_no_daemon(club, served):
    for _ in range(10):
        club.mail("alice", "octex challenge house alice -house=5")
    club.mail("bob", "octex challenge house bob -house=1")
    assert served() == [111, *range(101, 111)]


@pytest.mark.slow
def test_a_level_one_move_is_played_during_a_long_search(folder, relay):
    with Daemon(folder, relay, QUICK.replace("0.01", "600")) as daemon:
        daemon.send(ALICE, "octex challenge house alice")
        daemon.send(BOB, "octex challenge house bob -house=1")
        letter_for(relay, BOB, "Board 102 bob #2")
        assert len(daemon.query("SELECT * FROM events")) == 1


def test_accounts_of_one_mailbox_have_one_turn_at_moves(club, served):
    for fan in accounts(club, lambda name: f"fan+{name}@example.org"):
        club.mail(f"fan+{fan.name}@example.org", f"octex challenge house {fan.name}")
    for _ in range(2):
        club.mail("bob", "octex challenge house bob")
    assert served() == [101, 106, 102, 107, 103, 104, 105]


def test_within_a_mailbox_the_accounts_take_turns(club, served):
    parent, child, *_ = accounts(club, lambda name: f"home+{name}@example.org")
    for user in (parent, parent, parent, child):
        club.mail(f"home+{user.name}@example.org", f"octex challenge house {user.name}")
    assert served() == [101, 104, 102, 103]


def test_hints_take_turns(club, served):
    for board, name in enumerate(["alice", "alice", "alice", "bob"], 101):
        club.mail(name, f"octex challenge {name} house")
        club.mail(name, f"octex hint {board} $ME")
    assert served() == [101, 104, 102, 103]


@pytest.mark.slow
def test_five_accounts_neither_fill_the_review_queue_nor_hold_it(club, served):
    finish_games(club, 51)
    for number, fan in enumerate(accounts(club, lambda name: f"{name}@example.org") * 10):
        club.mail(fan.name, f"octex review {101 + number}")
    assert "about 5 games to review first" in club.mail("carol", "octex review 151").only.text
    assert served() == [*range(101, 106), 151, *range(106, 151)]


@pytest.mark.parametrize("sender", ["fan+{}@example.org", "{}@strangers.example"])
def test_one_mailbox_or_all_strangers_have_one_turn_at_reviews(club, served, sender):
    finish_games(club, 7)
    for board, fan in enumerate(accounts(club, lambda name: f"fan+{name}@example.org"), 101):
        club.mail(sender.format(fan.name), f"octex review {board}")
    club.mail("carol", "octex review 106")
    club.mail("carol", "octex review 107")
    assert served() == [101, 106, 102, 107, 103, 104, 105]


def test_a_review_comes_at_the_first_turn_of_anyone_who_asked(club, served):
    finish_games(club, 4)
    for board in range(101, 105):
        club.mail("alice", f"octex review {board}")
    reviews.ask(club.match(board=104), users.find(club.home, "carol"))
    assert served() == [101, 104, 102, 103]
    assert not club.db.value("SELECT count(*) FROM review_askers")


def test_more_addresses_bring_no_more_reviews(make_club, monkeypatch):
    club = make_club("")
    for limit in (limits.REVIEWS, limits.UNPROVED_REVIEWS):
        monkeypatch.setattr(limit, "size", 1)
    finish_games(club, 2)
    both = dict.fromkeys(["carol@example.org", "carol@example.net"], Trust.CONFIRMED)
    with club.db.transaction():
        addresses.assign(club.home, users.find(club.home, "carol"), both)
    assert not club.mail("carol@example.org", "octex review 101")
    club.mail("carol@example.net", "octex review 102").assert_refused("Ask again tomorrow")
    reviews.ask(club.match(board=102), users.find(club.home, "carol"))  # a From line can be forged
