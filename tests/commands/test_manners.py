"""Duplicates, automatic mail, rations, bounces and faults."""

import pytest

from pbm._errors import TryLater
from pbm._mail import expiry
from pbm._mail.inbound import intake, parked
from pbm._matches import turns
from pbm._text import DAY
from tests.club import password_of


def test_a_mail_delivered_twice_acts_once(club):
    raw = club.write("alice", "octex challenge alice bob")
    assert len(club.deliver(raw)) == 2
    club.restart()
    assert not club.deliver(b"Received: by another route\r\n" + raw)
    assert club.db.value("SELECT count(*) FROM matches") == 1


def test_a_question_with_no_id_or_date_is_answered_each_time(club):
    raw = club.write("alice", "list", Message_ID="", Date="")
    assert club.deliver(raw) and club.deliver(raw)


def test_only_people_with_something_to_ask_are_answered(club):
    assert not club.mail("alice", "help", Auto_Submitted="auto-replied")
    assert not club.mail("pbm@localhost", "help")
    assert not club.deliver(club.mail("alice", "help").only.raw)
    assert not club.mail("stranger", "Cheap watches", "Buy now")
    assert club.mail("alice", "Cheap watches").refused
    assert 'mean "signup"' in club.mail("stranger", "singup dave pw").only.text
    assert "in the Subject" in club.mail("stranger", "", "signup dave pw").only.text


def test_an_unmarked_auto_responder_dies_out_whatever_it_answers(make_club):
    club = make_club("")
    club.mail("bob", "message $ME alice", "hi")
    for subject in ("help", "list", "octex standings", "octex challenge alice bob", "set $ME"):
        club.mail("alice", subject)
    club.mail("alice", "octex export 101")
    for letter in [letter for letter in club.everything if letter.to == "alice@example.org"]:
        club.mail("alice", "help")
        rounds, post = 0, [letter]
        while post:
            club.now += 2 * DAY
            post, rounds = club.reply(post[0], "I am away until June."), rounds + 1
            assert rounds <= 11, letter.subject


def test_forged_mail_leaves_the_players_allowance_alone(make_club):
    club = make_club("[limits]\nmails_per_hour = 5\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert sum(len(club.mail("alice", "list")) for _ in range(9)) == 4
    for _ in range(12):
        club.mail("alice", "nonsense")
    assert club.reply(board, "oops").refused
    assert club.reply(board, "e5x/").to("alice")


def test_a_change_past_the_cap_is_put_off_and_not_lost(make_club):
    club = make_club("[limits]\nmails_per_hour = 2\n")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "set $ME")
    club.mail("alice", "set $ME")
    raw = club.write("alice", "octex move 101 $ME e5x/")
    with pytest.raises(TryLater):
        club.deliver(raw)
    assert not club.match().events()
    club.wait(0.05)
    assert club.deliver(raw).to("bob").subject == "Octex Board 101 bob #2"


def test_strangers_share_one_cap(make_club):
    club = make_club("[limits]\nstrangers_per_hour = 3\n")
    assert sum(len(club.mail(f"stranger{n}", "help")) for n in range(6)) == 3
    assert club.mail("alice", "help")


def bounce(club, letter):
    head = letter.raw.partition(b"\r\n\r\n")[0].decode()
    body = (
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; {letter.to}\nAction: failed\nStatus: 5.1.1\n\n"
        f"--b\nContent-Type: text/rfc822-headers\n\n{head}\n\n--b--\n"
    )
    kind = 'multipart/report; report-type=delivery-status; boundary="b"'
    return club.mail("mailer-daemon", "Undelivered Mail", body, Content_Type=kind)


def test_three_hard_bounces_pause_an_address_until_it_writes(club):
    letters = [club.mail("bob", "message $ME alice", "hi").to("alice") for _ in range(3)]
    for letter in (letters[0], letters[0], letters[1]):
        assert not bounce(club, letter)
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
    bounce(club, letters[2])
    assert not club.mail("bob", "message $ME alice", "hi").all_to("alice")
    assert club.mail("alice", "list")
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")


def test_junk_is_taken_only_with_a_password_or_a_token(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    for subject in ("help", "octex challenge alice bob", "octex move 101 alice wrong e5x/"):
        with pytest.raises(intake.NotVouchedFor):
            club.deliver(club.write("alice", subject), junk=True)
    raw = club.write("alice", f"Re: {board.subject}", "e5x/", In_Reply_To=board.message_id)
    assert len(club.deliver(raw, junk=True)) == 2


def test_a_mail_that_keeps_raising_is_parked_privately_and_expires(club, monkeypatch, caplog):
    caplog.set_level("INFO")

    def broken(match):
        raise KeyError(password_of("alice"))

    club.mail("alice", "octex challenge alice bob")
    raw = club.write("alice", "octex move 101 $ME e5x/")
    with monkeypatch.context() as patch:
        patch.setattr(turns, "carry_on", broken)
        for _ in range(2):
            with pytest.raises(TryLater):
                club.deliver(raw)
        apology = club.deliver(raw).only
    assert "kept for the moderator" in " ".join(apology.text.split())
    (kept,) = parked.all_parked(club.server)
    assert kept.path.read_bytes() == raw and kept.path.stat().st_mode & 0o777 == 0o600
    assert "KeyError" in caplog.text and password_of("alice") not in caplog.text
    assert not club.mail("alice", "octex move 101 $ME e5x/#1").refused
    club.now += 15 * DAY
    expiry.sweep(club.server)
    assert password_of("alice").encode() not in club.on_disk()


def test_marks_are_kept_for_a_year(club):
    raw = club.write("alice", "list")
    club.deliver(raw)
    for days, answered in ((360, False), (10, True)):
        club.now += days * DAY
        expiry.sweep(club.server)
        assert bool(club.deliver(raw)) == answered
