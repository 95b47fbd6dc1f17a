"""Alerts, the weekly summary, and replies to them."""

import asyncio
from random import Random

import pytest

from pbm._accounts import limits
from pbm._mail import flow
from pbm._mail.inbound import parked
from pbm._mail.outbound import outbox, quota
from pbm._mail.transport.courier import send_waiting
from pbm._moderation import concerns
from pbm._moderation.problems import Problem
from pbm._text import DAY, HOUR, day
from tests.support.club import NO_CAPS, Post, address_of, password_of, tick
from tests.support.daemon import QUICK, Daemon
from tests.support.moderator import MODERATED
from tests.support.readers import prose
from tests.support.returns import not_sent, report


@pytest.fixture
def club(make_club):
    return make_club(MODERATED + 'signup = "approve"\n')


def alerts_in(post):
    return Post(letter for letter in post if letter.subject.startswith("PBM Alert"))


def apply(club, *names):
    for name in names:
        club.mail(name, "signup $ME").assert_accepted()
    return alerts_in(club.wait(1 / 24)).to("alice")


def status_of(mod, name):
    return mod.json(f"user show {name}")["status"]


def test_a_quiet_server_sends_only_the_summary_once_a_week(club):
    post = Post()
    for _ in range(14):
        post += club.wait(1 / 24)
        club.restart()
        club.now += 23 * HOUR
    assert [(each.to, each.subject) for each in post] == [
        ("alice@example.org", "PBM Weekly summary")
    ] * 2
    assert all(each.message["Date"].startswith("Mon,") for each in post)
    assert "Nothing needs you" in post[0].text and "No backup has been made" in post[0].text


def test_the_summary_tells_of_the_week_and_can_be_answered(club, mod):
    club.wait(1)  # past Monday's, which is for a week in which nothing happened
    club.mail("bob", "octex challenge bob carol -nagtime=1 -forfeittime=30")
    club.mail("dave", "signup $ME")
    club.mail("alice", "moderate $ME game resend octex 101")
    summary = next(each for each in club.wait(7) if "Weekly" in each.subject)
    for words in ("1 game started, 0 ended, 1 in play", "dave asks to join", "bob on octex 101"):
        assert words in prose(summary)
    assert "game resend by alice (mail): 1" in summary.text
    club.reply(summary, "cancel: no").assert_refused("acts only on what its mail was about")
    club.reply(summary, "approve").assert_accepted()
    assert status_of(mod, "dave") == "active"


def test_an_applicant_is_told_of_once_and_let_in_by_a_word(club, mod):
    alert = apply(club, "dave")
    assert "dave asks to join, from dave@example.org. That address is not" in prose(alert)
    club.restart()
    assert not alerts_in(club.wait(0.5))
    assert "let you in" in club.reply(alert, "Approve!").assert_accepted().to("dave").text
    assert mod.json("audit")[0]["moderator"] == "alice (mail)"
    club.reply(alert, "reject").assert_refused("a member already")


def test_several_applicants_share_a_letter_and_are_named_in_the_reply(club, mod):
    alert = apply(club, "dave", "erin", "fred", "gail")
    club.reply(alert, "approve").assert_refused("which is dave, erin, fred and gail")
    club.reply(alert, "ban all: spam").assert_refused("acts only on")
    assert "Members only" in club.reply(alert, "reject Erin: Members only").to("erin").text
    question = club.reply(alert, "ban fred\nSpam").only
    assert status_of(mod, "fred") == "applicant"
    club.reply(question, "yes").assert_accepted()
    assert status_of(mod, "fred") == "banned"
    club.reply(alert, "approve all").assert_accepted()
    assert status_of(mod, "dave") == status_of(mod, "gail") == "active"


STRAY = [
    ("ban bob: spam", "acts only on what its mail was about"),
    ("approve erin", "acts only on"),
    ("cancel octex 101: no", "acts only on"),
    ("user ban bob --yes --reason x", "Nobody reads answers"),
    ("moderate user ban bob --yes --reason x", "not the password"),
    ("Do not approve", 'Reply "approve", "reject" or "ban"'),
    ("approve only if he pays", "acts only on"),
]


