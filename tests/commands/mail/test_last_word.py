"""What a member said last stands, and nothing is done on words that may mean the opposite."""

import pytest

from tests.commands.mail.stopping.letters import board, is_closed, is_off, tournament_invitation
from tests.support.club import NO_CAPS
from tests.support.letters import taken_back
from tests.support.played_once import played_once
from tests.support.readers import prose


def delayed(club, letter, words):
    raw = club.write(letter.to, f"Re: {letter.subject}", words, In_Reply_To=letter.message_id)
    club.now += 60
    return raw


@pytest.fixture
@played_once
def deleting(club):
    return club.reply(board(club), "delete my account").only


def test_a_reply_that_opens_with_a_no_declines(club, deleting):
    for words in (
        *("No, keep it", "Don't delete it", "No thanks, I changed my mind", "no i want to stay"),
        *("Hi,\nPlease do not delete my account!", "Oh no, not that", "wait, I changed my mind"),
    ):
        with taken_back(club):
            assert club.reply(deleting, words).only.subject == "PBM Nothing changed", words
            club.reply(deleting, "yes")
            assert not is_closed(club)


def test_a_wish_that_opens_like_a_no_is_still_heard(club, deleting):
    for words in ("No, just stop the emails", "Don't email me again", "No more mail please"):
        assert club.reply(deleting, words).only.subject == "PBM Stop your mail?"


def test_a_yes_that_any_later_reply_has_overtaken_deletes_nothing(club, deleting):
    for words in ("Hmm, hang on", "What happens to my games?", "help", "thanks", "stop"):
        with taken_back(club):
            yes = delayed(club, deleting, "yes")
            club.reply(deleting, words)
            club.deliver(yes).assert_refused("held up")
            assert not is_closed(club)
    club.reply(deleting, "yes")
    assert is_closed(club)


def test_nor_does_it_resign(club):
    question = club.reply(board(club), "I might resign").only
    yes = delayed(club, question, "yes")
    club.reply(question, "help")
    assert "held up" in prose(club.deliver(yes).only) and club.match().state == "playing"


def test_nor_does_it_carry_out_a_moderators_command(make_club):
    club = make_club(f'{NO_CAPS}[club]\nmoderators = ["carol"]')
    board(club)
    question = club.mail("carol", "moderate $ME game undo octex 101", "A slip").only
    yes = delayed(club, question, "yes")
    club.reply(question, "Hang on")
    club.deliver(yes).assert_refused("held up")
    for words in ("Yeah right", "yes lol"):
        club.reply(question, words).assert_refused("not sure")
    assert "Nothing was changed" in club.reply(question, "No, leave it as it is").only.text
    club.reply(question, "yes")
    assert club.match().turn == 4


def test_a_doubtful_yes_to_what_is_final_is_asked_again(club, deleting):
    for words in ("Yeah right", "yeah, nice try", "ok thanks", "\N{THUMBS UP SIGN}"):
        assert "below" not in club.reply(deleting, words).assert_refused("not sure").text
    assert not is_closed(club)
    club.reply(deleting, "Sure thing!")
    assert is_closed(club)


def test_a_joke_plays_no_move_and_a_no_reaches_no_opponent(club):
    question = club.reply(board(club), "I think g5o/ then").only
    for words in ("yes\nKidding", "yes\njk", "Yeah right", "No, don't play it"):
        assert club.reply(question, words).only.to == "bob@example.org"
    assert club.match().turn == 4


def test_only_a_yes_that_stands_enters_a_tournament(club, mod):
    invitation = tournament_invitation(club, mod)
    for words in ("Ok, let me think about it", "Wait\nyes", "Yeah right", "Ok, I'll ask my wife"):
        assert club.reply(invitation, words)
        assert "bob" not in mod("tournament show Cup"), words
    club.reply(invitation, "Sure thing!")
    assert "bob" in mod("tournament show Cup")


def test_start_overtakes_a_stop_that_is_still_on_its_way(club):
    letter = board(club)
    stop = delayed(club, letter, "stop")
    answer = club.reply(letter, "start").only
    assert answer.to == "bob@example.org" and "Your mail is on." in answer.text
    club.deliver(stop).assert_refused("held up")
    assert not is_off(club)


def test_a_wish_to_be_forgotten_is_known_and_its_denial_is_none(club):
    letter = board(club)
    for words in (
        *("Forget me and everything you hold about me", "Please forget all my details"),
        *("Don't close my game, delete my account", "I don't know how to delete my account"),
    ):
        with taken_back(club):
            assert club.reply(letter, words).only.subject == "PBM Delete your account?", words
    for words in (
        *("Please don't delete my account, I'm just slow", "I do not want my account closed"),
        *("I don't want you to erase my data", "Don't unsubscribe me"),
    ):
        with taken_back(club):
            subjects = [each.subject for each in club.reply(letter, words)]
            assert not {"PBM Delete your account?", "PBM Stop your mail?"} & {*subjects}, words


@pytest.mark.parametrize("subject", ["Re: Octex Board 101", "Do not delete my account"])
def test_any_later_mail_overtakes_a_yes_to_leaving(club, deleting, subject):
    late = delayed(club, deleting, "yes")
    club.mail(deleting.to, subject, "I am staying")
    club.deliver(late)
    assert not is_closed(club)
    club.reply(deleting, "yes")
    assert is_closed(club)


def test_a_postscript_below_the_signature_takes_a_yes_back(club, deleting):
    club.reply(deleting, "yes\n-- \nDave\nPS no, keep it")
    assert not is_closed(club)
