"""Words that are near to a request bring that offer, and no part of them is lost in silence."""

import re

import pytest

from tests.support.cases import for_each
from tests.support.played_once import played_once
from tests.support.readers import prose


@pytest.fixture
@played_once
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


@for_each(
    ("words", "answer"),
    [
        ("please stop sending me his messages, I just want to play", "block bob"),
        ("can my sister join? her email is jo@example.org", "to invite jo@example.org"),
        ("I'm away from the 10th for two weeks", "book a vacation of 14 days"),
        ("The picture isn't showing, can you send the board again", "Summary of Octex Board 101"),
        ("I think I will play c3o/", "No comment will go with it."),
    ],
)
def test_the_answer_fits_the_words(club, board, words, answer):
    assert any(answer in prose(each) for each in club.reply(board, words).all_to("alice"))


def test_a_move_sent_again_has_been_played(club, board):
    club.reply(board, "c3o/")
    again = club.reply(board, "c3o/ (sending again in case it didn't arrive)")
    assert "c3o/ has been played already" in prose(again.only)


@pytest.mark.parametrize(
    ("words", "comment"),
    [("c3o/ and happy birthday", "happy birthday"), ("I'll play c3o/, beat that!", "beat that!")],
)
def test_the_other_clauses_are_the_comment(club, board, words, comment):
    question = club.reply(board, words).only
    assert comment in question.text
    assert comment in club.reply(question, "yes").to("bob").text


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("octex 101 c3o/, octex 102 g5x/", ["c3o/", "g5x/"]),
        ("octex 101 c3o/\nI resign 102", ["resign"]),
    ],
)
def test_a_digest_offers_what_has_no_line_of_its_own(club, board, words, meant):
    club.mail("alice", "octex challenge alice carol")
    post = club.reply(club.reply(board, "waiting").only, words)
    answers = " ".join(map(prose, post.all_to("alice")))
    assert all(f"Did you mean {move}?" in answers for move in meant), answers
    assert not post.all_to("carol")


def test_a_glad_guest_is_offered_the_name_that_they_sign_with(club):
    invitation = club.mail("bob", "octex invite $ME dave@example.org").to("dave")
    words = "Hi Bob! Go on then, count me in. You'll have to teach me\nJo x"
    assert "Jo" in club.reply(invitation, words).only.text


def test_a_complaint_in_confidence_is_offered_to_the_moderators(make_club):
    club = make_club('[club]\nmoderators = ["carol"]\n')
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    words = (
        "Bob is being rude and I'd like someone to have a word. Please don't tell him I said so."
    )
    assert 'Reply "report"' in prose(club.reply(board, words).only)


def test_the_offer_to_stop_all_mail_says_that_clocks_would_run(club, board):
    question = prose(club.reply(board, "Please stop emailing me").only)
    assert "clocks would still run" in question and '"vacation 14"' in question


def test_a_digest_offers_the_move_beside_a_resignation(club, board):
    club.mail("alice", "octex challenge alice carol")
    words = "Resign the Carol game, and c3o/ in Bob's"
    answers = " ".join(map(prose, club.reply(club.reply(board, "waiting").only, words)))
    assert "Did you mean resign?" in answers and "Did you mean c3o/?" in answers


@for_each("rest", ["c3o/ in the other", "c3o/ or e5o/ with Bob", "c3o/ with Carol"])
def test_a_digest_names_the_words_that_it_does_not_offer(club, board, rest):
    club.mail("alice", "octex challenge alice carol")
    question = club.reply(club.reply(board, "waiting").only, f"g5o/ with Carol, and {rest}").only
    assert "g5o/" in prose(question) and rest in prose(question)
    assert "Nothing was played for these words" in prose(question)


def test_a_whole_line_that_is_nearly_a_move_comes_before_a_part_of_it(club):
    board = club.mail("alice", "octi challenge alice bob").to("alice")
    question = club.reply(board, "33 A").only
    assert "alice played 33+a" in prose(club.reply(question, "yes").to("bob"))


def test_a_card_among_words_is_laid_alone(club):
    start = club.mail("alice", "octrix challenge alice bob")
    mine, theirs = (
        re.search(rf"{name} holds (\w\w)", prose(start.to(name)))[1] for name in ("alice", "bob")
    )
    question = club.reply(start.to("alice"), f"{mine} - keeping my hearts for the end").only
    assert "No comment will go with it." in prose(question) and '"chat"' in prose(question)
    club.reply(question, "yes")
    trick = prose(club.reply(start.to("bob"), theirs).to("bob"))
    assert f"alice {mine}" in trick and "my hearts" not in trick
