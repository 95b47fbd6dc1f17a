"""Words that are not surely understood get all that their letter allows, the likeliest first."""

import pytest

from tests.support.cases import for_each
from tests.support.moderator import MODERATED
from tests.support.pages import button, tap
from tests.support.readers import prose


@pytest.fixture
def club(make_club):
    return make_club(MODERATED)


@pytest.fixture
def welcome(club):
    return club.mail("erin", "hi", "I'd like to play").only


@pytest.fixture
def invitation(club):
    return club.mail("bob", "invite $ME dave@example.org").to("dave")


@pytest.fixture
def cup(club):
    return club.mail("alice", "moderate $ME tournament create Cup octex").to("bob")


@pytest.fixture
def report(club):
    club.mail("bob", "octex challenge bob carol")
    insult = club.mail("bob", "octex move 101 $ME e5x/", "You are an idiot").to("carol")
    return club.reply(insult, "report").to("alice")


def test_a_newcomers_question_gets_the_facts_and_a_way_in(club, welcome):
    for words in ("Do I need a password?", "Is it like Scrabble?", "Is it like Reversi?"):
        letter = club.reply(welcome, words).only
        for fact in ("three bumps", "practise against the computer", "no password", "English"):
            assert fact in prose(letter)
        assert "PASSWORD" not in letter.text
    assert club.reply(letter, "OK, thanks").only.subject == "PBM Your name"
    assert club.reply(letter, "yes").only.subject == "New Octex Board 101 erin"


@for_each(
    ("words", "board", "done"),
    [
        ("Can I play Octi with my sister? She's jo@example.org", "New Octi", "jo@example.org"),
        ("I'd like Reversi, with a real person", "New Reversi", "Board 102 is open"),
        ("I'd rather play a real person, not a computer", "New Octex", "Board 102 is open"),
    ],
)
def test_a_wish_waits_for_the_account(club, welcome, words, board, done):
    letter = club.reply(welcome, words).only
    assert "Once you have a name" in prose(letter)
    first, offer = club.reply(letter, "Erin").all_to("erin")
    assert first.subject.startswith(board)
    assert any(done in each.to + each.subject for each in club.reply(offer, "yes"))


@for_each(
    ("subject", "body", "done"),
    [
        ("Hello", "I would like to play a real person", "Board 102 is open"),
        ("I would like to play a real person", "", "Board 102 is open"),
        ("Hello", "Can I play Octi with my sister? She's jo@example.org", "jo@example.org"),
    ],
)
def test_a_wish_in_a_first_mail_waits_too(club, subject, body, done):
    letter = club.mail("erin", subject, body).only
    assert ("open a board" in prose(letter)) == ("open" in done) and "jo@" not in letter.text
    _, offer = club.reply(letter, "Erin").all_to("erin")
    assert any(done in each.to + each.subject for each in club.reply(offer, "yes"))


@pytest.mark.parametrize("words", ["Thanks but I'll sit this one out", "Non merci, pas le temps"])
def test_a_refusal_in_any_words_is_offered_as_declining(club, invitation, words):
    offer = club.reply(invitation, words).only
    assert club.reply(offer, "accept").only.subject == "PBM Your name"
    assert "has declined" in club.reply(offer, "yes").to("bob").text


def test_a_guest_reaches_people_and_declines_by_a_tap(club, invitation):
    letter = club.reply(invitation, "Is this really you?").only
    for label, reader in [("bob", "bob"), ("the moderators", "alice")]:
        post = tap(club, "dave", button(letter, f"Send my words to {label}"))
        assert "Is this really you?" in post.to(reader).text
    assert "has declined" in tap(club, "dave", button(letter, "Decline")).to("bob").text


@pytest.mark.parametrize("words", ["Go on then", "Can I drop out halfway?", "Enter me and Carol"])
def test_entering_is_offered(club, cup, words):
    offer = club.reply(cup, words).only
    assert "21 days for each move" in prose(offer)
    assert "You are entered" in club.reply(offer, "yes").only.text


def test_a_no_to_a_tournament_is_offered_no_more_invitations(club, cup):
    letter = club.reply(cup, "Too busy I'm afraid, good luck all").only
    assert "not entered" in prose(club.reply(letter, "OK").only)
    tap(club, "bob", button(letter, "No more invitations"))
    post = club.mail("alice", "moderate $ME tournament create Plate octex")
    assert post.all_to("carol") and not post.all_to("bob")
    offer = club.reply(post.to("carol"), "Please don't send me tournament mails any more").only
    assert "stop broadcasts and invitations to tournaments" in prose(offer)


def test_words_beside_an_entry_are_not_dropped(club, cup):
    letter = club.reply(cup, "Sign me up, and my husband too (dave@example.org)").only
    assert "You are entered" in letter.text and "Nothing else in your reply" in letter.text
    assert tap(club, "bob", button(letter, "Invite dave@example.org")).all_to("dave")


def test_a_length_of_time_is_never_a_result(club, report):
    assert "Rule it" not in club.reply(report, "Give Carol more time on that game").only.text
    for words, days in [("Add 48 hours", 2), ("Give Carol an extra week on that game", 7)]:
        question = club.reply(report, words).only
        assert f"{days} days more on octex 101?" in prose(question)
        assert f"gave carol {days} days" in prose(club.reply(question, "yes").to("carol"))


def test_one_yes_with_its_reason_rules(club, report):
    question = club.reply(report, "Give the game to Carol").only
    assert "Rule it a win for carol?" in prose(question)
    club.reply(question, "yes: no wait, not yet").assert_refused("To go ahead")
    assert "Reason: Insults" in club.reply(question, "yes: Insults").to("bob").text


def test_a_yes_to_a_ruling_is_asked_again_after_a_move(club, report):
    question = club.reply(report, "Call it a draw").only
    club.mail("carol", "octex move 101 $ME a1o/")
    assert "Rule it a draw?" in prose(club.reply(question, "yes").only)
    assert club.match().state == "playing"


def test_an_unclear_order_gets_each_action_as_a_button(club, report):
    letter = club.reply(report, "Do the usual").only
    assert "Board 101" in tap(club, "alice", button(letter, "Show octex 101")).only.subject
    question = tap(club, "alice", button(letter, "Ban bob, and resign all their games")).only
    assert "closed the account" in prose(club.reply(question, "yes").all_to("bob")[0])
