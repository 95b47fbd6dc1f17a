"""The help, and its examples."""

import re

from pbm._tournaments import tournaments
from pbm.boards._registry import find_game, games
from pbm.commands._mail.table import VERBS
from tests.support.letters import taken_back
from tests.support.moderator import MODERATED
from tests.support.newcomers import join

EXAMPLES = [example for verb in VERBS.values() for example in verb.examples]
PASSWORDS = {"alice": "s3cret", "bob": "hunter2", "carol": "opensesame"}


def test_every_example_runs(make_club):
    club = make_club(MODERATED, players=())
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
    club.mail("bob", "octrix challenge alice").assert_accepted()
    for example in EXAMPLES:
        if "chess" in games() or not example.startswith("chess "):
            with taken_back(club):
                try_example(club, example)


def try_example(club, example):
    print(example)  # so that a failure names it
    if " rematch " in example or " review " in example:
        club.mail("bob", "octex resign 101 bob hunter2").assert_accepted()
    if example.startswith("climb"):
        for words in ("create steps octex bob alice --format ladder", "start steps"):
            club.mail("alice", f"moderate alice s3cret tournament {words}").assert_accepted()
    if " hint " in example:
        club.mail("alice", "moderate alice s3cret game replace octex 101 bob house --yes", "Gone")
    post = club.mail("alice", example, "1. e4 *" if " import " in example else "list")
    if not club.outcome.endswith("will follow"):  # the house works these out later
        post.assert_accepted()


def test_every_topic_has_help_that_fits_a_mail(club):
    for topic in [*VERBS, *games(), "tutorial", "commands", "ratings", "clocks", "options", "undo"]:
        answer = club.mail("x", f"help {topic}").only
        assert answer.subject.startswith("PBM Help") and len(answer.text) > 100
        assert max(map(len, answer.text.splitlines())) <= 72, topic
    assert games()["octi"].help.strip() in club.mail("x", "Octi-Fast help").only.text


def test_the_tutorial_takes_a_stranger_to_a_first_move_and_an_invitation(make_club):
    club = make_club("", players=())
    tutorial = club.mail("x", "help tutorial").only
    hello, name, move, invite = re.findall(r"^     (\S.*)", tutorial.text, re.M)
    board = club.reply(club.mail("dave", "", hello).only, name).only
    club.reply(board, move)
    assert club.match().turn == 2
    assert club.reply(board, invite).to("friend").subject.startswith("PBM Invitation from Dave")


def test_each_reply_that_the_help_suggests_works_without_a_password(make_club):
    club = make_club(players=())
    page = club.reply(join(club, "Tom"), "help").only
    replies = re.findall(r"^  (\S.*?)   ", page.text.partition("A player can")[2], re.M)
    assert len(replies) > 10
    for reply in replies:
        club.reply(page, reply).assert_accepted()


def test_examples_are_filled_in_for_their_reader(make_club):
    club = make_club(players=())
    board = join(club, "Tom")
    assert "PASSWORD" not in board.text
    for topic in [*(name for name in VERBS if name not in ("signup", "help")), *games()]:
        text = club.mail("tom", f"help {topic}").only.text
        shown = text.partition("For example, in a reply")[2] if topic in VERBS else text
        alice = "alice " if topic in VERBS else "(challenge|101) alice"  # a diagram may name her
        assert shown and not re.search(f"{alice}|s3cret|hunter2|PASSWORD", shown), topic
    page = club.mail("tom", "help vacation").only
    assert (
        "clocks are stopped"
        in club.reply(page, re.findall("  (vacation .*)", page.text)[0]).only.text
    )
