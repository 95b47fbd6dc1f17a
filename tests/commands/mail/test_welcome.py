"""From a first mail to an account with no password, and on to the end of a game."""

import re

import pytest

from pbm._accounts import addresses, users
from pbm._matches.match import State
from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.newcomers import join, play_out
from tests.support.readers import prose


@pytest.fixture
def club(make_club):
    return make_club(players=("alice",))


def test_from_hi_to_a_finished_game_with_no_password_and_no_subject(make_club):
    club = make_club("", players=())
    welcome = club.mail("tom", "", "hi").only
    board = club.reply(welcome, "I'm Tom, thanks").only
    assert board.subject == "New Octex Board 101 Tom" and "Welcome, Tom!" in board.text
    tom = users.named(club.home, "Tom")
    assert (tom.password_hash, tom.mail) == ("", "turns")
    assert addresses.confirmed(club.home, tom.id) == ["tom@example.org"]
    play_out(club)
    assert club.match().state is State.OVER and "The game is over" in club.everything[-1].text


def test_the_first_board_is_of_the_game_that_was_asked_for(club):
    welcome = club.mail("tom", "Could I try Octrix?").only
    assert "Octrix" in welcome.text
    again = club.reply(welcome, "What?").only
    assert club.reply(again, "Tom").only.subject.startswith("New Octrix Board 101")


def test_the_example_is_the_readers_own_name_but_yes_does_not_take_it_unasked(club):
    zoe = "=?utf-8?q?Zo=C3=AB_Brown?= <tb@example.org>"
    welcome = club.mail("tb", "hi", From=zoe).only
    assert re.search(r"such as\n +Zoe\n", welcome.text)
    question = club.reply(welcome, "Sure!", From=zoe).only
    assert not users.find(club.home, "Zoe")
    assert club.reply(question, "yes").only.subject == "New Octex Board 101 Zoe"


@for_each(
    ("answer", "reason", "proposed"),
    [
        ("Zoë", "plain letters", "Zoe"),
        ("Alice", "That name is taken", "Alice2"),
        ("call me Moderator", "a word that commands use", ""),
        ("call me Admin2", "speak for the server", ""),
        ("Tom Smith", "let us make sure", "Tom"),
        ("Иван", "plain letters", ""),
    ],
)
def test_a_name_that_cannot_be_had_as_typed_is_asked_about(club, answer, reason, proposed):
    question = club.reply(club.mail("t", "hi").only, answer).only
    assert reason in prose(question) and club.db.value("SELECT count(*) FROM users") == 2
    answer = club.reply(question, "yes").only
    assert answer.subject == (f"New Octex Board 101 {proposed}" if proposed else "PBM Your name")


def test_yes_agrees_to_the_name_in_the_mail_that_it_answers(club):
    welcome = club.mail("t", "register tom").only
    club.reply(welcome, "Zoë")
    assert club.reply(welcome, "yes").only.subject == "New Octex Board 101 tom"


@for_each(
    ("subject", "body"),
    [
        ("Hello", "My name is Ben"),
        ("My name is Ben", ""),
        ("", "Hi, my name is Ben Smith and I would like to play."),
        ("Octex", "I'm Ben. Can I join?"),
        ("", "Hello, call me Ben"),
        ("Hello", "I'd like to play.\n\nBen"),
        ("Hello", "I'd like to play. Thanks, Ben"),
        ("Hello", "I'd like to play.\n\nKind regards,\nBen Smith\nLondon"),
        ("help", "My name is Ben"),
    ],
)
def test_a_name_in_the_first_mail_needs_only_a_yes(club, subject, body):
    welcome = club.mail("x7", subject, body).only
    assert 'Reply "yes" to play as Ben,' in prose(welcome) and not users.find(club.home, "Ben")
    assert club.reply(welcome, "yes").only.subject == "New Octex Board 101 Ben"


def test_a_name_may_be_stated_in_lower_case(club):
    assert "to play as ben," in prose(club.mail("x7", "", "hi my name is ben").only)


