"""The outbox against a relay that misbehaves, in this process and with a movable clock."""

import asyncio

import pytest

from pbm._mail import flow
from pbm._mail.outbound import bounces, letters
from pbm._mail.outbound.drafts import Draft
from pbm._mail.transport import relay as smtp_relay
from pbm._text import DAY, HOUR
from pbm._views.blocks import Paragraph
from tests.support.club import NO_CAPS
from tests.support.office import Office
from tests.support.players import ALICE, BOB


@pytest.fixture
def office(tmp_path, relay):
    office = Office(tmp_path, NO_CAPS)
    office.use(relay)
    with office.home:
        yield office


def subjects(letters):
    return [each.subject for each in letters]


def test_each_address_gets_its_letters_in_order_over_few_connections(office, relay):
    addresses = [f"p{n}@example.org" for n in range(20)]
    for number in range(5):
        for address in addresses:
            office.post(address, str(number), urgent=number == 3)
    assert office.send() is None
    assert all(subjects(relay.all_for(address)) == list("01234") for address in addresses)
    assert len(relay.connections) <= smtp_relay.CONNECTIONS
    assert office.outcomes() == ["sent"] * 100


def test_a_deferred_letter_keeps_its_id_and_its_place_and_holds_up_nobody(office, relay):
    relay.refusals["DATA", ALICE] = "451 4.7.1 Greylisted"
    office.post(ALICE, "first")
    office.send()
    office.post(ALICE, "second", urgent=True)
    office.post(BOB, "other")
    office.send()
    assert (subjects(relay.received), len(relay.refused)) == (["other"], 2)
    relay.refusals.clear()
    office.now += 60
    office.send()
    assert subjects(relay.all_for(ALICE)) == ["first", "second"]
    assert relay.all_for(ALICE)[0].message_id == relay.refused[0].message_id


@pytest.mark.slow
def test_a_dead_address_is_given_up_after_five_days_and_stops_no_clock(office, relay):
    relay.refusals["RCPT", ALICE] = "450 4.1.2 Domain not found"
    office.post(ALICE, "first", "second")
    start = office.now
    for day in range(3):
        office.post(BOB, "other")
        while office.attempts() and (day == 2 or office.now < start + (day + 1) * DAY):
            office.send()
            assert flow.stoppage(office.home) == ""
            office.now = office.db.value("SELECT min(next_try) FROM outbox") or office.now
    assert 4.5 * DAY < office.now - start < 5.5 * DAY
    assert [outcome[:13] for outcome in office.outcomes()[3:]] == ["given up: 450"] * 2


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        ("RCPT", "550 5.1.1 <alice@example.org>: gone"),
        ("RCPT", "550 The mailbox <alice@example.org> does not exist"),
        ("DATA", "550 No such user here"),
    ],
)
def test_a_letter_to_no_such_user_ends_at_once(office, relay, stage, reply):
    relay.refusals[stage, ALICE] = reply
    office.post(ALICE, *"123")
    assert (office.send(), office.attempts()) == (None, [])
    assert bounces.is_paused(office.home, ALICE)


@pytest.mark.parametrize(
    ("stage", "reply", "paused"),
    [("RCPT", "550 Not today", True), ("DATA", "554 5.7.1 This looks like spam", False)],
)
def test_another_refusal_ends_a_letter_only_once_others_get_through(
    office, relay, stage, reply, paused
):
    relay.refusals[stage, ALICE] = reply
    office.post(ALICE, *"123")
    for _ in range(5):
        office.now += 3 * DAY
        office.send()
    assert len(office.attempts()) == 3 and not bounces.count(office.home)
    for sent in range(1, 10):
        office.now += HOUR
        office.post(BOB, "other")
        assert (office.send(), len(relay.received)) == (None, sent)
    assert (office.attempts(), bounces.is_paused(office.home, ALICE)) == ([], paused)


def test_a_letter_that_the_relay_dislikes_is_overtaken(office, relay):
    relay.refusals["DATA", ALICE] = "554 5.7.1 This looks like spam"
    office.post(ALICE, "spam")
    office.post(BOB, "other")
    office.send()
    relay.refusals.clear()
    office.post(ALICE, "your turn")
    office.send()
    assert subjects(relay.all_for(ALICE)) == ["your turn"]


@pytest.mark.parametrize("limit", [1, 3])
def test_an_hourly_limit_in_unknown_words_loses_no_letter(office, relay, limit):
    async def limited(server, session, envelope):
        if len(relay.received) >= allowed:
            return "550 Ihr Kontingent ist erschoepft"
        return await type(relay).handle_DATA(relay, server, session, envelope)

    relay.handle_DATA = limited
    for number in range(12):
        office.post(f"p{number % 6}@example.org", str(number), urgent=number > 8)
    for allowed in range(limit, 13, limit):  # noqa: B007
        office.send()
        office.now += HOUR
    assert office.outcomes() == ["sent"] * 12 and not bounces.count(office.home)


def test_a_full_mailbox_is_not_the_relays_quota(office, relay):
    relay.refusals["RCPT", ALICE] = "552 5.2.2 The account is over quota"
    office.post(ALICE, "first")
    assert (office.send(), office.attempts()) == (None, [1])