def test_a_reply_acts_on_nothing_else(club, mod):
    club.mail("bob", "octex challenge bob carol")
    alert = apply(club, "dave")
    club.mail("erin", "signup $ME")
    for words, reason in STRAY:
        club.reply(alert, words).assert_refused(reason)
    assert mod.actions() == []


def test_a_reply_must_be_a_present_moderators_own_and_fresh(club, mod):
    alert = apply(club, "dave")
    club.reply(alert, "approve", sender="bob").assert_refused("another address")
    club.reply(alert, "approve", prefix="Fwd: ").assert_refused("forwarded mail")
    club.mail("alice", "change password $ME Another-pw-7").assert_accepted()
    club.reply(alert, "approve").assert_refused("password or address has changed")
    (club.folder / "pbm.toml").write_text(NO_CAPS)
    club.restart()
    club.reply(alert, "approve").assert_refused("not a moderator")
    assert status_of(mod, "dave") == "applicant"


def test_a_dead_address_is_told_of_with_its_boards_which_a_reply_can_extend(club, mod):
    club.mail("carol", "octex challenge carol alice")
    for _ in range(3):
        club.deliver(report(club, club.mail("carol", "message $ME bob", "hi").to("bob")))
    club.mail("carol", "octex challenge bob carol")
    alert = alerts_in(club.wait(1)).only
    assert "bob@example.org of bob bounces" in prose(alert) and "octex 102" in prose(alert)
    for stray in ("extend octex 101 3: ill", "extend 101: ill", "cancel octex 101: x"):
        club.reply(alert, stray).assert_refused("which is octex 102")
    club.reply(alert, "Extend Octex Board 102 by 3 days: No mail").assert_accepted()
    assert mod.json("audit")[0]["detail"].startswith("Octex Board 102: gave bob 3 days")
    assert "No mail has reached bob for 3 days" in prose(alerts_in(club.wait(5)).only)
    club.reply(club.reply(alert, "rule carol: Gone").only, "yes").assert_accepted()
    assert club.match(board=102).position.over and not club.match().position.over


def test_parked_mail_and_a_failed_backup_are_each_told_once(club, mod):
    parked.park(club.home, "abc123", b"", "bob@example.org", "a fault")
    (club.folder / "backup-failed").touch()
    first, second = sorted(alerts_in(club.wait(4)), key=lambda letter: letter.subject)
    assert "stopped a mail from bob. It is kept as abc123" in prose(first)
    assert "The last backup failed" in second.text


def test_a_tournament_with_a_date_is_told_of_if_it_is_too_large_or_cannot_start(make_club):
    club = make_club(f"{MODERATED}[relay]\ndaily_quota = 2\n")
    date = day(club.now + 2 * DAY)
    for words in ("spring octex bob carol", "empty octex"):
        create = f"moderate $ME tournament create {words} --starts {date}"
        club.mail("alice", create).assert_accepted()
    strain, late = alerts_in(club.wait(3))
    assert "spring takes about" in prose(strain)
    assert "empty was to start 2 hours ago" in prose(late) and "spring" not in late.text


@pytest.mark.slow
def test_a_real_daemon_alerts_and_obeys(folder, relay):
    alice = address_of("alice")
    settings = f'{QUICK}[club]\nmoderators = ["alice"]\nsignup = "approve"\n'
    with Daemon(folder, relay, settings) as daemon:
        daemon.send(address_of("dave"), f"signup dave {password_of('dave')}")
        relay.next_for(address_of("dave"))
        daemon.stop()
        daemon.start()  # for a tick without a minute's wait
        alert = relay.next_for(alice)
        daemon.send(alice, f"Re: {alert.subject}", "approve", In_Reply_To=alert.message_id)
        assert "dave is a member now" in relay.next_for(alice).text
        daemon.send(alice, f"moderate alice {password_of('alice')} status")
        assert "Daemon running: yes" in relay.next_for(alice).text
    assert "Traceback" not in daemon.log


