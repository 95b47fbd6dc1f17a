"""The help, and its examples."""

import re

import pytest

from pbm._tournaments import tournaments
from pbm.boards._registry import find_game, games
from pbm.commands._mail.table import VERBS

EXAMPLES = [example for verb in VERBS.values() for example in verb.examples]
PASSWORDS = {"alice": "s3cret", "bob": "hunter2", "carol": "opensesame"}


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_runs(make_club, example):
    club = make_club(players=())
    for name, password in PASSWORDS.items():
        club.add(name, password)
    with club.db.transaction():
        tournaments.create(club.home, "spring", find_game("octex"), {}, 1)
    for subject in (
        "octex challenge alice bob",
        "octex move 101 alice s3cret a1x/",
        "octex move 101 bob hunter2 i9x/",
        "octex submit 101 alice s3cret a3x/",
        "octago open alice s3cret",
    ):
        club.mail("alice", subject).assert_accepted()
    if " rematch " in example:
        club.mail("bob", "octex resign 101 bob hunter2").assert_accepted()
    club.mail("bob", "octrix challenge alice").assert_accepted()
    post = club.mail("alice", example, "list")
    post.assert_accepted()


def test_every_topic_has_help_that_fits_a_mail(club):
    for topic in [*VERBS, *games(), "tutorial", "commands", "ratings", "clocks", "options", "undo"]:
        answer = club.mail("x", f"help {topic}").only
        assert answer.subject.startswith("PBM Help") and len(answer.text) > 100
        assert max(map(len, answer.text.splitlines())) <= 72, topic
    assert games()["octi"].help.strip() in club.mail("x", "Octi-Fast help").only.text


def test_the_tutorial_takes_a_stranger_to_a_first_move_in_three_mails(make_club):
    club = make_club("", players=())
    signup, challenge, move = re.findall(
        r"^     (\S.*)", club.mail("dave", "help tutorial").only.text, re.M
    )
    club.mail("dave", signup)
    assert (
        club.reply(club.mail("dave", challenge).only, move).only.subject
        == "Octex Board 101 house #2"
    )
