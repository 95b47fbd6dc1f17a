"""A large round does not hold up other mail, and comes out the same."""

import asyncio
from functools import partial

import pytest

from pbm._mail.outbound import tournament_mail
from pbm._runtime import time_slicing
from pbm._runtime.time_slicer import TimeSlicer
from pbm._text import day
from pbm._tournaments import running
from tests.support.moderator import MODERATED
from tests.tournaments.harness import Contest, members

NAMES = "alice bob carol dave erin fred"


@pytest.fixture
def club(make_club, monkeypatch):
    monkeypatch.setattr(running, "SEATS_AT_ONCE", 4)
    club = make_club(MODERATED, players=["alice"])
    members(club, *NAMES.split()[1:])
    return club


@pytest.mark.parametrize(
    ("game", "words", "batches"),
    [
        ("octex", "", [2] * 7 + [1]),
        ("octex", "--format roundrobin --boards 2", [2, 2, 2, 0]),
        ("octex", "--format league --division 3", [2, 2, 2, 0]),
        ("octex", "--format swiss", [3, 0]),
        ("octago", "--format roundrobin --table 3 --boards 2", [2, 2, 0]),
    ],
)
def test_the_tick_starts_in_batches_what_the_shell_starts_at_once(
    club, mod, monkeypatch, game, words, batches
):
    # So a Swiss is paired outside its transaction.
    monkeypatch.setattr(time_slicing, "INSIDE_SECONDS", 0)
    cup = Contest(club, mod, f"{NAMES} {words} --starts {day(club.now)}", game)
    tick, started, post = partial(tournament_mail.tick, club.home), [], []
    while asyncio.run(TimeSlicer().run(tick)):
        assert not [letter for letter in post if "Tournament" in letter.subject]
        started.append(len(cup.games() if words else mod.json("game list")) - sum(started))
        post = club.collect()
    assert started == batches
    assert sum("Tournament" in letter.subject for letter in post) == 6 * bool(words)
    whole = Contest(club, mod, f"{NAMES} {words}", game, "Whole")
    assert f"Started {sum(batches)} games" in mod("tournament start whole")
    if words:
        assert [each["players"] for each in whole.games()] == [e["players"] for e in cup.games()]


def test_a_start_by_mail_leaves_the_rest_to_the_tick(club, mod):
    Contest(club, mod, "alice bob carol dave")
    answer = club.mail("alice", "moderate $ME tournament start cup").all_to("alice")[-1]
    assert "Started 2 games" in answer.text and "next tick" in answer.text
    club.wait(0.15)
    assert len(mod.json("game list")) == 6
