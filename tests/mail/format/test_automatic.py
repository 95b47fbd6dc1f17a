from base64 import b64encode

import pytest

from pbm._mail.format.compose import compose
from pbm._mail.format.model import Bounce
from pbm._mail.format.read import read_mail
from tests.mail.format.samples import BOARD, REFERENCE, SERVER, letter, mail, multipart, read
from tests.support.cases import for_each

OURS = compose(letter(), SERVER).decode().replace("\r\n", "\n")


@for_each(
    ("headers", "reason"),
    [
        ({"auto_submitted": "Auto-Replied (vacation)"}, "an auto-reply"),
        ({"subject": "Automatic reply: Octex Board 101", "return_path": "<>"}, "an auto-reply"),
        ({"x_autoreply": "yes"}, "an auto-reply"),
        ({"list_id": "<games.example.org>"}, "list mail"),
        ({"x_apple_action": "VACATION"}, "an auto-reply"),
        ({"content_disposition": "reaction"}, "a reaction"),
        ({"list_unsubscribe": "<https://example.org/u>", "list_id": "<a.b>"}, "list mail"),
        ({"precedence": "Bulk"}, "list mail"),
        ({"x_pbm_mail": "0.pbm"}, "our own mail"),
        ({"auto_submitted": "auto-generated"}, "a program's mail"),
        ({"from_": "no-reply@example.org"}, "a program's mail"),
        ({"return_path": "<>"}, "a program's mail"),
        ({"content_type": "multipart/report; report-type=disposition-notification"}, "a report"),
    ],
)
def test_automatic_mail_that_is_no_bounce(headers, reason):
    found = read("user unknown", **headers)
    assert (found.automatic, found.bounce) == (reason, None)


@pytest.mark.parametrize(
    "headers",
    [
        {"auto_submitted": "no", "precedence": "first-class"},
        {"return_path": "<alice@example.org>"},
        {"from_": "Postmaster Pat <bruno.reply@example.org>"},
        {"from_": "Postmaster <pat@example.org>"},
        {"x_auto_response_suppress": "DR, OOF, AutoReply"},
        {"list_unsubscribe": "<https://relay.example.org/u>"},
        {"subject": "signup undeliverable secret"},
    ],
)
def test_a_persons_mail(headers):
    assert read("I am out of office, but: e5-1", **headers).automatic == ""


def test_a_reaction_is_no_reply():
    emoji = 'Content-Type: text/vnd.google.email-reaction+json\n\n{"version":1,"emoji":"x"}'
    gmail = read(multipart("\nx", emoji), content_type="multipart/alternative; boundary=b")
    outlook = read(f"[heart]\tAlice hat auf Ihre Nachricht reagiert:\n\n{BOARD}")
    assert gmail.automatic == outlook.automatic == "a reaction"
    assert read("e5-1\n[laugh] this is how I reacted to your message:").automatic == ""


def test_a_subject_that_replaces_ours_holds_words_back_but_not_a_move(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    subject, thread = f"Away (was: {board.subject})", {"In_Reply_To": board.message_id}
    post = club.mail("alice", subject, "Back on Monday.", **thread)
    assert "a Subject of its own" in " ".join(post.only.text.split())
    assert "alice played e5x/" in club.mail("alice", subject, "e5x/", **thread).to("bob").text


def test_the_envelope_outranks_return_path():
    assert read_mail(mail(), envelope_from="").automatic
    assert read_mail(mail(), envelope_from="<>").automatic
    assert not read_mail(mail(return_path="<>"), envelope_from="alice@example.org").automatic


@for_each(
    ("action", "status", "words", "hard"),
    [
        ("failed", "5.1.1", "User unknown; see our spam policy", True),
        ("failed", "5.0.0", "No such user here", True),
        ("failed", "5.0.0", "Go away", False),
        ("failed", "5.0.0", "Mailbox is full", False),
        ("failed", "5.0.0", "Rejected as spam", False),
        ("failed", "5.2.2", "No room", False),
        ("failed", "5.4.5", "Daily sending limit", False),
        ("failed", "5.7.1", "Denied", False),
        ("failed", "4.4.7", "Expired", False),
        ("delayed", "4.0.0", "User unknown", False),
        ("delivered", "2.0.0", "Thanks", False),
    ],
)
def test_a_delivery_report(action, status, words, hard):
    report = (
        "Content-Type: message/delivery-status\n\nReporting-MTA: dns; mx.example.org\n\n"
        f"Final-Recipient: rfc822; alice@example.org\nAction: {action}\nStatus: {status}\n"
        f"Diagnostic-Code: smtp; {words}\n"
    )
    found = read(
        multipart("\nAbout your mail.", report, f"Content-Type: message/rfc822\n\n{OURS}"),
        content_type="multipart/report; report-type=delivery-status; boundary=b",
    )
    assert (found.automatic, found.bounce) == (
        "a bounce",
        Bounce(hard, (REFERENCE,), action != "failed"),
    )


@pytest.mark.parametrize("sender", ["MAILER-DAEMON@example.org", "MAILER-DAEMON <>"])
def test_a_bounce_in_prose_is_not_judged_by_the_mail_that_it_returns(sender):
    body = f"alice@example.org: no such user\n\n{OURS}\nbob writes: my mailbox is full"
    found = read(b64encode(body.encode()), from_=sender, content_transfer_encoding="base64")
    assert found.bounce == Bounce(True, (REFERENCE,))