@for_each(
    "body",
    [
        "Hi, Maria",
        "Hi Maria,\nI'd like to play.\nThanks",
        "I'm Interested",
        "I'm new here",
        "Can I join? I like Scrabble",
        "My friend's name is Ben, and he says I can play",
        "I'd like to play. I live in Leeds, England",
        "I'd like to play\nChess",
        "I'd like to play\nSent from my iPhone",
        "I'd like to join.\n\nYours sincerely,\nDr. Helen Okafor",
        "I'm Mrs Patel. I would like to play.",
        "Count me in. See you\nFriday",
        "Call me Monday if there is a problem. I'd like to join.",
        "I'd like to join. Say hi to\nSusan",
        "Can I play?\n\nGreetings from\nCanada",
        "I want to join\n\nThanks\nMarketing Department\nInitech",
        "I'd like to play. I heard of you at the fair in\nManchester",
        "I'd like to join.\n\nLondon, 3 March 2030",
        "I'd like to join.\n\nBest,\nCustomer Services\nInitech",
        "I'd like to take part.\n\nSincerely,\nRev. Paul Adeyemi\nSt Albans",
    ],
)
def test_other_words_in_the_first_mail_are_not_proposed_as_a_name(club, body):
    assert "What name would you like" in prose(club.mail("x7", "Hello", body).only)


@for_each(
    ("words", "name"),
    [
        ("Tuesday is fine", "Tuesday"),
        ("Call me Monday", "Monday"),
        ("No, Maggie", "Maggie"),
        ("Dr Watson", "Watson"),
        ("Yes, but spell it Margret", "Margret"),
        ("Yes thanks, I use Gmail", "Gmail"),
        ("OK\nActually, make it Dragon", "Dragon"),
        ("Yes please\n\nOn second thoughts I will be Dragon", "Dragon"),
        ("I'd rather be Knight7\n\nCheers,\nMargaret", "Knight7"),
    ],
)
def test_a_day_or_a_corrected_name_is_asked_about(club, words, name):
    question = club.reply(club.mail("x7", "Hello", "I'm Margaret").only, words).only
    assert f'"yes" to play as {name},' in prose(question) and not users.find(club.home, name)
    assert club.reply(question, "yes").only.subject == f"New Octex Board 101 {name}"


def test_a_proposed_name_that_is_taken_meanwhile_is_asked_about(club):
    welcome = club.mail("t", "register tom").only
    club.add("Tom")
    assert "play as tom2" in prose(club.reply(welcome, "yes").only)


def test_help_for_a_stranger_can_be_answered_with_a_name_and_other_answers_cannot(club):
    club.reply(club.mail("tom", "list").only, "Tom")
    assert not users.find(club.home, "Tom")
    assert club.reply(club.mail("tom", "help").only, "Tom").only.subject.startswith("New Octex")


def test_a_second_answer_makes_no_second_account(club):
    welcome = club.mail("tom", "hi").only
    club.reply(welcome, "Tom")
    assert "You play here as Tom" in prose(club.reply(welcome, "Tim").only)
    assert not users.find(club.home, "Tim")


def test_a_welcome_works_only_from_the_address_that_it_went_to(club):
    welcome = club.mail("tom", "hi").only
    own = club.reply(welcome, "Eve", sender="eve").to("eve")
    assert "went to another address" in prose(own) and not users.find(club.home, "Eve")
    assert club.reply(own, "Eve").only.subject == "New Octex Board 101 Eve"


def test_an_unmarked_auto_responder_gets_no_account_and_falls_silent(make_club):
    club = make_club("")
    post, letters = club.mail("tom", "hi"), 0
    while post:
        last, letters = post.only, letters + 1
        post = club.reply(last, "Hi, this is Tom. I am away until June.\nTom")
        assert letters <= 6
    assert "We will not ask again" in prose(last) and not users.find(club.home, "Tom")
    assert club.reply(last, "Tom").only.subject == "New Octex Board 101 Tom"


def test_with_the_house_turned_off_the_account_is_still_made(make_club):
    club = make_club("[house]\ngames_per_player = 0\n")
    assert join(club, "Tom").subject == "PBM Welcome, Tom"


