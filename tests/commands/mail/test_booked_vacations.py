"""A vacation can be booked ahead, and begins by itself."""

import re
from datetime import UTC, datetime

from pbm._accounts import users
from pbm._dates import said_days
from pbm._matches import vacations
from pbm.commands._mail.periods import period_in
from tests.support.cases import for_each
from tests.support.letters import taken_back, told

#: A Sunday.
NOW = datetime(2030, 3, 17, 15, tzinfo=UTC).timestamp()


@for_each(
    ("words", "days"),
    [
        ("away from the 20th to the 28th", "20 March to 28 March"),
        ("away from the 28th until the 3rd", "28 March to 3 April"),
        ("I'll be away 2-9 April", "2 April to 9 April"),
        ("gone April 2-9", "2 April to 9 April"),
        ("from 30 March to 2 April", "30 March to 2 April"),
        ("between 2 and 9 May", "2 May to 9 May"),
        ("for two weeks from tomorrow", "18 March to 31 March"),
        ("from Friday to Tuesday", "22 March to 26 March"),
        ("off next Monday for a week", "18 March to 24 March"),
        ("away for 2-3 weeks", None),
        ("from today for a week", "17 March to 23 March"),
        ("away (next holiday is in May)", None),
        ("away until the 20th", None),
        ("from 30 to 31 February", None),
        ("back from Spain on the 20th", None),
    ],
)
def test_days_to_come_are_read(words, days):
    period = period_in(words, NOW, UTC)
    assert (period and said_days(*period, UTC).replace(" 2030", "")[len("from ") :]) == days


def alice(club):
    return users.find(club.home, "alice")


def test_an_offer_books_it_and_only_its_days_are_charged(club):
    letter = club.mail("alice", "octex challenge alice bob").to("alice")
    post = club.reply(letter, "I'm away from the 20th to the 22nd")
    (offer,) = (x for x in post.all_to("alice") if x.subject == "PBM Book a vacation?")
    club.reply(offer, "yes").assert_accepted()
    club.wait(2)
    assert not alice(club).vacation_until
    post = club.wait(1)
    assert "has begun" in post.to("alice").text and "on vacation" in post.to("bob").text
    club.wait(3)
    assert not alice(club).vacation_until and vacations.days_left(club.home, alice(club)) == 27


def test_off_cancels_a_booking_but_first_ends_a_vacation(club):
    club.mail("alice", "vacation $ME from 20 to 22 March").assert_accepted()
    club.mail("alice", "vacation $ME 1")
    assert "You have booked" in club.mail("alice", "vacation $ME off").only.text
    club.mail("alice", "vacation $ME off")
    assert not club.wait(3) and not alice(club).vacation_until


def test_a_booking_keeps_to_the_allowance(club):
    club.mail("alice", "vacation $ME from 1 April to 1 June").assert_refused("only 30 days")
    club.mail("alice", "vacation $ME from 20 to 22 April").assert_accepted()
    club.mail("alice", "vacation $ME 30")
    club.now += 33 * 86400
    assert "no vacation left" in club.wait(1).to("alice").text


@for_each(("granted", "spare"), [(True, 0), (True, 2), (False, 0)])
def test_a_booking_that_cannot_be_paid_for_shortens_no_vacation(club, granted, spare):
    club.mail("alice", "vacation $ME from 20 to 31 March").assert_accepted()
    user = alice(club)
    user.vacation_year, user.vacation_used = 2030, 30 - spare - (0 if granted else 10)
    vacations.begin(club.home, user, 10, granted=granted)
    club.wait(3.5)
    assert not alice(club).booked_at and alice(club).vacation_until == user.vacation_until


@for_each(
    ("words", "last"),
    [("from today for a week", 24), ("from the 17th to the 20th", 21), ("17-20 March", 21)],
)
def test_days_that_start_today_start_now(club, words, last):
    assert f" {last} March 2030 at " in told(club.mail("alice", f"vacation $ME {words}"), "alice")


def test_a_late_yes_to_ending_a_vacation_leaves_the_next_one_booked(club):
    club.mail("alice", "vacation $ME from 20 to 22 April")
    club.mail("alice", "vacation $ME 1")
    question = club.mail("alice", "I am back now").only
    club.wait(2)
    club.reply(question, "yes").assert_refused("ended already")
    assert alice(club).booked_at


@for_each("days_later", [0, 26, 150, 310])
def test_the_examples_in_the_help_and_in_refusals_work(club, days_later):
    club.now += days_later * 86400  # after 26 days it is the 12th
    asked = ("help vacation", "vacation $ME soon", "vacation $ME until 30 February")
    for subject in asked:
        examples = re.findall(
            r'"((?:until|from) [^"]+)"', told(club.mail("alice", subject), "alice")
        )
        assert examples
        for words in examples:
            with taken_back(club):
                club.mail("alice", f"vacation $ME {words}").assert_accepted()
