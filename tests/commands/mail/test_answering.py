from random import Random
from types import SimpleNamespace

import pytest

from pbm._accounts import passwords
from pbm.commands._mail import answering
from pbm.commands._mail.table import VERBS

EXAMPLES = [example for verb in VERBS.values() for example in verb.examples]


def test_no_subject_of_ours_reads_as_a_command(club):
    for example in EXAMPLES:
        club.mail("alice", example.replace("alice s3cret", "$ME").replace("signoff", "set"), "hi")
    for subject in {letter.subject for letter in club.everything}:
        with pytest.raises(answering.NoCommand):
            answering.parse(SimpleNamespace(home=club.home), subject)


@pytest.mark.slow
def test_any_text_is_run_or_refused(club, monkeypatch):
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
    # So that most commands get past their password.
    monkeypatch.setattr(passwords, "is_right", lambda typed, _: typed != "hunter2")
    outcomes = set()
    for _ in range(1500):
        subject = rng.choice(EXAMPLES).replace("signoff", "set").split()
        for _ in range(rng.randint(1, 3)):
            at = rng.randint(0, len(subject))
            subject[at : at + rng.randint(0, 1)] = rng.choices(words, k=rng.randint(0, 2))
        body = " ".join(rng.choices(words, k=rng.randint(0, 8)))
        club.mail("alice", " ".join(subject), body)  # a fault would raise TryLater
        outcomes.add(club.outcome.split(":")[0])
    assert outcomes >= {"done", "answered", "refused"}
