import re

import pytest

from tests.club import password_of


def test_signup_works_at_once_in_any_case(club):
    assert club.mail("dave", "SignUp Dave Open-Sesame.").only.subject == "PBM Welcome, Dave"
    post = club.mail("dave", "OCTEX Challenge dave ALICE")
    assert post.to("dave").subject == "New Octex Board 101 Dave"
    assert club.mail("dave", "octex move 101 dave open-sesame e5x/").refused
    assert not club.mail("dave", "octex move 101 dave Open-Sesame e5x/").refused
    assert club.db.value("SELECT password_hash FROM users WHERE name = 'dave'")[:10] == "$argon2id$"


@pytest.mark.parametrize(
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
        ("dave", "missing"),
        ("dave pw pbm+x@localhost", "server's own address"),
    ],
)
def test_a_bad_signup_says_why(club, words, reason):
    answer = club.mail("dave", f"signup {words}").only
    assert answer.subject == "PBM Error"
    assert reason in " ".join(answer.text.split())
    assert club.db.value("SELECT count(*) FROM users") == 4


def test_another_address_gets_one_request_and_nothing_else_until_it_answers(make_club):
    club = make_club("")
    request = club.mail("dave", "add dave pw <Work@example.org>,").to("work")
    club.mail("dave", "change address dave pw work@example.org dave@example.org")
    club.mail("eve", "signup eve pw work@example.org")
    club.mail("alice", "octex challenge alice dave")
    assert [letter for letter in club.everything if letter.to == request.to] == [request]
    assert club.reply(request, "yes", sender="elsewhere").refused
    assert club.reply(request, "yes").only.subject == "PBM Address confirmed"
    assert club.mail("alice", "octex move 101 $ME e5x/").to("work")
    assert not club.mail("alice", "message $ME eve", "hello").all_to("work")


def test_an_unconfirmed_address_gets_twenty_mails_a_day_and_loses_no_turn(make_club):
    club = make_club("")
    welcome = club.mail("dave", "signup $ME").only
    assert sum(len(club.mail("dave", "help")) for _ in range(25)) == 19
    assert not club.mail("alice", "octex challenge dave alice").all_to("dave")
    subjects = [letter.subject for letter in club.reply(welcome, "thanks")]
    assert subjects == ["New Octex Board 101 dave", "PBM Address confirmed"]
    assert club.mail("dave", "help")


def test_changing_address_tells_the_old_one_and_moves_the_mail(club):
    post = club.mail("new", f"change address alice {password_of('alice')}")
    assert post.to("alice").subject == "PBM Address removed"
    post = club.mail("bob", "octex challenge bob alice")
    assert post.all_to("new") and not post.all_to("alice")


def test_a_reset_code_goes_to_the_owner_and_works_once(club):
    post = club.mail("stranger", "reset alice")
    code = re.search(r"change password alice (\w+)", post.to("alice").text)[1]
    assert code not in post.to("stranger").text
    assert not club.mail("alice", f"change password alice {code} fresh").refused
    assert club.mail("alice", f"change password alice {code} again").refused
    assert club.mail("alice", "set $ME").refused
    assert not club.mail("alice", "set alice fresh").refused


def test_a_reset_code_expires(club):
    code = re.search(r"alice (\w+) NEW", club.mail("alice", "reset alice").only.text)[1]
    club.wait(2.1)
    assert club.mail("alice", f"change password alice {code} fresh").refused


def test_guessing_is_throttled_but_the_owner_plays_on(club):
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    for guess in range(10):
        club.mail("mallory", f"set alice guess{guess}")
    assert "too many" in club.mail("mallory", f"set alice {password_of('alice')}").only.text
    assert not club.mail("alice", "set $ME").refused
    for guess in range(10):
        club.mail("alice", f"set alice guess{guess}")
    assert "too many" in club.mail("alice", "set $ME").only.text
    assert not club.reply(board, "e5x/").refused
    club.wait(0.05)
    assert not club.mail("alice", "set $ME").refused


def test_signoff_resigns_erases_the_address_and_keeps_the_record(make_club):
    club = make_club("")
    club.mail("alice", "octex challenge alice bob")
    club.mail("alice", "octex move 101 $ME e5x/")
    club.mail("bob", "octex move 101 $ME a1x/")
    post = club.mail("alice", "delete $ME")
    assert post.to("alice").subject == "PBM Goodbye"
    assert "bob won" in post.to("bob").text
    assert "alice@example.org" not in "\n".join(club.db.connection.iterdump())
    assert "1. e5x/" in club.mail("bob", "octex show 101").only.text
    assert club.mail("other", "signup alice pw").refused
    assert club.mail("bob", "octex challenge bob alice").refused


def test_preferences_change_the_mail(club):
    club.mail("alice", "set $ME HTML off")
    assert re.search("pictures +off", club.mail("alice", "set $ME pictures=no").only.text)
    club.deliver(club.write("alice", "octex challenge alice bob"))
    assert [b"text/html" in letter.raw for letter in club.everything[-2:]] == [False, True]
    assert 'mean "pictures"' in club.mail("alice", "set $ME picturs on").only.text
    assert not club.mail("alice", "set $ME =").refused
    club.mail("alice", "set $ME challenges off")
    assert "not taking" in club.mail("bob", "octex challenge bob alice").only.text


def test_a_block_stops_every_kind_of_approach(club):
    club.mail("alice", "octex challenge bob alice")
    club.mail("alice", "octago open $ME")
    club.mail("alice", "set $ME block bob")
    assert club.mail("bob", "octex challenge bob alice").refused
    assert club.mail("bob", "octago join 101 $ME").refused
    assert not club.mail("bob", "message $ME alice", "boo").all_to("alice")
    assert not club.mail("bob", "broadcast $ME", "boo").all_to("alice")
    assert "boo" not in club.mail("bob", "octex move 101 $ME e5x/", "boo").to("alice").text
    assert not club.mail("bob", "octex chat 101 $ME", "boo").all_to("alice")
    club.mail("alice", "set $ME unblock bob")
    assert "boo" in club.mail("bob", "message $ME alice", "boo").to("alice").text


def test_broadcasts_are_rationed_and_can_be_turned_off(make_club):
    club = make_club("")
    club.mail("carol", "set $ME broadcasts off")
    post = club.mail("alice", "broadcast $ME", "Anyone for Octi?")
    assert "Anyone for Octi?" in post.to("bob").text and not post.all_to("carol")
    assert club.mail("alice", "broadcast $ME", "Anyone?").refused


def test_an_overtaken_setting_does_not_undo_the_newer_one(club):
    late = club.write("alice", "vacation $ME 5")
    club.mail("alice", "vacation $ME off")
    assert "held up" in club.deliver(late).only.text
    assert not club.db.value("SELECT vacation_until FROM users WHERE name = 'alice'")


def test_the_old_address_serves_until_the_new_one_answers(club):
    request = club.mail("alice", "change address $ME new@example.org").to("new")
    board = club.mail("bob", "octex challenge bob alice").to("alice")
    club.reply(board, "chat\nhello")
    assert club.mail("bob", "message $ME alice", "hi").all_to("alice")
    club.reply(request, "yes")
    post = club.mail("bob", "message $ME alice", "hi")
    assert post.all_to("new") and not post.all_to("alice")
