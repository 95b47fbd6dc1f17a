"""The help, and the pages that are generated from it."""

import re
from random import Random

import pytest

from docs.generate import DOCS, pages
from pbm._tournaments import tournaments
from pbm.boards._registry import find_game, games
from pbm.commands._mail import answering
from pbm.commands._mail.table import VERBS

EXAMPLES = [example for verb in VERBS.values() for example in verb.examples]
PASSWORDS = {"alice": "s3cret", "bob": "hunter2", "carol": "opensesame"}


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_runs(make_club, example):
    club = make_club(players=())
    for name, password in PASSWORDS.items():
        club.add(name, password)
    with club.db.transaction():
        tournaments.create(club.server, "spring", find_game("octex"), {}, 1)
    for subject in (
        "octex challenge alice bob",
        "octex move 101 alice s3cret a1x/",
        "octex move 101 bob hunter2 i9x/",
        "octex submit 101 alice s3cret a3x/",
        "octago open alice s3cret",
    ):
        assert not club.mail("alice", subject).refused
    post = club.mail("alice", example, "list")
    assert post and not post.refused, post[0].text


@pytest.mark.parametrize(("path", "text"), pages().items(), ids=lambda x: getattr(x, "name", ""))
def test_generated_pages_are_fresh(path, text):
    assert path.read_text() == text, "run: make docs"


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


def test_no_subject_of_ours_reads_as_a_command(club):
    for example in EXAMPLES:
        club.mail("alice", example.replace("alice s3cret", "$ME").replace("signoff", "set"), "hi")
    for subject in {letter.subject for letter in club.everything}:
        with pytest.raises(answering.NoCommand):
            answering.parse(None, subject)


def test_any_text_is_run_or_refused(club):
    rng = Random(3)
    words = [word for example in EXAMPLES for word in example.split() if word != "signoff"]
    words += ["$ME"] * 30 + [
        "",
        "#",
        "-",
        "=",
        "101#",
        "9" * 30,
        "²",
        "٣",
        "'",
        "%",
        "\x00",
        "\\",
        "İ",
        "=",
        ",",
        "@",
    ]
    club.mail("alice", "octex challenge alice bob")
    club.db.run("PRAGMA synchronous = OFF")
    club.server.passwords.is_right = lambda typed, _: typed != "hunter2"  # spare 1000 hashes
    outcomes = set()
    for _ in range(3000):
        subject = rng.choice(EXAMPLES).replace("signoff", "set").split()
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(subject))
            subject[at : at + rng.randint(0, 1)] = rng.choices(words, k=rng.randint(0, 2))
        body = " ".join(rng.choices(words, k=rng.randint(0, 8)))
        club.mail("alice", " ".join(subject), body)  # a fault would raise TryLater
        outcomes.add(club.outcome.split(":")[0])
    assert outcomes >= {"done", "answered", "refused"}


def test_the_mail_in_the_readme_is_real(make_club):
    readme = (DOCS.parent / "README.md").read_text()
    club = make_club(players=["bob"])
    club.add("alice", "open-sesame")
    club.mail("alice", "octex challenge alice bob -size=3")
    letter = club.mail("alice", re.search("Alice sends `(.*?)`", readme)[1]).to("bob")
    shown = re.search("```\n(Subject: .*?)```", readme, re.DOTALL)[1]
    assert f"Subject: {letter.subject}\n\n{letter.text}".startswith(shown)
    assert not club.reply(letter, re.search("He replies `(.*?)`", readme)[1]).refused
