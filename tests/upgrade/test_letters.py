"""A letter of each kind that releases since 1.1 sent, as record_letters.py has them."""

import pytest

from pbm._accounts import users
from tests.support.cases import for_each
from tests.support.letters import taken_back, told
from tests.upgrade.releases import RELEASES, Release

#: The letter, a reply, somebody who is then mailed, and words of that mail.
ANSWERS = [
    ("question about a move", "yes", "carol", "bob played e7o/"),
    ("question about a move", "chat", "carol", "I think e7o/ is best"),
    ("question about a move", "no", "bob", "Nothing was played"),
    ("held words", "chat", "carol", "Octex Board 102", "A moderator would like this game"),
    ("held words", "report", "alice", "bob reports", "A moderator would like this game"),
    ("held words", "yes", "bob", "named no move"),
    ("list of moves", "c3o/", "carol", "Octex Board 103", "bob played c3o/"),
    ("preview", "play", "carol", "Octex Board 104", "bob played e7o/"),
    ("preview", "c3o/", "bob", "only a preview", "2. e7o/", "3. c3o/"),
    ("hint", "yes", "dave", "dave played e5o/"),
    ("hint", "ok", "dave", "Did you mean e5o/?"),
    ("one waiting board", "c3o/", "dave", "dave played c3o/"),
    ("one waiting board", "octex 107 c3o/", "dave", "Line 1, octex 107: done"),
    ("two waiting boards", "106 c3o/", "carol", "Octex Board 106", "gina played c3o/"),
    ("two waiting boards", "c3o/", "gina", "Did you mean c3o/?"),
    ("digest", "octex 105 c3o/", "carol", "Octex Board 105", "gina played c3o/"),
    ("message", "See you on Friday", "carol", "Message from bob", "See you on Friday"),
    ("held message", "chat", "carol", "Is Alice a moderator here?"),
    ("offer to ask a person", "chat", "alice", "Who runs this club"),
    ("message to the moderators", "Hello to you", "bob", "Hello to you"),
    ("report", "warn: Be kind", "carol", "Be kind"),
    ("report", "pause: To cool off", "carol", "Octex Board 105", "To cool off"),
    ("report", "Thank you for telling me", "gina", "Thank you for telling me"),
    ("report's question", "yes", "carol", "Octex Board 105", "paused"),
    ("report's question", "chat", "gina", "I am pausing the game"),
    ("moderator's confirmation", "yes", "bob", "Announcement: Picnic", "Bring a board"),
    ("moderator's confirmation", "no", "alice", "Nothing was changed"),
    ("alert", "reject\nWe are full", "fred", "We are full"),
    ("alert's request for a reason", "He sends spam", "alice", "Ban fred", "He sends spam"),
    ("welcome", "Erin", "erin", "New Octex Board 108 Erin"),
    ("welcome to a game", "Hugo", "hugo", "New OctagO Board 101 Hugo"),
    ("proposed name", "yes", "ivan", "New Octex Board 108 Ivan"),
    ("invitation", "Jane", "carol", "New Octex Board 108", "Jane"),
    ("invitation", "decline", "carol", "jane@example.org has declined"),
    ("member's invitation", "accept", "carol", "New Octex Board 108", "gina"),
    ("import's invitation", "play", "kim", "New Octex Board 108 Kim"),
    ("tournament invitation", "Count me in", "bob", "Tournament Cup", "You are entered"),
    ("tournament invitation", "yes", "bob", "Tournament Cup", "You are entered"),
    ("tournament invitation", "stop", "bob", "no more broadcasts"),
    ("partner request", "yes", "carol", "bob is your partner"),
    ("tournament letter", "Sorry, I have to drop out", "dave", "You have withdrawn"),
]
#: The letter, a reply, and what becomes of an account.
ACCOUNTS = [
    ("alert", "approve", "fred", "active"),
    ("alert's question", "yes", "fred", "active"),
    ("alert's question", "no", "fred", "applicant"),
    ("import's invitation", "stop", "Kim", "gone"),
]


@pytest.fixture(scope="module", params=RELEASES[1:])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("letters")
    with Release(request.param).club_with_letters("letters.zip", folder) as club:
        yield club


@pytest.fixture
def club(upgraded):
    with taken_back(upgraded):
        yield upgraded


def test_every_letter_is_answered_here(club):
    assert {row[0] for row in (*ANSWERS, *ACCOUNTS)} == set(club.sent)


@pytest.mark.parametrize("row", ANSWERS, ids=lambda row: f"{row[0]}: {row[1]}")
def test_a_reply_does_what_the_letter_offered(club, row):
    kind, words, reader, *expected = row
    said = told(club.reply(club.sent[kind], words), reader)
    assert all(each in said for each in expected), said


@for_each(("kind", "words", "name", "status"), ACCOUNTS)
def test_a_reply_decides_on_an_account(club, kind, words, name, status):
    club.reply(club.sent[kind], words).assert_accepted()
    assert users.find(club.home, name).status == status


def test_a_digest_answered_without_a_fault_brings_no_receipt(club):
    post = club.reply(club.sent["digest"], "octex 105 c3o/\noctex 106 e7o/")
    assert len(post.all_to("carol")) == 2 and not post.all_to("gina")


@for_each(
    ("kind", "board", "words"),
    [
        ("question about a move", 101, "yes"),
        ("list of moves", 103, "c3o/"),
        ("preview", 104, "play"),
    ],
)
def test_a_letter_plays_only_on_the_position_that_it_knew(club, kind, board, words):
    club.mail("bob", f"octex move {board} $ME a1o/").assert_accepted()
    club.mail("carol", f"octex move {board} $ME a9o/").assert_accepted()
    club.reply(club.sent[kind], words).assert_refused("replied to an old mail")


def test_an_announcement_goes_once(club):
    assert club.reply(club.sent["moderator's confirmation"], "yes").all_to("bob")
    assert not club.reply(club.sent["moderator's confirmation"], "yes").all_to("bob")


@pytest.mark.parametrize("upgraded", ["1.1.0"], indirect=True)
def test_a_question_of_1_1_passes_on_the_words_around_its_move(club):
    assert "I think is best" in told(club.reply(club.sent["question about a move"], "yes"), "carol")
