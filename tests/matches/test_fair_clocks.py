"""A clock runs only while its player could have known and could have moved."""

from email.utils import formatdate

import pytest

from pbm._accounts import addresses, limits, users
from pbm._mail import flow
from pbm._matches import clocks, game_time, vacations
from pbm._text import DAY, HOUR
from tests.matches.test_clocks import begin
from tests.support.cases import for_each
from tests.support.club import NO_CAPS, tick
from tests.support.readers import prose
from tests.support.returns import not_sent, report

AUTO_VACATION = NO_CAPS + "[clock]\nauto_vacation = true\nvacation_days = 5\n"


def hours_charged(club, seat=0):
    return clocks.elapsed(club.match().seats[seat], game_time.now(club.home)) / HOUR


def pause_address(club, name):
    club.db.run("INSERT INTO bouncing VALUES (?, 3, 0, 1, 0)", f"{name}@example.org")


def test_downtime_is_not_charged_and_waiting_mail_has_time_to_arrive(club):
    begin(club, "-forfeittime=2")
    club.wait(47 / 24)
    in_time = club.write("alice", "octex move 101 $ME c3x/")
    club.now += 6 * HOUR
    tick(club.home)
    assert hours_charged(club) == 47
    assert not club.wait(6 / 24)
    club.deliver(in_time).assert_accepted()


@for_each(("outage", "wait"), [(0, 1), (6, 7), (9 * 24, 24)])
def test_the_forfeit_still_comes_after_an_outage(club, outage, wait):
    begin(club, "-forfeittime=2")
    club.wait(47 / 24)
    club.now += outage * HOUR
    game_time.interrupt(club.home)
    assert not club.wait((wait - 1) / 24)
    assert "alice ran out of time" in club.wait(1 / 24).to("bob").text


def test_the_minutes_before_a_mailbox_is_known_to_be_down_are_not_charged(make_club):
    club = make_club(NO_CAPS + '[imap]\nhost = "localhost"\n')
    begin(club)
    flow.report_entrance(club.home, flow.Entrance.MAILBOX)
    for _ in range(10):
        tick(club.home)
        club.now += 60
    game_time.interrupt(club.home)
    tick(club.home)
    flow.report_entrance(club.home, flow.Entrance.MAILBOX)
    tick(club.home)
    assert hours_charged(club) == 0


@pytest.mark.slow
def test_hourly_cron_runs_the_clocks_with_no_daemon(club, mod):
    begin(club, "-forfeittime=1")
    flow.report_entrance(club.home, flow.Entrance.PIPE)
    for _ in range(25):
        assert club.match().state == "playing"
        mod("tick")
        club.now += HOUR
    assert club.match().result == "X"


def test_a_clock_starts_when_its_turn_mail_has_left(club):
    begin(club, "-totaltime=4")
    letters, club.collect = club.collect, list
    club.mail("alice", "octex move 101 $ME c3x/")
    club.db.run("UPDATE outbox SET attempts = 1")
    club.wait(50 / 24)
    assert hours_charged(club, 1) == 0
    club.collect = letters
    club.collect()
    club.wait(1)
    assert "Clock of bob: 3 days in all." in club.mail("bob", "octex move 101 $ME g7x/")[0].text


def test_a_warning_that_leaves_just_before_a_tick_has_its_whole_day(club):
    begin(club, "-forfeittime=2")
    letters, club.collect = club.collect, list
    club.wait(1)
    club.now += HOUR
    club.collect = letters
    assert "You forfeit in 24 hours" in prose(club.collect().to("alice"))
    tick(club.home)  # as `pbm tick` does once it has tried the outbox
    assert not club.wait(23 / 24)
    assert "alice ran out of time" in club.wait(1 / 24).to("bob").text


@pytest.mark.slow
def test_a_warning_that_comes_back_is_void_and_is_sent_again(club):
    begin(club, "-forfeittime=3")
    warning = club.wait(2).only
    for _ in range(5):
        club.wait(0.5)
        club.deliver(not_sent(club, warning))
        assert hours_charged(club) == 48
        while not (post := club.wait(1 / 24).all_to("alice")):
            assert club.match().state == "playing"
        (warning,) = post
        assert "You forfeit in" in prose(warning)
    assert not club.db.all("SELECT * FROM bouncing")
    assert not club.wait(23 / 24)
    assert "alice ran out of time" in club.wait(1 / 24).to("alice").text


def test_a_letter_that_is_only_delayed_or_reached_another_address_still_counts(club):
    both = dict.fromkeys(["alice@example.org", "old@example.org"], "confirmed")
    addresses.assign(club.home, users.named(club.home, "alice"), both)
    begin(club)
    good, old = (club.everything[-3:][i] for i in (0, 1))
    assert [good.to, old.to] == list(both)
    club.wait(1)
    club.deliver(report(club, good, "4.4.1", "delayed"))
    club.deliver(report(club, old))
    assert hours_charged(club) == 24
    club.deliver(report(club, good))
    assert hours_charged(club) == 0


