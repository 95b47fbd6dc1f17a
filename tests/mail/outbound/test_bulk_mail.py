"""Bulk mail goes last, takes only what the games leave, and holds up nothing."""

import asyncio
from dataclasses import replace

import pytest

from pbm._accounts import addresses, users
from pbm._mail import flow
from pbm._mail.outbound import letters, quota_share
from pbm._mail.outbound.backlog import backlog
from pbm._mail.outbound.drafts import notice
from pbm._mail.transport.courier import send_waiting
from pbm._text import DAY, HOUR
from tests.support.cli import ANY
from tests.support.club import NO_CAPS, Post, tick
from tests.support.games import legal
from tests.support.players import ALICE, BOB


@pytest.fixture
def large(club, relay):
    """Makes a club of long standing, whose mail leaves through the courier."""

    def make(members, quota=0, caps=NO_CAPS):
        (club.folder / "pbm.toml").write_text(
            f'{caps}[relay]\nhost = "127.0.0.1"\nport = {relay.port}\ndaily_quota = {quota}\n'
            "[mail]\npictures = false\n[clock]\nprobe = false\n"
        )
        club.restart()
        with club.db.transaction():
            for number in range(members):
                user = users.create(club.home, f"member{number}", None)
                addresses.assign(club.home, user, {f"member{number}@example.org": "confirmed"})
        club.now += 30 * DAY
        club.collect = Post
        return club

    return make


def send(club, hours=0):
    """Run the chores and the courier, now and then each hour."""
    for hour in range(hours + 1):
        club.now += HOUR * bool(hour)
        while tick(club.home):
            pass
        asyncio.run(send_waiting(club.home))


def post(club, address, topic, **kind):
    with club.db.transaction():
        letters.send(club.home, address, replace(notice(topic, "Hello."), **kind))


def subjects(relay, part=""):
    return [letter.subject for letter in relay.received if part in letter.subject]


@pytest.mark.slow
def test_a_refusal_and_a_code_leave_at_once_behind_a_broadcast(large, relay, mod):
    club = large(200, quota=40, caps="")
    club.mail("alice", "octex challenge alice bob")
    club.mail("carol", "broadcast $ME", "The club meets on Friday.")
    send(club, 6)
    club.mail("alice", "octex move 101 $ME z99")
    post(club, BOB, "Code", asked=True, secret=True)
    send(club)
    assert subjects(relay, "Error") and subjects(relay, "Code")
    assert len(subjects(relay, "Broadcast from")) == 20
    assert not flow.stoppage(club.home) and quota_share.open_room(club.home) > 0
    assert "takes about 10 days" in " ".join(relay.all_for("carol@example.org")[0].text.split())
    status = mod.json("status")
    assert (status["health"], status["backlog"], status["backlog_days"]) == ("ok", 182, 10)


@pytest.mark.slow
def test_a_broadcast_reaches_everyone_once_in_about_the_days_that_were_said(large, relay):
    club = large(58, quota=40)
    club.mail("carol", "broadcast $ME", "The club meets on Friday.")
    send(club, 2 * 24)
    assert len(subjects(relay, "Broadcast from")) == 40
    send(club, 24)
    assert len({letter.to for letter in relay.received}) == len(relay.received) == 61


def test_the_backlog_counts_a_broadcasts_readers_without_loading_them(large, monkeypatch):
    club = large(50, quota=20)
    club.mail("carol", "broadcast $ME", "The club meets on Friday.")
    club.db.run("UPDATE users SET broadcasts = 0 WHERE name = 'member49'")
    monkeypatch.delattr(users, "User")
    assert backlog(club.home).mails == 51


def test_the_rest_of_a_broadcast_stops_when_its_sender_is_banned(large, relay, mod):
    club = large(50, quota=20)
    club.mail("carol", "broadcast $ME", "Buy my pills.")
    send(club, 6)
    mod("user ban carol --reason spam --yes")
    send(club, 2 * 24)
    assert len(subjects(relay, "Broadcast from")) == 10


@pytest.mark.slow
@pytest.mark.parametrize(("busiest", "bulk"), [(4, 20), (24, 6), (32, 0)])
def test_bulk_leaves_what_the_busiest_day_of_the_week_needed(large, relay, mod, busiest, bulk):
    club = large(50, quota=40)
    for _ in range(busiest):
        post(club, ALICE, "Game")
    send(club)
    club.now += 3 * DAY
    mod("mail announce Picnic --body Sunday --yes")
    send(club)
    for _ in range(busiest):
        post(club, ALICE, "Game")
    send(club)
    assert (len(subjects(relay, "Picnic")), len(subjects(relay, "Game"))) == (bulk, 2 * busiest)
    status = mod.json("status", status=ANY)
    assert ("no room" in " ".join(status["problems"])) == (not bulk)


