"""A player who asks about the game, or has not moved as they think, is told how things stand."""

import pytest

from pbm.boards.octrix import Octrix
from tests.support.cases import for_each
from tests.support.played_once import played_once
from tests.support.readers import prose


@pytest.fixture
@played_once
def board(club):
    first = club.mail("alice", "octex challenge alice bob").to("alice")
    return club.reply(club.reply(first, "a1o/").to("bob"), "i9x/").to("alice")


@pytest.fixture
def hand(club, monkeypatch):
    deal = "deal AH,2C,3C,4C,5C,6C,7S,8H/AD,2D,3D,4D,5D,6D,7D,8D"
    monkeypatch.setattr(Octrix, "roll", lambda game, rng: deal)
    return club.mail("alice", "octrix challenge alice bob").to("alice")


@for_each(
    "words", ["which colour am i again?", "whose go is it", "No entiendo nada", "What do I type?"]
)
def test_a_question_gets_one_letter_and_reaches_the_opponent(club, board, words):
    post = club.reply(board, words)
    assert words in post.to("bob").text
    (answer,) = post.all_to("alice")
    for fact in (
        "You are O",
        "It is your turn",
        "before this turn was a1o/",
        "left for this",
        "three bumps",
    ):
        assert fact in prose(answer)


def test_the_answer_serves_as_the_board_and_comes_once_a_position(club, board):
    answer = club.reply(board, "what are my options?").to("alice")
    assert "You are O" not in club.reply(answer, "whose turn is it?").to("alice").text
    for button, shown in [("rules", "bump"), ("moves", "c3o/"), ("show", "1. a1o/")]:
        post = club.reply(answer, button)
        assert shown in post.only.text and "Error" not in post.only.subject
    club.reply(answer, "c3o/")
    later = prose(club.reply(answer, "did my move go through?").to("alice"))
    assert "c3o/, has been played" in later and "turn of bob" in later


def test_small_talk_gets_no_facts(club, board):
    post = club.reply(board, "Will I see you at the club?")
    assert "You are O" not in post.to("alice").text


def test_an_offer_does_not_take_the_place_of_the_answer(club, board):
    post = club.reply(board, "When is the deadline?")
    assert any("left for this move" in prose(letter) for letter in post.all_to("alice"))


def test_the_end_is_explained(club, board):
    over = club.mail("bob", "octex resign 101 $ME").to("alice")
    answer = prose(club.reply(over, "Why did the game end??").to("alice"))
    assert "bob resigned" in answer and "Ratings: " in answer


def test_a_move_that_is_sent_again_has_been_played(club, board):
    club.reply(board, "c3o/")
    club.reply(board, "C3O/").assert_refused("c3o/ has been played already")
    assert "already" not in club.reply(board, "g5x/").only.text


def test_the_challenger_is_not_told_of_themselves_by_name(club):
    post = club.mail("alice", "octi challenge alice bob")
    assert "You started this game" in post.to("alice").text
    assert "alice started this game" in post.to("bob").text


def test_words_that_lay_no_card_say_so(club, hand):
    letter = club.reply(hand, "Pik 7 bitte").only
    assert letter.subject == "Octrix Board 101 no move yet"
    assert "No move was played" in letter.text[:100] and "7S or 8H alone" in prose(letter)


def test_a_comment_that_names_another_card_is_asked_about(club, hand):
    post = club.reply(hand, "7s\nI still have my 8H")
    (question,) = (letter for letter in post if letter.subject.endswith("question"))
    assert "they name 8H" in prose(question)
    turned = club.mail("bob", "octrix move 101 $ME 2D")
    assert "7S" in turned.to("bob").text and "still have" not in turned.to("bob").text


def test_an_invitation_can_be_accepted_with_no_name(club):
    invitation = club.mail("bob", "invite $ME dana@example.org").to("dana")
    assert 'reply "accept"' in prose(invitation)
    for words in ("accept", "Sí, me apunto!"):
        assert "play as dana" in prose(club.reply(invitation, words).only).lower()


def test_a_question_after_a_game_with_the_house_is_told_what_comes_next(club):
    club.mail("alice", "octex challenge alice house")
    last = club.mail("alice", "octex resign 101 $ME").only
    assert 'Reply "rematch"' in prose(club.reply(last, "Why did the game end?").only)
