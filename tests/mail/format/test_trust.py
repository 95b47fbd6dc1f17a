"""The layouts are written from providers' documentation; none was captured from a provider."""

import pytest

from pbm._mail.format.read import read_mail
from tests.support.mails import mail

RECEIVED = "Received: from somewhere"
LAYOUTS = {
    "mx.google.com": [
        "mx.google.com; dkim={0} header.i=@a.org; spf={0} (a; b); dmarc={0} (p=NONE)"
    ],
    "outlook.com": ["spf={0} (sender IP is 192.0.2.1) smtp.mailfrom=a.org; dkim={0};dmarc={0}"],
    "messagingengine.com": [
        "phl-mx-03.messagingengine.com; x-csa=none; x-me-sender=none; x-ptr=pass",
        "phl-mx-03.messagingengine.com; bimi=skipped",
        "phl-mx-03.messagingengine.com; arc=none",
        "phl-mx-03.messagingengine.com; dkim={0}; dmarc={0}; iprev=pass; spf={0}",
    ],
    "icloud.com": [
        "bimi.icloud.com; bimi=skipped",
        "dmarc.icloud.com; dmarc={0} header.from=a.org",
        "dkim-verifier.icloud.com; dkim={0}",
        "spf.icloud.com; spf={0}",
    ],
    "mx.example.org": ["mx.example.org; dkim=fail", "mx.example.org; dmarc={0}"],
}


def distrusted(server, *lines):
    head = [line if line == RECEIVED else f"Authentication-Results: {line}" for line in lines]
    raw = "\r\n".join([RECEIVED, *head, ""]).encode() + mail("ann@a.org", "help")
    return read_mail(raw, trusted_server=server).distrusted


@pytest.mark.parametrize("server", LAYOUTS)
def test_each_layout_is_read_and_what_the_sender_adds_changes_nothing(server):
    passed, failed = ([line.format(word) for line in LAYOUTS[server]] for word in ("pass", "fail"))
    assert not distrusted(server, *passed)
    assert distrusted(server, *failed)
    assert distrusted(server, *failed, *passed, f"{server}; dmarc=pass")
    assert not distrusted(server, *passed, *failed)


def test_a_check_that_the_server_did_not_make_cannot_be_added_from_an_earlier_hop():
    assert distrusted("mx.org", "mx.org; spf=fail", RECEIVED, "mx.org; dmarc=pass")
    assert distrusted("mx.org", "mx.org; spf=fail; dkim=none", "mx.org; dmarc=pass")
    assert distrusted("mx.org", "mx.org; spf=fail", "dmarc=pass", "notmx.org; dmarc=pass")