def test_a_refusal_may_use_the_last_fifth_and_after_that_the_clocks_stand_still(large, relay):
    club = large(0, quota=10)
    club.mail("alice", "octex challenge alice bob")
    for _ in range(12):
        post(club, ALICE, "News")
    send(club)
    club.mail("stranger@example.net", "help")
    for _ in range(2):
        club.mail("alice", "octex move 101 $ME z99")
    send(club)
    assert len(subjects(relay, "Error")) == 2 and not flow.stoppage(club.home)
    club.mail("alice", "octex move 101 $ME z99")
    send(club)
    assert "daily_quota" in flow.stoppage(club.home)


def test_a_refusal_goes_before_turn_mails_and_past_a_letter_that_is_put_off(large, relay):
    club = large(30)
    club.mail("alice", "octex challenge alice bob")
    relay.refusals["RCPT", ALICE] = "451 4.7.1 Greylisted"
    send(club)
    relay.refusals.clear()
    for number in range(30):
        post(club, f"member{number}@example.org", "Turn", urgent=True)
    club.mail("alice", "octex move 101 $ME z99")
    send(club)
    assert relay.all_for(ALICE)[0].subject.endswith("Error")
    assert relay.received.index(relay.all_for(ALICE)[0]) < 15


def test_with_no_quota_bulk_that_waits_stops_no_clock_and_goes_last(large, relay, mod):
    club = large(0)
    mod("mail announce Picnic --body Sunday --yes")
    club.now += 3 * HOUR
    assert not flow.stoppage(club.home)
    post(club, ALICE, "News")
    send(club)
    news, picnic = relay.all_for(ALICE)
    assert news.subject == "PBM News"
    assert picnic.message["Date"].datetime.timestamp() == club.now


def test_refused_bulk_is_no_outage_and_holds_up_no_other_letter_to_its_address(large, relay, mod):
    club = large(0)
    relay.refusals["DATA", ALICE] = relay.refusals["DATA", BOB] = "451 4.7.1 Too much of a kind"
    mod("mail announce Picnic --body Sunday --yes")
    send(club)
    assert not flow.stoppage(club.home)
    relay.refusals.clear()
    post(club, ALICE, "Turn", urgent=True)
    send(club)
    assert relay.all_for(ALICE)[0].subject == "PBM Turn"


@pytest.mark.slow
def test_bulk_rests_when_a_relay_with_an_unknown_limit_refuses_it(large, relay, mod):
    club = large(150)
    relay.refusals["DATA"] = "550 Ihr Kontingent ist erschoepft"
    mod("mail announce Picnic --body Sunday --yes")
    send(club)
    assert len(relay.refused) < 100 and not flow.stoppage(club.home)
    post(club, ALICE, "Answer", asked=True)
    send(club)
    assert flow.stoppage(club.home), "a letter that matters is refused too"
    relay.refusals.clear()
    send(club, 2)
    assert len(relay.received) == 154 and not flow.stoppage(club.home)


@pytest.mark.slow
def test_slow_bulk_mail_leaves_a_connection_free(large, relay, mod):
    club = large(20)
    relay.slow.update(f"member{number}@example.org" for number in range(20))
    mod("mail announce Picnic --body Sunday --yes")

    async def run():
        courier = asyncio.create_task(send_waiting(club.home))
        await asyncio.sleep(1)
        post(club, ALICE, "Answer", asked=True)
        try:
            async with asyncio.timeout(20):
                while not subjects(relay, "Answer"):
                    await asyncio.sleep(0.01)
        finally:
            relay.slow.clear()
            await courier

    asyncio.run(run())
    assert len(relay.received) == 24


@pytest.mark.slow
def test_watchers_wait_for_room_and_then_get_the_moves_in_one_letter(large, relay):
    club = large(0, quota=20)
    fans = [f"fan{number}" for number in range(14)]
    for name in fans:
        club.add(name)
        club.mail(name, "octex subscribe all $ME")
    send(club)
    club.now += 9 * DAY
    relay.received.clear()
    club.mail("alice", "octex challenge alice bob")
    for name in ("alice", "bob"):
        send(club)
        club.mail(name, f"octex move 101 $ME {legal(club, name)}")
    club.mail(fans[-1], "octex unsubscribe all $ME")
    send(club)
    assert len(relay.all_for(ALICE)) == len(relay.all_for(BOB)) == 3
    relay.received.clear()
    send(club, 3 * 24)
    boards = [each for each in relay.received if each.to[:3] == "fan" and "Board" in each.subject]
    assert sorted(letter.to for letter in boards) == sorted(f"{n}@example.org" for n in fans[:-1])
