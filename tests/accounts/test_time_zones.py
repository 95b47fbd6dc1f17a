"""Dates in a member's own zone, and vacations as people ask for them.

The club's clock starts on Sunday 17 March 2030 at 17:46 UTC.
"""

from datetime import datetime, timedelta, timezone
from email.utils import format_datetime

from pbm._text import HOUR
from tests.support.readers import prose


def dated(club, hours):
    return format_datetime(datetime.fromtimestamp(club.now, timezone(timedelta(hours=hours))))


def zone(club):
    return prose(club.mail("alice", "set $ME").only).partition("timezone ")[2].partition(" bl")[0]


def test_a_vacation_ends_on_a_day_in_the_zone_that_was_set(club):
    club.mail("alice", "set $ME timezone new york").assert_accepted()
    assert zone(club) == "America/New_York"
    answer = club.mail("alice", "vacation $ME 2 weeks", Date=dated(club, 9)).only
    assert "until Sunday 31 March 2030 at 13:46 (New York time)" in prose(answer)
    answer = club.reply(answer, "vacation until 20 March").only
    assert "until Wednesday 20 March 2030" in prose(answer)
    assert "27 days of vacation left" in prose(answer)
    club.mail("alice", "vacation $ME until 4/5").assert_refused("could be 5 April or 4 May")
    club.mail("alice", "set $ME timezone Atlantis").assert_refused("not a time zone")
    club.mail("alice", "set $ME timezone auto").assert_accepted()
    assert zone(club) == "auto (UTC+9)"


def test_only_a_members_own_proved_mail_gives_their_offset(club):
    club.mail("alice", "help", Date=dated(club, 3))
    club.mail("bob", "set alice Pw-ecila-9", Date=dated(club, 4))
    assert zone(club) == "auto (UTC)"
    answer = club.mail("alice", "vacation $ME until tomorrow", Date=dated(club, 9)).only
    assert "Tuesday 19 March 2030 at 02:46 (UTC+9)" in prose(answer)
    club.mail("alice", "set $ME", Date=dated(club, 23))
    assert zone(club) == "auto (UTC+9)"  # nor does a provider that always writes UTC undo it
    club.now += 31 * 24 * HOUR
    assert zone(club) == "auto (UTC)"
    answer = club.reply(club.mail("alice", "set $ME").only, "vacation 1", Date=dated(club, -3.5))
    assert "(UTC-3:30)" in prose(answer.only)


def test_each_daily_mail_comes_at_its_readers_hour(club):
    club.mail("alice", "set $ME timezone Tokyo")
    for name in ("alice", "bob"):
        club.mail(name, "set $ME mail daily", Date=dated(club, -5))
        club.mail("carol", f"octex challenge {name} carol")
    came = [(hour, letter.to[0]) for hour in range(1, 49) for letter in club.wait(1 / 24)]
    assert came == [(5, "a"), (19, "b"), (29, "a"), (43, "b")]


def test_a_tournament_starts_in_each_readers_zone(club, mod):
    club.mail("alice", "set $ME timezone Los Angeles")
    mod("tournament create spring octex --starts 2030-04-01")
    post = club.collect()
    assert "Sunday 31 March 2030 at 17:00 (Los Angeles time)" in prose(post.to("alice"))
    assert "Monday 1 April 2030 at 00:00 (UTC)" in prose(post.to("bob"))


def test_a_vacation_ended_at_once_is_free_but_not_again_and_again(club):
    left = []
    for _ in range(6):
        club.mail("alice", "vacation $ME 5")
        club.now += 0.9 * HOUR
        left.append(prose(club.mail("alice", "vacation $ME off").only).partition("have ")[2][:2])
    assert left == ["30", "30", "30", "30", "29", "28"]


def test_a_waiting_opponent_is_told_once(club):
    for _ in range(2):
        club.mail("alice", "octex challenge alice bob")
    club.mail("bob", "set $ME timezone Auckland")
    told = club.mail("alice", "vacation $ME 10").to("bob")
    assert "alice is on vacation until 28 March 2030" in prose(told)
    assert "on vacation until 28 March 2030" in prose(club.mail("bob", "octex showas $ME 101").only)
    for days in ("off", "10", "off", "9"):
        assert not club.mail("alice", f"vacation $ME {days}").all_to("bob")
    longer = [club.mail("alice", f"vacation $ME {days}").all_to("bob") for days in range(11, 16)]
    assert list(map(len, longer)) == [1, 1, 0, 0, 0]


def test_an_opponent_who_takes_less_mail_is_told_when_the_wait_begins(club):
    club.mail("bob", "set $ME mail turns")
    club.mail("carol", "set $ME mail daily")
    board = club.mail("bob", "octex challenge bob alice").to("bob")
    club.mail("alice", "octex challenge alice carol")
    club.wait(1)
    assert club.mail("alice", "vacation $ME 10").only.to == "alice@example.org"
    assert "alice is on vacation until" in prose(club.reply(board, "e5x/").to("bob"))
    assert "alice is on vacation until" in prose(club.wait(1).to("carol"))
