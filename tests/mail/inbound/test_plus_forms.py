"""Replies from another spelling of a player's address."""

import pytest

from pbm._accounts import addresses, users


@pytest.fixture
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def give(club, name, address):
    with club.db.transaction():
        addresses.assign(club.home, users.find(club.home, name), {address: "confirmed"})


def test_a_plus_form_plays_and_the_answer_goes_to_the_players_own_address(club, board):
    post = club.reply(board, "e5x/", sender="Alice+games@example.org").assert_accepted()
    assert "alice played e5x/" in post.to("bob").text
    assert {letter.to for letter in post} == {"alice@example.org", "bob@example.org"}


def test_a_player_who_joined_with_a_plus_form_may_reply_without_it(club):
    give(club, "alice", "alice+pbm@example.org")
    board = club.mail("bob", "octex challenge alice bob").to("alice+pbm@example.org")
    assert "alice played e5x/" in club.reply(board, "e5x/", sender="alice").to("bob").text


@pytest.mark.parametrize("sender", ["alice+games@example.com", "alicia@example.org"])
def test_another_mailbox_plays_nothing(club, board, sender):
    club.reply(board, "e5x/", sender=sender).assert_refused("at another address")


def test_a_plus_form_that_is_another_players_plays_nothing(club, board):
    give(club, "carol", "alice+carol@example.org")
    post = club.reply(board, "e5x/", sender="alice+carol@example.org")
    post.assert_refused("at another address")
