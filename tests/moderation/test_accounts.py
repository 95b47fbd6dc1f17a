import pytest

from tests.support.games import begin, legal, play
from tests.support.moderator import RULING


def test_add_prompts_for_a_password_and_keeps_it_nowhere(club, mod):
    mod("user add Dave <Dave@Example.org>", stdin="sesame9\nsesame9\n")
    club.mail("dave", "set dave sesame9").assert_accepted()
    assert mod.json("user show dave")["addresses"] == [
        {"address": "dave@example.org", "state": "confirmed", "paused": False}
    ]
    assert b"sesame9" not in club.on_disk()
    assert mod.actions() == ["user add"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add ALICE a@example.org --password pw", "taken"),
        ("add dave nowhere --password pw", "name@example.org"),
        ("add dave d@example.org --password dave", "differs"),
        ("show alise", 'Did you mean "alice"'),
        ("show \udcff\x1b[2J", '"[2J" is not'),
        ("erase house --yes", "server's own"),
        ("erase alice", "--yes"),
        ("unban alice", "not banned"),
        ("vacation alice soon", "number of days"),
        ("vacation alice off", "not on vacation"),
        ("password alice --mail --password pw", "only one"),
    ],
)
def test_bad_input_is_refused_with_its_cause(mod, line, cause):
    mod.assert_refused(f"user {line}", reason=cause)


def test_list_searches_userids_and_addresses(club, mod):
    mod("user add dave b0b@elsewhere.example --password pw")
    mod("user ban carol --yes", *RULING)
    for words, found in [("BO", "bob"), ("elsewhere", "dave"), ("--status banned", "carol")]:
        assert [row["user"] for row in mod.json(f"user list {words}")] == [found]


def test_a_new_password_works_at_once_even_after_many_guesses(club, mod):
    for _ in range(11):
        club.mail("alice", "set alice wrong")
    mod("user password alice --password fresh-one")
    assert "fresh-one" not in club.collect().to("alice").text + mod("audit")
    club.mail("alice", "set alice fresh-one").assert_accepted()
    club.mail("alice", "set $ME").assert_refused("not the password of alice")


def test_a_mailed_code_is_hidden_from_the_moderator(club, mod):
    mod("user password alice --mail")
    shown = mod("mail show", mod.json("mail outbox")[0]["id"])
    code = club.collect().only.text.split("change password alice ")[1].split()[0]
    assert code not in shown
    club.mail("alice", f"change password alice {code} mine").assert_accepted()


def test_a_new_address_gets_the_waiting_boards_and_the_old_one_nothing(club, mod):
    begin(club)
    mod("game resend octex 101 alice")
    mod("user address alice new@example.org --yes")
    post = club.collect()
    assert {letter.to for letter in post} == {"new@example.org"}
    club.reply(post[-1], legal(club, "alice")).assert_accepted()


def test_a_ban_resigns_games_and_can_be_lifted(club, mod):
    begin(club)
    mod("tournament create spring octex alice carol")
    club.collect()
    mod("user ban alice --yes", *RULING)
    post = club.collect()
    assert "a fair cause" in post.to("alice").text
    assert "bob won" in post.to("bob").text
    club.mail("alice", "set $ME").assert_refused("account alice is closed")
    assert mod.json("tournament show spring")["players"] == 1
    mod("user unban alice")
    mod.rule("undo octex 101 0")
    play(club, "alice")


def test_a_granted_vacation_stops_the_clock_and_costs_nothing(club, mod):
    begin(club, options="-forfeittime=1")
    mod("user vacation alice 60")
    club.wait(3)
    assert club.match().state == "playing"
    assert mod.json("user show alice")["vacation_days_left"] == 30
    mod("user vacation alice OFF")
    club.wait(2)
    assert club.match().state == "over"
