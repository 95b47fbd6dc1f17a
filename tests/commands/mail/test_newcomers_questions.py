"""A question gets a few lines on what the server is, and an invitation says enough to decide."""

import pytest

from pbm._accounts import users
from pbm._mail.outbound import letters as outgoing
from tests.support import letters
from tests.support.cases import for_each
from tests.support.readers import prose

ABOUT = "This is a server for playing board games by mail"
QUESTIONS = [
    *("Is this free?", "Who is this? Is this spam?", "Is this spam?", "is this legit"),
    *("How did you get my address?", "Who's Alice?", "How long does a game take?", "Cost?"),
]


def invitation(club, words="", guest="tom", options=""):
    return club.mail("alice", f"invite $ME {guest}@example.org {options}", words).to(guest)


@for_each("words", QUESTIONS[:-1])
def test_an_invited_person_is_told_who_invited_them_and_can_still_accept(club, words):
    answer = club.reply(invitation(club), words).only
    assert ABOUT in prose(answer) and "the player alice gave your address" in prose(answer)
    assert club.reply(answer, "call me tom").to("alice").subject.startswith("New Octex Board")


def test_a_question_about_a_name_is_still_one(club):
    answer = club.reply(invitation(club), "How about Tommy, maybe?").only
    assert "Tommy" in answer.text and ABOUT not in prose(answer)


def test_a_first_mail_that_asks_is_answered(club):
    assert ABOUT in prose(club.mail("tom", "Question", "Is this free?").only)
    assert ABOUT not in prose(club.mail("tim", "Hello", "I would like to play").only)


def test_a_newcomer_reaches_the_moderators(make_club):
    club = make_club('[club]\nmoderators = ["alice"]')
    answer = club.reply(invitation(club), "Is this free?").only
    assert 'reply "moderator"' in prose(answer)
    post = club.reply(answer, "Moderator: may my son of nine play here?")
    assert "may my son of nine" in post.to("alice").text
    assert "tom@example.org" in post.to("alice").text and not users.find(club.home, "son")
    for _ in range(6):
        post = club.reply(answer, "moderator, and one more thing")
    assert not post


@for_each("words", QUESTIONS)
def test_a_member_is_answered(club, words):
    notice = club.mail("bob", "set $ME mail all").only
    for post in (club.mail("bob", "Hello", words), club.reply(notice, words)):
        assert ABOUT in prose(post.assert_accepted().only)


def test_a_question_is_asked_again_with_the_answer(club):
    again = club.reply(club.mail("bob", "I am on holiday").only, "Is this free?").only
    assert ABOUT in prose(again)
    club.reply(again, "yes")
    assert users.find(club.home, "bob").vacation_until


def test_an_invitation_has_the_inviters_words_the_time_limit_and_a_picture(club, monkeypatch):
    drafts, send = [], outgoing.send
    monkeypatch.setattr(
        outgoing, "send", lambda *given, **more: (drafts.append(given[2]), send(*given, **more))[1]
    )
    words = "Hi Tom, it's Alice from the café. Fancy a game... at 8? 🙂"
    letter = invitation(club, words, options="-forfeittime=5")
    assert words in prose(letter) and "You have 5 days for each move." in prose(letter)
    assert "Picture(game='octex'" in repr(drafts[0].blocks)


@for_each(
    "words",
    [
        *("Look at https://pills.example", "Look at pills.example", "Look at pills\uff0eexample"),
        *("Look at pills\u3002example", "Look at pills dot com", "Look at pills . example"),
        *("Look, me@pills", "Look, ring 555 0100", "Look, $5", "Look, cheap pills", "Look " * 50),
    ],
)
def test_words_that_could_be_spam_wait_for_the_first_board(club, words):
    letter = invitation(club, words)
    assert "Look" not in letter.text
    assert "Look" in club.reply(letter, "call me tom").to("tom").text


@pytest.mark.parametrize(
    "words", ["Give the game to bob", "The game goes to bob.", "Award it to bob, he was abused"]
)
def test_a_moderator_who_awards_a_game_is_asked(make_club, words):
    club = make_club(letters.SETTINGS)
    answer = club.reply(letters.report(club, None), words).only
    assert answer.to == "alice@example.org" and "a win for bob?" in prose(answer)
