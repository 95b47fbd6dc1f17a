"""`set forced on`."""

from pbm._text import DAY
from tests.support.readers import prose


def enter(club, *forced, options=""):
    """Play the two moves that have a choice, and return the last mails."""
    for name in forced:
        club.mail(name, "set $ME forced on")
    club.mail("alice", f"corridor challenge alice bob {options}")
    club.mail("alice", "corridor move 101 $ME left")
    assert club.match("corridor").turn == 2
    return club.mail("bob", "corridor move 101 $ME right").assert_accepted()


def test_it_is_played_for_whoever_asked_and_only_they_are_told_why(club):
    post = enter(club, "alice", options="-totaltime=5 -increment=1")
    assert "ahead was your only move" in prose(post.to("alice"))
    assert "only move" not in post.to("bob").text
    alice, bob = club.match("corridor").seats
    assert (alice.due, bob.due, alice.bank) == (0, 1, 7 * DAY)


def test_they_follow_each_other_to_the_end_in_one_mail(club):
    assert len(enter(club, "alice", "bob")) == 2
    assert club.match("corridor").state == "over"


def test_a_take_back_is_not_undone(club, mod):
    enter(club, "alice")
    mod.rule("undo corridor 101")
    club.mail("bob", "corridor chat 101 $ME", "Go on")
    assert club.match("corridor").turn == 3


def test_a_first_move_is_never_forced_as_it_accepts_the_game(club):
    enter(club, "alice")
    club.mail("bob", "corridor challenge alice bob -from=101#2").assert_accepted()
    assert club.match("corridor", 102).turn == 3
