"""Each question, lesson and puzzle that releases since 1.2 left open."""

import pytest

from tests.support.cases import for_each
from tests.support.letters import taken_back, told
from tests.upgrade.releases import RELEASES, Release

#: For each question: somebody who is mailed after a yes, and words of that mail.
AFTER_YES = {
    "resign": ("carol", "Octex Board 101", "The game is over"),
    "offer draw": ("carol", "Octex Board 102", "bob proposes a draw"),
    "take back": ("carol", "Octex Board 102", "take back"),
    "nudge": ("carol", "Octex Board 102", "A friendly reminder"),
    "queue move": ("bob", "g5x/", "g3o/"),
    "add note": ("bob", "Your note on Octex Board 102 is kept"),
    "block player": ("bob", "You have blocked carol"),
    "rematch": ("carol", "New Octex Board 105 bob"),
    "take vacation": ("bob", "You are on vacation until"),
    "book vacation": ("bob", "You have booked a vacation"),
    "end vacation": ("dave", "Your vacation has ended"),
    "ask for time": ("alice", "I need a few more days"),
    "ask for name": ("alice", "my name to Robert"),
    "send code": ("bob", "code"),
    "choose mail": ("bob", "From now on you get one mail a day"),
    "no challenges": ("bob", "Nobody can challenge you"),
    "plain text": ("bob", "now comes as plain text"),
    "start game": ("bob", "New Octi Board 101 bob"),
    "withdraw": ("bob", "You have withdrawn from Cup"),
    "stop mail": ("bob", "PBM Mail stopped"),
    "start mail": ("gina", "mail is on again"),
    "resign all": ("carol", "Octex Board 101", "Octex Board 102", "bob resigned"),
    "delete account": ("bob", "The account bob is closed"),
    "send words": ("carol", "OctagO Board 101", "Good luck"),
    "send invitation": ("jane", "dave", "Join us"),
    "open board": ("erin", "Octex Board 105", "open"),
    "imported account": ("kim", "Kim, which is now closed"),
}
#: For each task: a reply, and words of the answer.
TASKS = {
    "lesson": ("next", "Octex Lesson 2 of"),
    "stranger's lesson": ("next", "OctagO Lesson 2 of"),
    "puzzle": ("d", "Right: you played d"),
    "puzzle under way": ("show me", "Connect4 Puzzle 2", "That wins in 2 moves"),
}


@pytest.fixture(scope="module", params=RELEASES[2:])
def upgraded(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("questions")
    with Release(request.param).club_with_letters("questions.zip", folder) as club:
        yield club


@pytest.fixture
def club(upgraded):
    with taken_back(upgraded):
        yield upgraded


def test_every_letter_is_answered_here(club):
    assert {*AFTER_YES, *TASKS} == set(club.sent)


@for_each("kind", AFTER_YES)
def test_a_yes_does_what_was_asked(club, kind):
    reader, *expected = AFTER_YES[kind]
    said = told(club.reply(club.sent[kind], "yes").assert_accepted(), reader)
    assert all(each in said for each in expected), said


@for_each("kind", TASKS)
def test_a_task_goes_on_where_it_was(club, kind):
    letter, (words, *expected) = club.sent[kind], TASKS[kind]
    said = told(club.reply(letter, words), letter.to)
    assert all(each in said for each in expected), said
