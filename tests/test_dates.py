"""Dates as people say them."""

from datetime import UTC, datetime, timedelta, timezone
from random import Random
from zoneinfo import ZoneInfo

import pytest

from pbm._dates import last_at_hour, said, said_day, zone_named
from pbm._errors import Refusal
from pbm._text import DAY, HOUR
from pbm.commands._mail.periods import span, span_in
from tests.support.cases import for_each

BERLIN = ZoneInfo("Europe/Berlin")
#: A Tuesday in Berlin, and still Monday in UTC.
NOW = datetime(2027, 1, 5, 0, 30, tzinfo=BERLIN).timestamp()


@pytest.mark.parametrize(
    ("zone", "words"),
    [
        (BERLIN, "Tuesday 5 January 2027 at 00:30 (Berlin time)"),
        (UTC, "Monday 4 January 2027 at 23:30 (UTC)"),
        (ZoneInfo("Etc/GMT-2"), "Tuesday 5 January 2027 at 01:30 (UTC+2)"),
        (timezone(timedelta(hours=-3.5)), "Monday 4 January 2027 at 20:00 (UTC-3:30)"),
    ],
)
def test_a_moment_is_said_in_the_zone(zone, words):
    assert said(NOW, zone) == words


SPANS = {
    "10": 10, "10days": 10, "2 Weeks": 14, "for a fortnight.": 14, "twenty-one days": 21,
    "1 week and 3 days": 10, "until 12 January": 7, "till Jan. 12th, 2027": 7, "12 jan": 7,
    "until the 12th of January": 7, "until Tuesday, 12 January": 7, "until 2027-01-12": 7,
    "until Friday": 3, "until next Monday": 6, "until tomorrow": 1, "until the 2nd": 28,
    "until 25/1": 20, "until 1/25/27": 20, "until 2.2.": 28,
    "until": None, "soon": None, "1.5 weeks": None, "-3": None, "until January": None, "": None,
    "from 7 January until 12 January": None,
}  # fmt: skip


@for_each(("text", "days"), SPANS.items())
def test_a_length_or_an_end_gives_days(text, days):
    assert span(text, NOW, BERLIN) == days


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("until 1/2", "could be 1 February or 2 January"),
        ("until next Friday", "could be 8 January or 15 January"),
        ("until Monday 12 January", "12 January 2027 is a Tuesday"),
        ("until 30 February", "no such day"),
        ("until 5 January", "must be after today"),
        ("until 3 January", "has passed"),
        ("until 12 January 2026", "must be after today"),
        ("until 31 December 9999", "too far off"),
    ],
)
def test_an_unclear_end_is_refused(text, reason):
    with pytest.raises(Refusal, match=reason):
        span(text, NOW, BERLIN)
    assert span_in(f"I am away {text}, sorry", NOW, BERLIN) is None


PROSE = {
    "On holiday for two weeks, please pause my games": 14, "I need 3 more days": 3,
    "Going to Spain until 12 January. Sorry!": 7, "a two-week trip": 14, "Back on Friday": 3,
    "back in ten days": 10, "away for a week, till the 13th": 8, "I want to sit down for a day": 1,
    "I leave in two weeks": None, "I moved a week ago": None, "2-3 weeks": None,
    "two or three weeks": None, "a week and a half": None, "forty two days": None,
    "I need a few more days": None, "I may go to market": None, "1.5 weeks": None,
}  # fmt: skip


@for_each(("text", "days"), PROSE.items())
def test_a_span_is_found_in_prose(text, days):
    assert span_in(text, NOW, BERLIN) == days


def test_a_span_ends_on_the_day_named_and_each_day_has_one_hour():
    dice = Random(1)
    for _ in range(500):
        zone = ZoneInfo(dice.choice(["Europe/Berlin", "America/Santiago", "Pacific/Auckland"]))
        now = NOW + dice.randrange(365 * 48) * HOUR / 2
        day = said_day(now + dice.randrange(3, 200) * DAY, zone)
        assert said_day(now + span(f"until {day}", now, zone) * DAY, zone) == day
        last = last_at_hour(hour := dice.randrange(24), now, zone)
        assert 0 <= now - last < DAY + HOUR
        assert last_at_hour(hour, last, zone) == last


def test_no_jumble_of_words_raises_a_fault():
    dice, words = Random(2), "until to the next mon , 0 31 12th of may 0000 1/2 99.0.7 a week"
    for _ in range(3000):
        text = " ".join(dice.choices(words.split(), k=dice.randint(1, 5)))
        assert (span_in(text, NOW, BERLIN) or 1) > 0


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("europe/BERLIN", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("UTC+2", "Etc/GMT-2"),
        ("gmt", "UTC"),
    ],
)
def test_a_zone_is_known_by_its_city(typed, name):
    assert zone_named(typed) == name


@pytest.mark.parametrize(
    ("typed", "reason"),
    [("Berln", 'Did you mean "berlin"'), ("EST", "large city"), ("../etc", "not a time zone")],
)
def test_an_unknown_zone_is_refused(typed, reason):
    with pytest.raises(Refusal, match=reason):
        zone_named(typed)
