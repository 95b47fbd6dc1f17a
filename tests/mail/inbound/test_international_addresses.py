import smtplib
from contextlib import closing

import pytest

from tests.support.cli import pbm
from tests.support.daemon import QUICK, Daemon
from tests.support.mails import mail
from tests.support.players import ALICE


def test_both_spellings_of_a_domain_are_one_address(club):
    welcome = club.mail("dave@Bücher.example", "signup dave secret dave@straße.example.")
    request = welcome.to("dave@xn--strae-oqa.example")
    assert welcome.to("dave@xn--bcher-kva.example").subject == "PBM Welcome, dave"
    club.reply(request, "yes", sender="dave@straße.example").assert_accepted()
    club.mail("dave@xn--strae-oqa.example", "octex challenge dave bob").assert_accepted()


def test_naming_an_address_that_cannot_be_written_to_is_refused(club):
    club.mail("dave", "signup dave secret jörg@example.org").assert_refused("an accent or the like")


@pytest.mark.slow
def test_the_server_may_have_such_a_domain_itself(folder, relay):
    settings = f'address = "pbm@bücher.example"\n{QUICK}'
    with Daemon(folder, relay, settings) as daemon, closing(daemon.connect()) as smtp:
        for to in ("pbm@bücher.example", "pbm@xn--bcher-kva.example"):
            smtp.sendmail(ALICE, [to], mail(ALICE, "help", to=to), ["SMTPUTF8"])
        daemon.wait_until_sent()
    assert len(relay.received) == 2


def test_a_sender_who_cannot_be_answered_is_told_at_the_door(daemon):
    for sender in ("jörg@example.org", '"a b"@example.org', "a@example.org, b@example.org"):
        with pytest.raises(smtplib.SMTPDataError, match=r"550.*cannot answer your From address"):
            daemon.send_raw(ALICE, mail(sender, "signup jorg secret"))
    assert not daemon.query("SELECT 1 FROM users WHERE name = 'jorg'")
    daemon.send_raw("", mail("jörg@example.org", "Away"))  # refusing this could start a loop


def test_deliver_has_such_a_mail_bounced(folder):
    raw = mail("jörg@example.org", "help")
    pbm(folder, "deliver", stdin=raw, status=65, reason="cannot answer your From address")
