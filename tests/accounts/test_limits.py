"""The declared limits: how they count, and that the manual gives their figures."""

import re

import pytest

from pbm._accounts import addresses, limits, users
from pbm._accounts.addresses import Trust
from pbm._accounts.counters import Limit
from pbm._text import DAY, HOUR
from tests.support.paths import ROOT

#: The manual's words for each, with N for its size and T for its period.
MANUAL = {
    "HELP_PAST_ANSWERS": "still works, N times an T",
    "REFUSALS_IN_A_ROW": "After N refusals",
    "TRIES_BEFORE_PARKING": "an internal error N times",
    "GUESSES": "N an T from an account's own addresses, and N from all others",
    "CLIENT_GUESSES": "not its own; N an T for a client",
    "CLIENT_CODES": "N an T for a client; in all",
    "WELCOMES": "a welcome, N in T",
    "NAME_QUESTIONS": "get N answers in T",
    "INVITATIONS_TO_ONE_GUEST": "invite an address N in T",
    "INVITATIONS_RECEIVED": "A mailbox gets N in that time",
    "ADDRESS_CONFIRMATIONS": "N request to confirm it in T",
    "MAILBOX_CONFIRMATIONS": "in T, and a mailbox N",
    "UNCONFIRMED_LETTERS": "gets N mails a T",
    "MESSAGES": "N in a T for each player",
    "WAITING_FOR_OTHERS": "cause it only N a T",
    "MODERATOR_MESSAGES": "N messages and reports a T",
    "ALL_APPLICANTS_MESSAGES": "a T, and all applicants together N",
    "TALK_IN_A_ROW": "at most N such replies",
    "SAME_WORDS": "same sentence only N in T",
    "TALK_ALIKE": "N that begin alike",
    "TALK_IN_ALL": "begin alike, and N in all",
    "VACATION_NOTICES": "ends later, N times a T",
    "TALK_WARNINGS": "is told N a T",
    "HINTS": "hints for one player | N a T",
    "REVIEWS": "reviews for one person | N a T",
    "ALL_STRANGERS_REVIEWS": "without an account | N a T",
    "HOURLY_ALERTS": "alert comes at most N an T",
    "DAILY_ALERTS": "N times a T, and gathers",
    "BULK_REFUSALS_IN_A_ROW": "N bulk mails in a row, the rest wait for an T",
}
NUMBERS = {1: "one|once", 2: "twice", 3: "three", 5: "five", 6: "six", 10: "ten", 20: "twenty"}
PERIODS = {HOUR: "hour", DAY: "day", 7 * DAY: "week"}


@pytest.mark.parametrize(("name", "words"), MANUAL.items(), ids=MANUAL)
def test_the_manual_gives_the_declared_figures(name, words):
    limit = getattr(limits, name)
    figures = {
        "N": f"({limit.size}|{NUMBERS.get(limit.size, limit.size)})",
        "T": PERIODS.get(limit.period, f"{limit.period / DAY:g} days"),
    }
    pattern = re.sub(r"\b[NT]\b", lambda found: figures[found[0]], re.escape(words))
    manual = " ".join(word for page in ROOT.glob("docs/*.md") for word in page.read_text().split())
    assert bool(re.search(rf"\b{pattern}\b", manual)), f"no page says: {words}, with {figures}"


def test_a_period_starts_with_its_first_count(make_club):
    club, limit = make_club(""), Limit("waves", 2, period=HOUR)
    taken = []
    for minutes in (0, 50, 9, 2, 0, 0):
        club.now += minutes * 60
        taken.append(limit.take(club.home, "ann"))
    assert taken == [True, True, False, True, True, False]
    assert limit.take(club.home, "ben")


def test_a_user_draws_on_the_account_and_its_mailboxes_or_on_none(make_club):
    home, limit = make_club("").home, Limit("waves", 2, period=HOUR)
    alice, bob, carol = (users.find(home, name) for name in ("alice", "bob", "carol"))
    addresses.assign(home, bob, {"alice+2@example.org": Trust.CONFIRMED})
    addresses.assign(home, carol, {"alice+3@example.org": Trust.UNCONFIRMED})
    assert limit.take(home, alice, amount=2)
    assert not limit.take(home, bob)
    assert limit.take(home, carol)  # anyone can claim an address

    for user in (alice, bob):
        addresses.assign(home, user, {f"{user.name}@example.net": Trust.CONFIRMED})
    assert (limit.count(home, alice), limit.count(home, bob)) == (2, 0)


@pytest.mark.parametrize("liftable", [True, False])
def test_the_setting_lifts_only_what_is_liftable(club, liftable):
    assert club.home.settings.limits.mails_per_hour == 0
    limit = Limit("waves", 1, period=HOUR, liftable=liftable)
    assert [limit.take(club.home), limit.take(club.home)] == [True, liftable]
