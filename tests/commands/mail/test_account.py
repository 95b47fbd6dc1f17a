import re

from pbm._moderation import erasing
from tests.support.cases import for_each


def test_signup_works_at_once_in_any_case(club):
    assert club.mail("dave", "SignUp Dave Open-Sesame.").only.subject == "PBM Welcome, Dave"
    post = club.mail("dave", "OCTEX Challenge dave ALICE")
    assert post.to("dave").subject == "New Octex Board 101 Dave"
    club.mail("dave", "octex move 101 dave open-sesame e5x/").assert_refused(
        "not the password of Dave"
    )
    club.mail("dave", "octex move 101 dave Open-Sesame e5x/").assert_accepted()
    assert club.db.value("SELECT password_hash FROM users WHERE name = 'dave'")[:10] == "$argon2id$"


@for_each(
    ("words", "reason"),
    [
        ("d pw", "a letter, then 1 to 19"),
        ("9lives pw", "a letter, then 1 to 19"),
        ("house pw", "a word that commands use"),
        ("Next pw", "a word that commands use"),
        ("ALICE pw", "is taken"),
        ("dave Dave", "differs from the userid"),
        ("dave -pw", "cannot start with a dash"),
        ("dave two words", "A password has no space"),
        ("dave pw pbm+x@localhost", "server's own address"),
    ],
)
def test_a_bad_signup_says_why(club, words, reason):
    answer = club.mail("dave", f"signup {words}").only
    assert answer.subject == "PBM Error"
    assert reason in " ".join(answer.text.split())
    assert club.db.value("SELECT count(*) FROM users") == 4


def test_signoff_resigns_erases_the_address_and_keeps_the_record(make_club):
    club = make_club("")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1x/")
    post = club.mail("alice", "delete $ME")
    assert post.to("alice").subject == "PBM Goodbye"
    assert "bob won" in post.to("bob").text
    erasing.finish(club.home)
    assert "alice@example.org" not in "\n".join(club.db.conn.iterdump())
    assert "1. e5x/" in club.mail("bob", "octex show 101").only.text
    club.mail("other", "signup alice pw").assert_refused("userid is taken")
    club.mail("bob", "octex challenge bob alice").assert_refused("no longer plays here")


def test_preferences_change_the_mail(club):
    club.mail("alice", "set $ME HTML off")
    assert re.search("pictures +off", club.mail("alice", "set $ME pictures=no").only.text)
    club.deliver(club.write("alice", "octex challenge alice bob"))
    assert [b"text/html" in letter.raw for letter in club.everything[-2:]] == [False, True]
    assert 'mean "pictures"' in club.mail("alice", "set $ME picturs on").only.text
    club.mail("alice", "set $ME =").assert_accepted()
    club.mail("alice", "set $ME challenges off")
    assert "not taking" in club.mail("bob", "octex challenge bob alice").only.text


def test_an_overtaken_setting_does_not_undo_the_newer_one(club):
    late = club.write("alice", "vacation $ME 5")
    club.mail("alice", "vacation $ME off")
    assert "held up" in club.deliver(late).only.text
    assert not club.db.value("SELECT vacation_until FROM users WHERE name = 'alice'")