@pytest.mark.parametrize(
    ("stage", "reply"),
    [
        (None, "the relay is down"),
        ("MAIL", "553 5.7.1 Not your address"),
        ("RCPT", "553 5.7.1 <pbm@localhost>: Sender address rejected: not owned by user"),
        ("RCPT", "554 5.7.1 <alice@example.org>: Relay access denied"),
        ("RCPT", "530 5.7.0 Log in first"),
        ("RCPT", "421 4.7.0 Try again later"),
        ("RCPT", "451 4.3.0 Try again later"),
        ("RCPT", "554 5.7.1 <alice@example.org>: Recipient address rejected: Access denied"),
        ("RCPT", "550 5.1.0 <pbm@localhost>: Sender address rejected: User unknown"),
        ("RCPT", "550 Sender user unknown"),
        ("RCPT", "550 5.1.1 <pbm@localhost>: No such user"),
        ("DATA", "554 Transaction failed: The configuration set 'games' does not exist."),
        ("DATA", "554 Sending paused for this account"),
        ("DATA", "554 5.2.0 OutboundSpamException"),
        ("DATA", "550 5.4.5 Daily user sending limit exceeded."),
        ("DATA", "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException"),
    ],
)
def test_the_relays_own_trouble_holds_everything_and_blames_nobody(office, relay, stage, reply):
    relay.refusals[stage] = reply
    if not stage:
        relay.stop()
    office.post(ALICE, *"123")
    office.post(BOB, *"123")
    for _ in range(4):
        assert office.send()
        office.now += 3 * DAY
    assert len(office.attempts()) == 6
    assert flow.stoppage(office.home).startswith("the relay takes no mail")
    assert not office.db.all("SELECT * FROM bouncing")

    relay.refusals.clear()
    if not stage:
        relay.start()
    assert office.send() is None
    assert (len(relay.received), flow.stoppage(office.home)) == (6, "")
    assert subjects(relay.all_for(ALICE)) == subjects(relay.all_for(BOB)) == list("123")


def test_dead_addresses_that_look_like_the_relays_trouble_hold_up_nobody(office, relay):
    for address in (ALICE, "carol@example.org"):
        relay.refusals["RCPT", address] = "554 5.7.1 Relay access denied"
        office.post(address, "first", urgent=True)
    assert "Relay access denied" in office.send()
    office.post(BOB, *"123")
    struck = "SELECT count(*) = 2 AND max(strikes) FROM outbox"
    office.send_until(lambda: office.db.value(struck) and not flow.stoppage(office.home))
    assert subjects(relay.received) == list("123")
    office.now += DAY
    assert office.send() is None


@pytest.mark.slow
def test_a_relay_may_take_long_after_data(office, relay, monkeypatch):
    async def scanning(server, session, envelope):
        await asyncio.sleep(1.5)
        return "250 OK"

    monkeypatch.setattr(smtp_relay, "REPLY_SECONDS", 1)
    relay.handle_DATA = scanning
    office.post(ALICE, "first")
    assert (office.send(), office.outcomes()) == (None, ["sent"])


@pytest.mark.parametrize("refusal", [None, "451 Later"])
def test_a_letter_does_not_wait_for_a_time_that_the_clock_jumped_to(office, relay, refusal):
    relay.refusals["RCPT"] = refusal
    office.now += 40 * DAY
    office.post(ALICE, "first")
    if refusal:
        office.send()
    office.now -= 40 * DAY
    relay.refusals.clear()
    office.send()
    assert relay.received[0].message["Date"].datetime.timestamp() == office.now


def test_trouble_ends_when_nothing_is_left_to_hold(office, relay):
    relay.stop()
    office.post(ALICE, "first")
    assert office.send()
    with office.db.transaction():
        office.db.run("DELETE FROM outbox")
    assert (office.send(), flow.stoppage(office.home)) == (None, "")


@pytest.mark.slow
def test_an_address_that_never_answers_is_deferred(office, relay, monkeypatch):
    monkeypatch.setattr(smtp_relay, "REPLY_SECONDS", 1)
    relay.slow.add(ALICE)
    office.post(ALICE, "first")
    assert (office.send(), office.attempts()) == (None, [1])


def test_a_daily_quota_keeps_a_share_for_turn_mails(office, relay):
    office.use(relay, daily_quota=10)
    office.post(ALICE, *["news"] * 12)
    office.post(BOB, "turn", urgent=True)
    assert office.send() is None
    assert (len(relay.all_for(ALICE)), len(relay.all_for(BOB))) == (7, 1)
    office.now += 3 * HOUR
    assert flow.stoppage(office.home) == ""

    office.post(ALICE, *["turn"] * 3, urgent=True)
    assert "daily_quota" in office.send()
    assert subjects(relay.received[8:]) == ["turn"] * 2
    assert flow.stoppage(office.home)

    office.now += DAY + 2 * HOUR
    assert (office.send(), office.attempts(), len(relay.received)) == (None, [], 16)


def test_a_reminder_counts_as_a_warning_only_once_the_relay_has_it(office, relay):
    office.add("alice")
    office.add("bob")
    office.mail("alice", "octex challenge alice bob -nagtime=1")
    office.send()
    office.wait(1.05, relay=False)
    warned = "SELECT count(warned) FROM seats"
    assert (office.attempts(), office.db.value(warned)) == ([0], 0)
    office.send()
    assert relay.received[-1].subject.startswith("Nag:")
    assert office.db.value(warned) == 1


def test_a_line_that_starts_with_a_dot_arrives_as_it_is(office, relay):
    lines = ".\n..\n. . X\n."
    with office.db.transaction():
        letters.send(office.home, ALICE, Draft("Dots", [Paragraph(lines)]))
    office.send()
    assert relay.next_for(ALICE).text.startswith(f"{lines}\n")
