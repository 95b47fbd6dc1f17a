"""A number that somebody types is checked before anything of that size is built."""

import tracemalloc

import pytest

from tests.support.web import SETTINGS, WebBoard

MANY = "9999999"


@pytest.fixture
def little_memory():
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1] < 4 * int(MANY)
    tracemalloc.stop()


@pytest.mark.parametrize("against", ["anyone", "house"])
def test_seats_on_the_web(make_club, against, little_memory):
    with WebBoard(make_club(SETTINGS)) as web:
        alice = web.client("alice")
        tracemalloc.reset_peak()
        for seats in (MANY, "0"):
            answer = alice.post("my/new", game="octex", against=against, seats=seats, level="1")
            answer.assert_refused(400, f"Octex is for 2 players, not {seats}.")
        assert little_memory()


@pytest.mark.parametrize(
    ("subject", "reason"),
    [
        (f"octago open $ME -players={MANY}", "OctagO is for 2, 3 or 4 players, not 9999999"),
        (f"octago preview new {MANY}", "OctagO is for 2, 3 or 4 players, not 9999999"),
        (f"octex preview new 2 -size={MANY}", "from 3 to 9"),
        (f"octex moves 101 -page={MANY}", "from 1 to 9999"),
    ],
)
def test_counts_by_mail(club, begun, subject, reason, little_memory):
    club.mail("alice", subject).assert_refused(reason)
    assert little_memory()
