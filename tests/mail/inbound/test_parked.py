import pytest

from pbm._errors import TryLater
from pbm._mail import expiry
from pbm._mail.inbound import parked
from pbm._matches import perform
from pbm._text import DAY
from tests.support.club import password_of


def park_a_move(club, monkeypatch):
    """Alice's move meets a fault each time it is offered. Returns it, and what its parking sent."""

    def broken(change):
        raise KeyError(password_of("alice"))

    raw = club.write("alice", "octex move 101 $ME e5x/")
    with monkeypatch.context() as patch:
        patch.setattr(perform, "settle", broken)
        for _ in range(2):
            with pytest.raises(TryLater, match="internal error: KeyError"):
                club.deliver(raw)
        return raw, club.deliver(raw)


def test_nobody_forfeits_while_their_move_is_parked(club, monkeypatch):
    club.mail("alice", "octex challenge alice bob -forfeittime=3")
    park_a_move(club, monkeypatch)
    assert not club.wait(6) and club.match().state == "playing"
    parked.all_parked(club.home)[0].drop()
    assert club.wait(0.5).to("alice").subject.startswith("Nag:")
    assert club.match().state == "playing"
    club.wait(1)
    assert club.match().state == "over"


def test_a_mail_that_keeps_raising_is_parked_privately_and_expires(club, monkeypatch, caplog):
    caplog.set_level("INFO")
    club.mail("alice", "octex challenge alice bob")
    raw, post = park_a_move(club, monkeypatch)
    assert "kept for the moderator" in " ".join(post.only.text.split())
    (kept,) = parked.all_parked(club.home)
    assert kept.path.read_bytes() == raw and kept.path.stat().st_mode & 0o777 == 0o600
    assert "KeyError" in caplog.text and password_of("alice") not in caplog.text
    club.mail("alice", "octex move 101 $ME e5x/#1").assert_accepted()
    club.now += 15 * DAY
    expiry.sweep(club.home)
    assert password_of("alice").encode() not in club.on_disk()
