"""What a comment loses, and whom it reaches."""

import pytest

from tests.support.cases import for_each
from tests.support.club import password_of

PASSWORD = password_of("alice")


@pytest.mark.parametrize(
    "line",
    [
        f"my password is {PASSWORD}!",
        f"x{PASSWORD.upper()}x",
        PASSWORD.replace("-", "\u2013"),
        "octex move 102 alice Other-Secret a1x/",
        "Subject: Octi resign 7 carol Other-Secret",
        'I typed "octex mvoe 101 alice Other-Secret a1x/" and it failed',
        "move 101 bob Other-Secret a1x/",
        "signup zed Other-Secret",
        "octex 101 alice Other-Secret e5x/",
        "move alice Other-Secret e5x/",
        "1. vacation alice Other-Secret 10",
        "I sent vacation alice Other-Secret 10 but got no answer",
        "change password alice Other-Secret Other-Secret2",
        "vacation alice Other-Secret 3",
        "octex move 101 alice\nOther-Secret a1x/",
        "I sent octex move 101\nalice Other-Secret a1x/",
        "I tried octex move 101 alcie Other-Secret a1x/ and it was refused.",
        "I tried octex move 101 Other-Secret a1x/ and it was refused.",
        "Is octex show 101 alice Other-Secret right?",
        "octex move 11 Other-Secret a1x/",
    ],
)
def test_a_comment_loses_passwords_and_commands(club, line):
    club.mail("alice", "octex challenge alice bob -publiccomments")
    text = club.mail("alice", "octex move 101 $ME e5x/", f"before\n{line}\nafter").to("bob").text
    assert "before" in text and "after" in text
    assert "other-secret" not in text.lower() and "ecila" not in text.lower()
    assert b"other-secret" not in club.on_disk().lower()


@for_each(
    "line",
    [
        "help me, this is hard",
        "Your move 3 was good",
        "move 12 was a blunder",
        "add me to your list",
        "I will message bob about it",
        "message bob about it",
        "octex is a fine game",
        "set your alarm early",
        "Nice octex move bob",
        "Thanks for the octex game bob",
        "Fancy an octrix challenge bob",
        "Change address soon, I am moving",
        "add some salt",
        "It is the same trap as in octi game 102",
        "In octex 101 bob beat me",
        "In octex game 101 bob beat me",
        "Octex move 12 was where it went wrong",
        "That was octex move 3",
        "Send octi export 102 and you will see.",
        "https://example.org/" + "long-" * 20,
        "Grüße aus Köln 👋",
    ],
)
def test_ordinary_words_are_passed_on(club, line):
    club.mail("alice", "octex challenge alice bob")
    assert f"  {line}\n" in club.mail("alice", "octex move 101 $ME e5x/", line).to("bob").text


def test_private_comments_reach_players_only(club):
    club.mail("carol", "octex subscribe all $ME")
    for options, board in (("", 101), ("-publiccomments", 102)):
        club.mail("alice", f"octex challenge alice bob {options}")
        post = club.mail("alice", f"octex move {board} $ME e5x/", "between us")
        assert "between us" in post.to("bob").text
        assert ("between us" in post.to("carol").text) == bool(options)
        assert (club.match(board=board).events()[0].comment == "between us") == bool(options)