def test_a_mailbox_that_cannot_be_read_is_told_of_unless_it_soon_can(make_club):
    club = make_club(MODERATED + '[imap]\nhost = "127.0.0.1"\n')

    def hours(count, *, working):
        post = Post()
        for _ in range(count):
            club.now += HOUR
            if working:
                flow.report_entrance(club.home, flow.Entrance.MAILBOX)
            tick(club.home)
            post += club.collect()
        return alerts_in(post)

    assert not hours(1, working=False) and not hours(1, working=True)
    assert "mailbox has not been read" in prose(hours(5, working=False).only)
    assert not hours(24, working=True) and not hours(5, working=False), "the same trouble"
    assert not hours(80, working=True) and hours(5, working=False)


def test_an_alert_that_waited_for_the_relay_says_that_the_trouble_is_over(make_club, relay):
    club = make_club(
        f'{MODERATED}[relay]\nhost = "127.0.0.1"\nport = {relay.port}\n[mail]\npictures = false\n'
    )
    club.collect, relay.refusals["MAIL"] = Post, "530 5.7.0 Authentication required"
    club.mail("bob", "help")
    for hour in range(6):
        if hour == 4:
            relay.refusals.clear()
        asyncio.run(send_waiting(club.home))
        tick(club.home)
        club.now += HOUR
    (alert,) = relay.all_for(address_of("alice"))
    assert alert.text.startswith("This alert had to wait") and "530" in alert.text


def test_the_alert_leaves_although_turn_mail_has_used_up_the_quota(make_club, relay):
    club = make_club(
        f'{MODERATED}[relay]\nhost = "127.0.0.1"\nport = {relay.port}\ndaily_quota = 10\n'
        "[mail]\npictures = false\n"
    )
    club.collect = Post
    for _ in range(12):
        club.mail("bob", "octex challenge alice bob")
    asyncio.run(send_waiting(club.home))
    assert quota.relayed(club.home) == 9
    for _ in range(3):
        tick(club.home)
        asyncio.run(send_waiting(club.home))
        club.now += HOUR
    assert quota.relayed(club.home) == 10 and not outbox.holds_alert(club.home)
    log = club.db.all("SELECT what, outcome FROM mail_log WHERE what LIKE 'PBM Alert%'")
    assert list(map(tuple, log)) == [("PBM Alert: the server needs you", "sent")]


def test_alerts_that_all_come_back_do_not_feed_on_themselves(club):
    letters, written = [apply(club, "dave")], 0
    for _ in range(3 * 24):
        for letter in letters:
            club.deliver(report(club, letter, status="5.7.1"))
        letters = alerts_in(club.wait(1 / 24))
        written += len(letters)
    assert written == 1  # that some mail did not arrive


def test_however_troubles_come_each_is_told_once_within_the_ration(club, monkeypatch):
    dice, troubles, post = Random(17), [], Post()
    monkeypatch.setattr(concerns, "current", lambda _: troubles)
    for minute in range(0, 3 * 24 * 60, 20):
        if minute < 24 * 60:
            for _ in range(dice.randrange(4)):
                name = f"trouble{len(troubles)}."
                troubles.append(concerns.Concern(concerns.Topic.PARKED, name, Problem(name)))
        club.now += 20 * 60
        tick(club.home)
        post += alerts_in(club.collect())
        assert len(post) <= limits.DAILY_ALERTS.size * (1 + minute * 60 // DAY)
    told = " ".join(letter.text for letter in post)
    assert len(troubles) > 50 and all(told.count(each.key) == 1 for each in troubles)


def test_one_board_that_came_back_names_its_player_and_game(club):
    club.deliver(not_sent(club, club.mail("bob", "octex challenge bob carol").to("bob")))
    alert = alerts_in(club.wait(3 / 24)).only
    assert alert.subject == "PBM Alert: a player may be out of reach"
    assert "to bob about octex 101" in " ".join(alert.text.split())


def test_mail_that_comes_back_from_several_is_the_servers_trouble(club):
    club.deliver(not_sent(club, club.mail("stranger", "help").only))
    assert not alerts_in(club.wait(3 / 24))
    club.deliver(not_sent(club, club.mail("bob", "help").only))
    assert alerts_in(club.wait(3 / 24)).only.subject == "PBM Alert: the server needs you"
