"""In Connect4 a move is one letter or digit, which talk is full of."""

import pytest

from tests.support.cases import for_each
from tests.support.played_once import played_once


@pytest.fixture
@played_once
def board(club):
    club.mail("alice", "connect4 challenge alice bob")
    return club.mail("alice", "connect4 move 101 $ME d").to("bob")


def last_move(club):
    return club.match("connect4").position.last_move_of("Yellow")


@for_each(
    "words",
    [
        "a good move",
        "A good move!",
        "Have a nice day",
        "I have 2 cats",
        "Your e-mail came, e.g. today",
    ],
)
def test_talk_is_passed_on(club, board, words):
    assert words in club.reply(board, words).to("alice").text
    assert not last_move(club)


@for_each("words", ["2 more days please", "3 days off", "See you at 5", "Plan B"])
def test_other_words_play_nothing(club, board, words):
    club.reply(board, words)
    assert not last_move(club)


@for_each(
    ("words", "move"),
    [
        ("I'll play c", "c"),
        ("4 looks good", "d"),
        ("a I think", "a"),
        ("That was a trap, so e.", "e"),
    ],
)
def test_a_move_among_words_is_asked_about(club, board, words, move):
    question = club.reply(board, words).only
    assert f"Did you mean {move}?" in question.text and not last_move(club)
    club.reply(question, "yes")
    assert last_move(club) == move


@for_each("words", ["C", "3.", "c please", "Hi Alice,\nc", "c\nThat was a good move"])
def test_a_move_on_its_own_line_is_played(club, board, words):
    club.reply(board, words).assert_accepted()
    assert last_move(club) == "c"
