"""A letter to a mailbox with several accounts acts only for the one that the mail named."""

import pytest

from tests.support.club import password_of
from tests.support.played_once import played_once
from tests.support.readers import prose

HOME = "home@example.org"


@pytest.fixture(autouse=True)
@played_once
def family(club, mod, begun):
    """Alice is to move."""
    for name in ("alice", "bob"):
        mod(f"user address {name} {HOME} --yes")
    club.collect()


def losers(club):
    return [seat.name for seat in club.match().seats if seat.place == 2]


def acts_for(club, letter):
    """Whose preferences a reply shows, or None."""
    subject = club.reply(letter, "set").only.subject
    return subject.partition("Preferences of ")[2] or None


@pytest.mark.parametrize(
    "subject",
    [
        "octex resign 101 bob wrong",
        "octex resign 101 bob",
        f"octex move 101 bob {password_of('bob')} c3x/",
        "octex show bob",
    ],
)
def test_a_reply_resigns_the_seat_that_was_named(club, subject):
    club.reply(club.mail(HOME, subject).only, "resign")
    assert losers(club) == ["bob"]


@pytest.mark.parametrize(
    "subject",
    [
        "octex show 101",
        "octex resign 101 bbo wrong",
        "octex resign 101 carol wrong",
        f"octex resign 101 carol {password_of('carol')}",
        "octex preview 101 c3x/",
        "octex moves 101",
        "waiting",
        "help",
        "player bob",
        "Can you tell me how this works?",
    ],
)
def test_a_mail_that_names_neither_gets_the_right_to_nothing(club, subject):
    letter = club.mail(HOME, subject).only
    for line in ("play", "octex 101 c3x/", "resign"):
        club.reply(letter, line)
    assert len(club.match().events()) == 2 and acts_for(club, letter) is None


def test_a_board_for_neither_says_how_to_get_ones_own(club):
    assert '"octex show" and your userid' in prose(club.mail(HOME, "octex show 101").only)


@pytest.mark.parametrize(
    "line", ["octex show 101", "show alice", "octex preview 101 c3x/", "help", "waiting", "z9x/"]
)
def test_the_answer_to_a_reply_is_for_the_same_account(club, line):
    board = club.mail(HOME, "octex show bob").only
    for post in (club.reply(board, line), club.mail(HOME, line, In_Reply_To=board.message_id)):
        assert acts_for(club, post.only) == "bob"


def test_a_userid_comes_before_the_letter_that_is_answered(club):
    alices = club.mail(HOME, "octex show alice").only
    club.reply(club.reply(alices, "octex resign 101 bob wrong").only, "resign")
    assert losers(club) == ["bob"]


def test_a_new_account_is_welcomed_in_its_own_name(club):
    assert acts_for(club, club.mail("carol", "signup dave correct-horse").only) == "dave"


def test_a_challenge_in_a_reply_is_the_repliers(club):
    bobs = club.mail(HOME, "octex show bob").only
    for game, names in (("octi", "alice"), ("octago", "alice bob")):
        post = club.reply(bobs, f"{game} challenge {names}\nYour go, dear").assert_accepted()
        assert any("bob writes:\n  Your go" in letter.text for letter in post)
        assert not any("alice writes" in letter.text for letter in post)


def test_a_visitor_at_somebodys_address_gets_no_right_to_their_seat(club):
    club.mail("carol", "octi challenge carol bob")
    club.reply(club.mail("carol", "octi resign 101 bob wrong").only, "resign")
    assert club.match("octi").state == "playing"


def test_a_letter_for_nobody_confirms_no_forged_account(club, mod):
    club.mail("carol", "signup mallory correct-horse")
    club.reply(club.mail("carol", "help").only, "thanks")
    assert mod.json("user show mallory")["addresses"][0]["state"] == "unconfirmed"
    club.reply(club.mail("carol", "reset mallory").assert_refused("reply to this mail"), "ok")
    assert mod.json("user show mallory")["addresses"][0]["state"] == "confirmed"
