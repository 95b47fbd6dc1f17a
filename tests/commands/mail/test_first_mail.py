"""Which strangers get a welcome. The cases are model-written and model-labelled."""

import re

import pytest

from pbm._text import DAY
from tests.support.cases import for_each
from tests.support.club import Club

NATURAL = [
    ("", ""),
    ("hi", ""),
    ("", "hi, I'd like to play"),
    ("Hello", "Anyone there?"),
    ("How do I play?", ""),
    ("Help please", ""),
    ("Help me get started", "Thanks"),
    ("register tom", ""),
    ("signup", ""),
    ("signup tom", ""),
    ("signup USER PASSWORD", ""),
    ("signup <userid> <password>", ""),
    ("Add me please", ""),
    ("", "add me please"),
    ("Sign me up", ""),
    ("Join", ""),
    ("Subscribe", ""),
    ("Octex", ""),
    ("octex challenge tom house", ""),
    ("Show me how", ""),
    ("Message from Tom", "My sister plays here and says it is good fun. What do I do?"),
    ("New player", "Hello, I found your address in a magazine. Could I have an account?"),
    ("Question", "I read about Octi at https://example.org/octi and would love a game."),
    ("Hallo", "Ich möchte gerne mitspielen."),
    ("Hello", "I found you at https://example.org/club and I would like to play."),
    ("test", "test"),
]
SPAM = [
    ("Cheap watches", "Buy now"),
    ("Play now and win", "Claim your bonus at https://casino.example/win"),
    ("Your account is suspended", "Verify your credentials immediately to restore access."),
    ("Help me please", "I am a widow and need to move $4,500,000 out of the country."),
    ("hi", "www.pills.example"),
    ("Invoice 2231", "Payment is overdue. See the attached statement."),
    ("SEO proposal", "I noticed that your website ranks poorly on Google. May I send a quote?"),
]


def test_a_newcomer_gets_one_short_welcome_and_no_account_yet(club):
    for subject, body in NATURAL:
        post = club.mail("tom", subject, body)
        assert [letter.subject for letter in post] == ["PBM Welcome"], (subject, body)
        assert "name" in post.only.text and len(post.only.text) < 600
    assert club.db.value("SELECT count(*) FROM users") == 4


def test_spam_gets_no_answer(club):
    for subject, body in SPAM:
        assert not club.mail("seller", subject, body), subject
        assert club.outcome == "ignored: a stranger, and it does not read like a wish to play"


@for_each(
    ("headers", "reason"),
    [
        ({"Auto_Submitted": "auto-replied"}, "no person sent it"),
        ({"X_Spam_Status": "Yes, score=7.1"}, "marked it as spam"),
        ({"Subject": "***SPAM*** hi"}, "marked it as spam"),
        ({"Authentication_Results": "mx.example; spf=pass; dmarc=fail"}, "failed authentication"),
        ({"Reply_To": "other@example.net"}, "another address"),
        ({"To": "undisclosed-recipients:;", "Delivered_To": "pbm@localhost"}, "not addressed"),
        ({"Cc": "a@example.net, b@example.net, c@example.net"}, "not addressed"),
    ],
)
def test_the_headers_can_rule_a_welcome_out(club, headers, reason):
    assert not club.mail("tom", "hi", "I'd like to play", **headers)
    assert reason in club.outcome


def test_a_clean_verdict_rules_nothing_out(club):
    results = "mx.example; spf=softfail; dkim=pass; dmarc=pass"
    assert club.mail("tom", "hi", X_Spam_Status="No, score=0.1", Authentication_Results=results)


def test_a_mailbox_gets_one_welcome_a_month(make_club):
    club = make_club("")
    assert club.mail("tom", "hi")
    assert not club.mail("tom", "hello?") and not club.mail("tom+again@example.org", "hi")
    assert club.mail("tom", "help").only.subject == "PBM Help"
    club.mail("tom", "signup USER PASSWORD").assert_refused("a userid and a password of your own")
    club.now += 31 * DAY
    assert club.mail("tom", "hi")


