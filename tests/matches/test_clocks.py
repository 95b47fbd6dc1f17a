import pytest

from pbm._mail import flow
from pbm._matches import game_time, turn_notices
from pbm._text import DAY
from tests.support.club import NO_CAPS, tick


def begin(club, options=""):
    club.mail("alice", f"octex challenge alice bob {options}")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1x/")


def test_reminders_go_once_each_and_then_the_game_is_forfeit(club):
    begin(club)
    days = [[letter.subject for letter in club.wait(1)] for _ in range(25)]
    nag = ["Nag: Octex Board 101 alice #3"]
    assert {n: post for n, post in enumerate(days, 1) if post} == {
        7: nag,
        14: nag,
        20: nag,
        21: ["Octex Board 101"] * 2,
    }
    assert "alice ran out of time" in club.everything[-1].text and club.match().result == "X"


def test_a_reminder_can_be_answered_with_a_move(club):
    begin(club, "-nagtime=1")
    club.reply(club.wait(1).only, "c3x/").assert_accepted()
    assert club.wait(1).only.subject == "Nag: Octex Board 101 bob #4"


def test_nobody_forfeits_without_a_warning_that_the_relay_took(club):
    begin(club, "-forfeittime=3")
    club.wait(2, relay=False)
    club.db.run("UPDATE outbox SET attempts = 1")  # this one address is failing
    club.wait(10, relay=False)
    assert club.match().state == "playing"
    club.collect()
    club.wait(0.9)
    assert club.match().state == "playing"
    club.wait(0.2)
    assert club.match().state == "over"


def test_an_old_reminder_is_no_warning_for_a_new_turn(club):
    begin(club, "-forfeittime=3")
    stale = turn_notices.turn_tag(club.match().seats[0])
    club.mail("alice", "octex move 101 $ME c3x/")
    club.mail("bob", "octex move 101 $ME g7x/")
    turn_notices.came_back(club.home, stale, retry_soon=True)
    assert not club.match().seats[0].untold
    club.wait(2, relay=False)
    turn_notices.left(club.home, stale)
    assert club.match().seats[0].warned is None


def test_a_vacation_stops_the_clock_and_spends_the_allowance(club):
    begin(club, "-forfeittime=3 -nagtime=0")
    club.wait(1)
    assert "20 days of vacation left" in " ".join(
        club.mail("alice", "vacation $ME 10").to("alice").text.split()
    )
    assert "on vacation" in club.mail("bob", "octex show 101").only.text
    assert not club.wait(10.9)
    club.mail("alice", "vacation $ME 21").assert_refused("only 20 days of vacation left")
    club.mail("alice", "vacation $ME 20")
    club.wait(1.5)
    assert "18 days" in " ".join(club.mail("alice", "vacation $ME off").only.text.split())
    club.wait(1.3)
    assert club.match().state == "over"
    club.now += 365 * DAY
    club.mail("alice", "vacation $ME 30").assert_accepted()


def test_total_time_with_increment(club):
    begin(club, "-totaltime=4 -increment=1")
    club.wait(3)
    text = club.mail("alice", "octex move 101 $ME c3x/").to("alice").text
    assert "Clock of alice: 3 days in all." in text
    club.mail("bob", "octex move 101 $ME g7x/")
    club.wait(2.9)
    assert club.match().state == "playing"
    club.wait(0.2)
    assert club.match().result == "X"


@pytest.mark.parametrize("jump", [400 * DAY, -400 * DAY])
def test_a_jump_of_the_system_clock_counts_for_nothing(club, jump):
    begin(club)
    tick(club.home)
    club.now += jump
    tick(club.home)
    assert game_time.now(club.home) == 0 and not club.collect()


@pytest.mark.parametrize("outage", ["relay", "listener", "mailbox", "probe"])
def test_clocks_stand_still_while_mail_does(make_club, outage):
    extra = {"mailbox": '[imap]\nhost = "localhost"\n', "probe": "[clock]\nprobe = true\n"}
    club = make_club(NO_CAPS + extra.get(outage, ""))
    begin(club, "-forfeittime=2")
    if outage == "relay":
        flow.report_relay(club.home, "the login failed")
    elif outage != "probe":
        flow.report_entrance(club.home, outage)
    assert {letter.subject for letter in club.wait(5)} <= {"PBM Probe"}
    assert flow.stoppage(club.home)
    assert game_time.now(club.home) <= DAY / 2


def test_in_a_trick_the_clock_runs_for_whoever_has_not_laid_a_card(club):
    club.mail("alice", "octrix challenge alice bob carol -forfeittime=2")
    for turn in range(2):
        for name, side in [("alice", "P1"), ("bob", "P2"), ("carol", "P3")][: 3 - turn]:
            card = next(club.match("octrix").position.game.legal_moves(side))
            club.mail(name, f"octrix move 101 $ME {card}")
    assert club.wait(1.5).only.to == "carol@example.org"
    assert "carol ran out of time" in club.wait(0.6).to("alice").text
    assert [seat.due for seat in club.match("octrix").seats] == [1, 1, 0]


def test_an_ignored_challenge_lapses_unrated(club):
    club.mail("alice", "octex challenge bob alice -forfeittime=1")
    club.wait(1.2)
    assert club.match().result == "void"


def test_when_both_teams_are_late_neither_wins(make_club):
    club = make_club(players=("alice", "bob", "carol", "dave"))
    club.mail("alice", "octrix challenge alice bob carol dave -teams -forfeittime=1")
    for seat in (0, 1, 2, 3, 2, 3):
        match = club.match("octrix")
        card = next(match.position.game.legal_moves(f"P{seat + 1}"))
        club.mail(match.seats[seat].name, f"octrix move 101 $ME {card}")
    club.wait(1.2)
    assert club.match("octrix").result == "void"