def code_in(letter):
    return re.search(r"Tom ([0-9a-f]{16})", letter.text)[1]


def test_a_password_is_set_later_by_a_code(club):
    join(club, "Tom")
    club.mail("tom", "vacation Tom guess 3").assert_refused("Tom has no password")
    code = code_in(club.mail("tom", "reset Tom").only)
    club.mail("tom", f"change password Tom {code} NEWPASSWORD").assert_refused("in place of")
    club.mail("tom", f"change password Tom {code} open-sesame").assert_accepted()
    club.mail("tom", "vacation Tom open-sesame 3").assert_accepted()


def test_a_code_serves_once_and_only_for_change_and_signoff(club):
    join(club, "Tom")
    code = code_in(club.mail("tom", "reset Tom").only)
    club.mail("tom", f"vacation Tom {code} 3").assert_refused("Tom has no password")
    club.mail("tom", f"change address Tom {code} nonsense").assert_refused("An address looks like")
    club.mail("tom", f"change address Tom {code} tom@example.org new@example.org").assert_accepted()
    club.mail("tom", f"signoff Tom {code}").assert_refused("Tom has no password")
    code = code_in(club.mail("tom", "reset Tom").only)
    club.now += 3 * DAY
    club.mail("tom", f"signoff Tom {code}").assert_refused("Tom has no password")
    code = code_in(club.mail("tom", "reset Tom").only)
    assert club.mail("tom", f"signoff Tom {code}").only.subject == "PBM Goodbye"


def test_a_code_works_in_a_reply(club):
    letter = club.reply(join(club, "Tom"), "reset").only
    assert club.reply(letter, f"signoff Tom {code_in(letter)}").only.subject == "PBM Goodbye"


def test_the_way_in_works_when_the_provider_replaces_our_message_id(club):
    question = club.reply(club.mail("z", "hi").only, "Zoë", In_Reply_To="<1@relay.example>").only
    board = club.reply(question, "yes", In_Reply_To="<2@relay.example>").only
    assert board.subject == "New Octex Board 101 Zoe"


@pytest.mark.parametrize(("subject", "body"), [("hi", ""), ("Hello", "Hi, I would like to play")])
def test_a_member_who_says_hello_is_shown_the_way_to_a_game(club, subject, body):
    hello = club.mail("alice", subject, body).only
    assert hello.subject == "PBM Hello, alice" and "nothing was changed" in prose(hello)
    assert "New Octex Board 101" in club.reply(hello, "octex challenge house").only.subject


def test_a_members_greeting_with_a_move_in_it_is_still_refused(club):
    answer = prose(club.mail("alice", "hi", "I play e5x/").only)
    assert "refused" in club.outcome and "found no move or command" in answer
    assert "To move or to talk, reply to a board" in answer


def test_a_newcomer_is_told_why_a_reserved_word_is_no_name(club):
    again = club.reply(club.mail("tom", "hi").only, "admin").only
    assert "would seem to speak for the server" in prose(again)
    assert club.reply(again, "Tom").only.subject == "New Octex Board 101 Tom"


@pytest.mark.parametrize("subject", ["change password", "change address"])
def test_a_member_without_a_password_is_offered_a_code(club, subject):
    join(club, "Tom")
    refusal = club.mail("tom", subject).assert_refused('for one, reply "reset"')
    assert " Tom CODE" in refusal.text and "PASSWORD" not in refusal.text
    assert club.reply(refusal, "reset").only.subject == "PBM Password reset"


def test_a_member_without_a_password_is_shown_the_reply_that_needs_none(club):
    join(club, "Tom")
    refusal = club.mail("tom", "vacation 3").assert_refused("as a reply to this mail")
    assert "  vacation DAYS|off\n" in refusal.text and "PASSWORD" not in refusal.text
    assert club.reply(refusal, "vacation 3").only.subject == "PBM Vacation"
    club.mail("tom", "octex resign 101").assert_refused("as a reply to a board mail")
    club.mail("tom", "vacation alice").assert_refused("PASSWORD")
