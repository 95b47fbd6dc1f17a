import asyncio
import logging

import pytest

from pbm._errors import TryLater
from pbm._home import Home
from pbm._mail.inbound import desk
from pbm.commands._mail.answering import answer
from tests.support.club import password_of
from tests.support.mails import mail
from tests.support.players import ALICE, move


def test_a_lasting_lock_puts_the_mail_off(folder, monkeypatch, caplog):
    monkeypatch.setattr(desk, "LOCK_SECONDS", 0.05)
    locked = pytest.raises(TryLater, match="locked")
    with Home(folder) as home, Home(folder) as other, other.db.transaction(), locked:
        asyncio.run(desk.Desk(home, answer).receive(mail(ALICE, "help")))
    (line,) = caplog.messages
    assert line.startswith(f"from {ALICE}: put off")


def test_a_mail_that_keeps_raising_is_put_off_then_parked_and_never_quoted(folder, caplog):
    def broken(request):
        raise ValueError(request.mail.subject)

    caplog.set_level(logging.INFO, "pbm")
    raw = move(1)
    with Home(folder) as home:
        for _ in range(2):
            with pytest.raises(TryLater, match="internal error: ValueError"):
                asyncio.run(desk.Desk(home, broken).receive(raw))
        assert asyncio.run(desk.Desk(home, broken).receive(raw)) == "parked"
    assert "ValueError" in caplog.text and password_of("alice") not in caplog.text
