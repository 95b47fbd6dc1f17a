"""A yes counts once, and only if the rest of its mail leaves it standing."""

import pytest

from tests.commands.mail.stopping.letters import board, is_closed, is_off, tournament_invitation
from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.readers import prose

TAKEN_BACK = [
    "yes\nActually no, wait, keep it",
    "Yes\n\nOn second thoughts, leave it",
    "Hi,\nyes please\nbut not before June",
    "OK\nScratch that",
]


def test_a_yes_that_is_taken_back_answers_no_question(club):
    question = club.reply(board(club), "please stop emailing me").only
    for words in TAKEN_BACK:
        assert "not sure" in club.reply(question, words).assert_refused('"yes"').text
    assert not is_off(club)
    club.reply(question, "yes\nI am too busy these days")
    assert is_off(club)


def test_nor_does_it_play_a_move_or_reach_the_opponent(club):
    question = club.reply(board(club), "I think g5o/ then").only
    for words in TAKEN_BACK:
        assert club.reply(question, words).only.to == "bob@example.org"
    assert club.match().turn == 4
    assert "your holiday" in prose(club.reply(question, "yes\nHow was your holiday?").to("alice"))
    assert club.match().turn == 5


def test_nor_does_it_enter_a_tournament_or_take_a_name(club, mod):
    invitation = tournament_invitation(club, mod)
    proposal = club.mail("tom", "register tom").only
    for words in TAKEN_BACK:
        club.reply(invitation, words)
        club.reply(proposal, words)
    assert "bob" not in mod("tournament show Cup") and "tom" not in mod("user list")
    club.reply(invitation, "yes")
    club.reply(proposal, "yes")
    assert "bob" in mod("tournament show Cup") and "tom" in mod("user list")


@for_each("below", ["", "Thanks for the games!\nBest wishes,\nBob", "Cheers,\nRob"])
def test_only_manners_stand_with_a_yes_to_what_cannot_be_undone(club, below):
    question = club.reply(board(club), "delete my account").only
    for words in [*TAKEN_BACK, "yes\nI'd love to play", "Yes, delete my account\nNext Year"]:
        refusal = club.reply(question, words).assert_refused("not sure")
    assert not is_closed(club)
    assert club.reply(refusal, f"yes\n{below}").to("bob").subject == "PBM Goodbye"


def test_so_it_is_for_resigning(club):
    question = club.reply(board(club), "I might resign").only
    again = club.reply(question, "yes\nLet us see how tomorrow goes").only
    assert "over" not in prose(again) and club.match().state == "playing"
    club.reply(again, "Yes\nWell played, thanks")
    assert club.match().state == "over"


def test_and_for_a_moderators_command(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["carol"]')
    board(club)
    question = club.mail("carol", "moderate $ME game undo octex 101", "A slip").only
    club.reply(question, "yes\nI'll ask him first").assert_refused("not sure")
    assert club.match().turn == 4
    club.reply(question, "yes\nCarol")
    assert club.match().turn == 3


def test_a_second_yes_hears_that_the_question_is_closed(club):
    question = club.reply(board(club), "please stop emailing me").only
    club.reply(question, "no")
    for words in ("yes", "No thanks"):
        answer = club.reply(question, words).assert_accepted().only
        assert "has been answered already, or has lapsed" in prose(answer)
    assert not is_off(club)


@pytest.mark.usefixtures("begun")
def test_a_move_sent_again_in_reply_to_a_letter_with_no_board_is_said_to_stand(club):
    question = club.mail("bob", "I am away for a week").only
    assert "Your move a1o/ has been played already" in club.reply(question, "a1o/ later").only.text
