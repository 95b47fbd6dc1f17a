"""Duplicates, automatic mail and junk."""

import pytest

from pbm._mail import expiry
from pbm._mail.inbound import intake
from pbm._text import DAY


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
    club.mail("alice", "Cheap watches").assert_refused("holds no command")
    assert 'mean "signup"' in club.mail("stranger", "singup dave pw").only.text
    assert "Welcome, dave" in club.mail("stranger", "", "signup dave pw").only.text


def test_junk_is_taken_only_with_a_password_or_a_token(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    for subject in ("help", "octex challenge alice bob", "octex move 101 alice wrong e5x/"):
        with pytest.raises(intake.NotVouchedFor):
            club.deliver(club.write("alice", subject), junk=True)
    raw = club.write("alice", f"Re: {board.subject}", "e5x/", In_Reply_To=board.message_id)
    assert len(club.deliver(raw, junk=True)) == 2


def test_marks_are_kept_for_a_year(club):
    raw = club.write("alice", "list")
    club.deliver(raw)
    for days, answered in ((360, False), (10, True)):
        club.now += days * DAY
        expiry.sweep(club.home)
        assert bool(club.deliver(raw)) == answered