def test_welcomes_stay_within_the_strangers_cap(make_club):
    club = make_club("[limits]\nstrangers_per_hour = 2\n")
    assert [len(club.mail(f"new{n}", "hi")) for n in range(3)] == [1, 1, 0]
    club.now += DAY
    assert club.mail("new2", "hi"), "a welcome that was not sent is not counted"


@for_each(
    ("subject", "reason"),
    [
        ("singup dave pw", 'mean "signup"'),
        ("help mvoe", 'mean "move"'),
        ("octex show 999", "no board of that number"),
        ("vacation alice wrong off", "not the password of alice"),
    ],
)
def test_a_stranger_who_tried_a_command_is_told_what_was_wrong(club, subject, reason):
    club.mail("tom", subject).assert_refused(reason)


@for_each(
    ("sender", "body", "subject"),
    [
        ("tom", "help", "PBM Help"),
        ("tom", "Octex help.", "PBM Help on octex"),
        ("tom", "signup tom open-sesame\nThanks", "PBM Welcome, tom"),
        ("alice", "vacation alice Pw-ecila-9 3", "PBM Vacation"),
        ("alice", "multiple\nvacation alice Pw-ecila-9 3", "PBM Multiple"),
    ],
)
def test_a_command_on_the_first_line_runs(club, sender, body, subject):
    assert club.mail(sender, "Hello", body).assert_accepted()[-1].subject == subject


def test_the_lines_below_such_a_command_are_its_comment(club, begun):
    text = club.mail("alice", "", "octex move 101 alice Pw-ecila-9 a3x/\nYour turn").to("bob").text
    assert "alice writes:\n  Your turn\n" in text and "ecila" not in text


@for_each(
    "body", ["Add Tom too", "signup sounds great", "Delete that one", "List the games for me"]
)
def test_prose_on_the_first_line_is_no_command(club, body):
    answer = club.mail("alice", "Hello", body).only
    assert re.search("holds no command|found no move or command", answer.text)


def test_a_forwarded_command_does_not_run(club):
    club.mail("alice", "Fwd: look", "vacation alice Pw-ecila-9 3").assert_refused("no command")


CLUB = 'address = "octagon.club@gmail.com"\n[club]\naliases = ["Games@club.example"]\n'


@pytest.mark.parametrize(
    "headers",
    [
        {"To": "games@club.example"},
        {"To": "octagonclub@gmail.com"},
        {"To": "Oct.agon.Club+new@googlemail.com"},
        {"To": "play@club.example", "Delivered_To": "play@club.example"},
        {"To": "play@club.example", "X_Forwarded_For": "play@club.example octagon.club@gmail.com"},
        {"To": "play@club.example", "Resent_From": "<play@club.example>"},
        {
            "To": "play@club.example",
            "Received": "by mx.club.example\r\n for <play@club.example>; x",
        },
        {"To": "play@club.example", "Subject": "Octex, please"},
        {"To": "play@club.example"},
    ],
)
def test_a_newcomer_may_write_to_another_address_of_the_club(tmp_path, headers):
    club = Club(tmp_path, CLUB)
    welcome = club.mail("tom", "hi", "I'd like to play", **headers).to("tom")
    assert "New Octex Board" in club.reply(welcome, "tom").only.subject


def test_a_blind_copy_is_no_forward(tmp_path):
    club = Club(tmp_path, CLUB)
    trace = "by mx.google.com for <octagon.club@gmail.com>; Mon"
    assert not club.mail("tom", "hi", "Anyone there?", To="ann@example.net", Received=trace)
    assert "not addressed to us" in club.outcome
    assert not club.mail("tom", "hi", "I'd like to play", To="tom@example.org")
    for subject, body in [*SPAM, ("Join now", ""), ("Want to play?", "Hot singles are waiting")]:
        assert not club.mail("seller", subject, body, To="ann@example.net"), subject


def test_the_owner_of_the_mailbox_in_which_the_server_has_a_tag_can_play(tmp_path):
    club = Club(tmp_path, 'address = "ann.lee+pbm@gmail.com"\n')
    assert "Welcome" in club.mail("ann.lee@gmail.com", "hi", To="annlee+pbm@gmail.com").only.subject
    assert not club.mail("annlee+pbm@gmail.com", "help")
    assert not club.mail("tom", "Tennis", "I'd like to play", To="ann.lee@gmail.com")
