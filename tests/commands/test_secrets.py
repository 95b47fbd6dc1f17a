"""Passwords and face-down cards reach nobody, and no file."""

import logging
from itertools import permutations

import pytest

from pbm.boards.octrix import Octrix
from pbm.commands._mail.table import VERBS
from tests.club import password_of

PASSWORD = password_of("alice")


def test_a_password_in_any_place_of_any_command_is_kept_nowhere(club, caplog):
    caplog.set_level(logging.DEBUG)
    club.mail("alice", "octex challenge bob alice -publiccomments")
    subjects = [" ".join(w) for w in permutations(["move", "101", "alice", PASSWORD])]
    subjects = [f"octex {subject} e5x/" for subject in subjects]
    for verb in VERBS.values():
        for example in verb.examples if verb.name != "signoff" else ():
            words = example.replace("s3cret", PASSWORD).split()
            for index in range(len(words) + 1):
                for typed in (PASSWORD, f"-{PASSWORD}", f"-size={PASSWORD}"):
                    subjects.append(" ".join([*words[:index], typed, *words[index:]]))
                    subjects.append(" ".join([*words[:index], typed, *words[index + 1 :]]))
    club.db.run("PRAGMA synchronous = OFF")
    club.server.passwords.is_right = lambda typed, _: typed == PASSWORD  # spare 500 hashes
    for subject in subjects:
        club.mail("alice", subject)
        club.db.run("DELETE FROM counters")
    secret = PASSWORD.lower()
    assert len(club.everything) > 1000
    assert not [letter.text for letter in club.everything if secret.encode() in letter.raw.lower()]
    assert secret.encode() not in club.on_disk().lower()
    assert secret not in caplog.text.lower()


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
    ],
)
def test_a_comment_loses_passwords_and_commands(club, line):
    club.mail("alice", "octex challenge alice bob -publiccomments")
    text = club.mail("alice", "octex move 101 $ME e5x/", f"before\n{line}\nafter").to("bob").text
    assert "before" in text and "after" in text
    assert "other-secret" not in text.lower() and "ecila" not in text.lower()
    assert b"other-secret" not in club.on_disk().lower()


@pytest.mark.parametrize(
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
        "Grüße aus Köln 👋",
    ],
)
def test_ordinary_words_are_passed_on(club, line):
    club.mail("alice", "octex challenge alice bob")
    assert f"  {line}\n" in club.mail("alice", "octex move 101 $ME e5x/", line).to("bob").text


def cards(club, side):
    return list(club.match("octrix").position.game.legal_moves(side))


def seen_by_others(make_club, choice):
    club = make_club()
    club.mail("alice", "octrix challenge alice bob -publiccomments")
    club.mail("carol", "octrix subscribe all $ME")
    card = cards(club, "P1")[choice]
    club.mail("stranger", f"octrix move 101 alice {PASSWORD} {card}", f"I chose {card}")
    club.restart()
    for subject in ("show 101", "show 101#0", "showas $ME", "export 101", "moves 101", "games"):
        club.mail("bob", f"octrix {subject}")
    club.mail("bob", f"octrix preview 101 {cards(club, 'P1')[3]} {cards(club, 'P2')[0]}")
    club.mail("bob", f"octrix submit 101 $ME {cards(club, 'P2')[0]}")
    club.mail("bob", "octrix move 101 $ME nonsense")
    club.mail("stranger", f"octrix showas alice {PASSWORD}")
    club.mail("alice", "octrix chat 101 $ME", "take your time")
    others = [letter for letter in club.everything if letter.to != "alice@example.org"]
    log = club.db.all("SELECT what, outcome FROM mail_log")
    return [(x.to, x.subject, x.text) for x in others], [tuple(row) for row in log]


def test_nothing_that_others_can_get_depends_on_the_face_down_card(make_club):
    assert seen_by_others(make_club, 0) == seen_by_others(make_club, 7)


def test_a_card_can_be_changed_until_the_last_is_in_and_its_comment_waits(club):
    club.mail("alice", "octrix challenge alice bob")
    first, second, third, *_ = cards(club, "P1")
    taken = club.mail("alice", f"octrix move 101 $ME {first}", "early words").only
    assert (taken.to, taken.subject) == ("alice@example.org", "Octrix Board 101 confirmation")
    assert "in already" in club.mail("alice", f"octrix move 101 $ME {second}").only.text
    assert not club.mail("alice", f"octrix move 101 $ME {second}#1").refused
    club.reply(taken, f"{third}\nlast words")
    club.restart()
    assert f"face-down move is {third}" in club.mail("alice", "octrix showas $ME").only.text
    assert "face-down move is" not in club.mail("alice", "octrix show 101").only.text
    reveal = club.mail("bob", f"octrix move 101 $ME {cards(club, 'P2')[0]}").to("bob")
    assert reveal.subject == "Octrix Board 101 alice bob #2 **"
    assert f"1. {third}" in reveal.text and "last words" in reveal.text
    assert "early words" not in reveal.text
    assert club.reply(taken, first).refused


def test_a_delayed_card_does_not_replace_a_later_choice(club):
    club.mail("alice", "octrix challenge alice bob")
    first, second, *_ = cards(club, "P1")
    late = club.write("alice", f"octrix move 101 $ME {first}#1")
    club.mail("alice", f"octrix move 101 $ME {second}#1")
    assert club.deliver(late).refused
    assert club.match("octrix").seats[0].face_down == second


def test_private_comments_reach_players_only(club):
    club.mail("carol", "octex subscribe all $ME")
    for options, board in (("", 101), ("-publiccomments", 102)):
        club.mail("alice", f"octex challenge alice bob {options}")
        post = club.mail("alice", f"octex move {board} $ME e5x/", "between us")
        assert "between us" in post.to("bob").text
        assert ("between us" in post.to("carol").text) == bool(options)
        assert (club.match(board=board).events()[0].comment == "between us") == bool(options)


def test_an_exclamation_is_no_card_and_words_outlive_a_change_of_card(club, monkeypatch):
    deal = "deal AH,2C,3C,4C,5C,6C,7C,8C/AD,2D,3D,4D,5D,6D,7D,8D"
    monkeypatch.setattr(Octrix, "roll", lambda game, rng: deal)
    board = club.mail("alice", "octrix challenge alice bob").to("alice")
    assert club.reply(board, "Ha!").refused and club.reply(board, "Ah...").refused
    club.reply(club.reply(board, "Ah.\nwatch this").only, "2c")
    assert "watch this" in club.mail("bob", "octrix move 101 $ME 2d").to("bob").text