def test_a_dead_address_is_reported_and_forfeits_after_the_stated_time(club, mod):
    begin(club, "-forfeittime=2")
    pause_address(club, "alice")
    assert not club.wait(3.9)
    notice = club.wait(0.1).only
    assert notice.to == "bob@example.org" and "another 14 days, alice forfeits" in prose(notice)
    assert mod.json("status", status=1, reason="No mail has reached alice")["out_of_reach"] == [
        "alice"
    ]
    assert not club.wait(13.9)
    assert "alice ran out of time" in club.wait(0.2).to("bob").text


@pytest.mark.slow
def test_nobody_is_given_up_while_the_notice_to_the_others_comes_back_too(club):
    begin(club, "-forfeittime=2")
    for _ in range(25):
        for letter in club.wait(1):
            club.deliver(not_sent(club, letter))
    assert club.match().state == "playing"
    post = club.wait(1.1)
    club.reply(post.all_to("alice")[0], "c3x/").assert_accepted()


def test_with_no_time_limit_the_others_are_told_and_nobody_forfeits(club):
    begin(club, "-forfeittime=0 -nagtime=1")
    pause_address(club, "alice")
    assert "forfeit" not in club.wait(30).only.text
    assert club.match().state == "playing"


def test_an_address_that_writes_again_gets_the_turn_that_it_missed(club):
    begin(club, "-forfeittime=2")
    pause_address(club, "alice")
    club.wait(17.5)
    assert club.mail("alice", "list")[-1].subject == "Octex Board 101 alice #3"
    assert not club.wait(0.9)
    assert "alice ran out of time" in club.wait(0.2).to("bob").text


def test_a_game_whose_plugin_was_missing_needs_a_new_warning(club):
    begin(club, "-forfeittime=2")
    club.wait(1.5)
    club.db.run("UPDATE matches SET game = 'gone'")
    assert not club.wait(3)
    club.db.run("UPDATE matches SET game = 'octex'")
    assert club.wait(1).only.subject.startswith("Nag")
    assert "alice ran out of time" in club.wait(0.1).to("bob").text


def test_vacation_is_spent_before_a_forfeit(make_club):
    club = make_club(AUTO_VACATION)
    begin(club, "-forfeittime=2")
    club.wait(1.5)
    post = club.wait(5.4)
    assert len(post) == 2 and "forfeit in 5 days at the latest" in prose(post.to("bob"))
    assert "alice ran out of time" in club.wait(0.2).to("bob").text


def test_vacation_is_spent_once_for_all_games_and_the_rest_is_kept(make_club):
    club = make_club(AUTO_VACATION)
    begin(club, "-forfeittime=2")
    club.mail("alice", "octex challenge alice carol -forfeittime=2")
    club.mail("alice", "octex move 102 $ME e5x/")
    club.mail("carol", "octex move 102 $ME a1x/")
    club.wait(3.5)
    for board in (101, 102):
        club.mail("alice", f"octex move {board} $ME c3x/").assert_accepted()
    club.wait(1)
    assert vacations.days_left(club.home, users.named(club.home, "alice")) == 3


def test_no_vacation_is_spent_on_an_ignored_challenge(make_club):
    club = make_club(AUTO_VACATION)
    club.mail("alice", "octex challenge bob alice -forfeittime=1")
    club.wait(1.2)
    assert club.match().result == "void"


def test_a_jump_ahead_ends_no_vacation_and_leaves_no_mark(club, mod):
    begin(club)
    club.mail("carol", "vacation $ME 10")
    mod("tick")
    written = formatdate(club.now)
    club.now += 40 * DAY
    mod("tick")
    mod("tick")
    limits.PROBES.add(club.home)
    club.mail("alice", "octex move 101 $ME c3x/", Date=written)
    club.mail("alice", "vacation $ME 2", Date=written)
    club.now -= 40 * DAY
    assert limits.PROBES.count(club.home) == 0
    club.mail("bob", "octex move 101 $ME g7x/").assert_accepted()
    club.mail("alice", "octex move 101 $ME c5o/").assert_accepted()
    club.wait(3.1)
    away = [users.named(club.home, name).vacation_until is not None for name in ("alice", "carol")]
    assert away == [False, True]


def test_a_vacation_taken_during_a_jump_back_lasts_its_days(club):
    club.wait(0.1)
    club.now -= 40 * DAY
    tick(club.home)
    club.mail("alice", "vacation $ME 3")
    club.now += 40 * DAY
    club.wait(2.9)
    assert users.named(club.home, "alice").vacation_until
    club.wait(0.2)
    assert not users.named(club.home, "alice").vacation_until


def test_an_offer_made_during_a_jump_can_be_accepted(club):
    begin(club)
    club.now += 40 * DAY
    club.mail("alice", "octex move 101 $ME propose")
    club.now -= 40 * DAY
    club.mail("bob", "octex move 101 $ME accept").assert_accepted()


@for_each("days", [3, 9, 90])
def test_a_second_thought_is_refused_however_long_the_outage(club, days):
    begin(club)
    first, second = (club.write("alice", f"octex move 101 $ME {move}") for move in ("c3x/", "c5o/"))
    club.now += days * DAY
    club.deliver(first)
    club.mail("bob", "octex move 101 $ME g7x/")
    club.deliver(second).assert_refused("written before your last move arrived")
