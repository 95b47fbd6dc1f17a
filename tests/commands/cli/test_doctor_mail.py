"""`pbm doctor --send`, against a relay on loopback that changes mail as providers do."""

import re

import pytest

from tests.support.cli import pbm
from tests.support.daemon import QUICK, Daemon


def provider(relay, deliver, *edits):
    """Have the relay hand each mail on, after replacing these patterns in it."""

    class Onward(list):
        def append(self, mail):
            raw = mail.raw
            for pattern, replacement in edits:
                raw = re.sub(pattern, replacement, raw, flags=re.MULTILINE)
            deliver(raw)

    relay.received = Onward()


def settings(relay):
    return f'[relay]\nhost = "127.0.0.1"\nport = {relay.port}\n'


def doctor(folder, advice="", wait=20):
    command = ("doctor", "--send", "--wait", str(wait))
    return pbm(folder, *command, status=1 if advice else 0, reason=advice).words


@pytest.fixture
def hosted(folder, relay, dovecot):
    dovecot.start()
    (folder / "pbm.toml").write_text(
        f'address = "pbm@pbm.test"\n{settings(relay)}{dovecot.settings()}'
    )
    (folder / "pbm.toml").chmod(0o600)
    return folder


NEW_ID = (rb"^Message-ID: \S+", b"Message-ID: <0100@relay.example>")


def test_each_change_is_named_and_the_mailbox_is_left_unread(hosted, relay, dovecot):
    provider(relay, dovecot.put)
    assert "came back as it was sent" in doctor(hosted)
    provider(relay, dovecot.put, NEW_ID, (rb"^Subject: ", b"Subject: [EXT] "))
    said = doctor(hosted)
    assert "removed the Message-ID. Replies still work, through References and the line" in said
    assert "changed the Subject" in said
    provider(relay, lambda raw: dovecot.put(raw, folder="Spam"), (rb"^X-PBM-Mail", b"X-Other"))
    said = doctor(hosted)
    assert "landed in the junk folder" in said and "removed Auto-Submitted or X-PBM-Mail" in said
    assert [flags for _, flags in dovecot.contents()] == [set(), set()]


def test_what_stops_replies_must_be_fixed(hosted, relay, dovecot):
    provider(relay, dovecot.put, (rb"^From: .*>", b"From: <owner@pbm.test>"))
    doctor(hosted, "changed From to owner@pbm.test")
    provider(relay, dovecot.put, (rb"0-0-\w{32}", b"gone"))
    doctor(hosted, "no reply can play")
    provider(relay, lambda raw: None)
    doctor(hosted, "did not come back within 0 seconds", wait=0)
    relay.refusals["DATA"] = "554 Access denied"
    doctor(hosted, "was not sent: 554 Access denied")


@pytest.mark.slow
def test_with_no_mailbox_the_daemon_hands_it_over(tmp_path, relay):
    (folder := tmp_path / "new").mkdir()
    (folder / "pbm.toml").write_text(f'address = "pbm@pbm.test"\n{settings(relay)}')
    doctor(folder, 'Start "pbm serve" first')
    with Daemon(folder, settings=f'address = "pbm@pbm.test"\n{QUICK}{settings(relay)}') as daemon:
        provider(relay, lambda raw: daemon.send_raw("pbm@pbm.test", raw, "pbm@pbm.test"), NEW_ID)
        assert "replaced or removed the Message-ID" in doctor(folder)
        assert daemon.query("SELECT value FROM state WHERE key LIKE 'trial%'") == [(None,)] * 2
