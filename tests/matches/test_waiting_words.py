"""While a player has a card to lay, their words wait until the trick turns, and none is lost."""

import pytest

from pbm._matches import turns

WORDS = "sept de pique"


def start(club, players="alice bob"):
    return club.mail("alice", f"octrix challenge {players}").to("alice")


def lay(club, name):
    match = club.match("octrix")
    (seat,) = (seat for seat in match.seats if seat.name == name)
    card = next(match.position.game.legal_moves(match.side_of(seat)))
    return club.mail(name, f"octrix move 101 $ME {card}")


def heard(club, name="bob"):
    return sum(x.text.count(WORDS) for x in club.everything if x.to.startswith(name))


@pytest.mark.parametrize("options", ["", " -publiccomments"])
def test_words_wait_and_their_writer_is_told(club, options):
    answer = club.reply(start(club, "alice bob" + options), WORDS).only
    assert answer.to.startswith("alice") and "Your words wait" in answer.text
    lay(club, "alice")
    club.restart()
    club.mail("bob", "octrix export 101")
    assert not heard(club)
    assert WORDS in lay(club, "bob").to("bob").text


def test_chat_goes_at_once(club):
    assert WORDS in club.reply(start(club), f"chat {WORDS}").to("bob").text


def test_the_words_of_an_offer_wait_and_come_with_the_end(club):
    offer = club.reply(start(club), f"propose\n{WORDS}").to("bob")
    assert not heard(club)
    club.reply(offer, "accept")
    assert heard(club) == 1


@pytest.mark.parametrize("leaver", ["alice", "bob"])
def test_a_resignation_lets_them_go(club, leaver):
    club.reply(start(club), WORDS)
    club.mail(leaver, "octrix resign 101 $ME")
    assert heard(club) == 1


def test_they_go_on_waiting_when_the_cards_are_handed_back(club):
    start(club, "alice bob carol")
    for name in ("alice", "bob", "carol"):
        post = lay(club, name)
    club.reply(post.to("alice"), WORDS)
    club.mail("carol", "octrix resign 101 $ME")
    lay(club, "alice")
    assert not heard(club)
    assert WORDS in lay(club, "bob").to("bob").text


def test_a_replaced_player_gets_them_back(club, mod):
    club.reply(start(club), WORDS)
    before = heard(club, "alice")
    mod("game replace octrix 101 alice carol --reason away --yes")
    club.collect()
    lay(club, "carol"), lay(club, "bob")
    assert (heard(club, "alice"), heard(club), heard(club, "carol")) == (before + 1, 0, 0)


def test_an_erased_players_words_are_not_kept(club, mod):
    club.reply(start(club, "alice bob carol -publiccomments"), WORDS)
    mod("user erase alice --yes")
    mod("tick")
    assert not any(WORDS in line for line in club.db.conn.iterdump())


def test_too_many_words_are_refused_and_the_first_are_kept(club, monkeypatch):
    monkeypatch.setattr(turns, "MOST_WAITING", 20)
    board = start(club)
    club.reply(board, WORDS)
    club.reply(board, "and quite a lot more").assert_refused("Too many of your words")
    lay(club, "alice")
    assert WORDS in lay(club, "bob").to("bob").text


def test_they_do_not_reach_the_same_opponent_by_another_board(club):
    start(club)
    club.mail("alice", "octex challenge alice bob")
    waiting = club.mail("alice", "waiting").only
    club.reply(waiting, f"octex 101 e5x/\n{WORDS}")
    assert club.match().events() and not heard(club)
