"""Forced moves, held news, `waiting` and -from, in a game with secrets."""

import pytest

from tests.support.readers import prose


def hand(club, seat):
    match = club.match("hands")
    return list(match.true_position.game.hands[match.position.sides[seat]])


def lay(club, name, seat):
    return club.mail(name, f"hands move 101 $ME {hand(club, seat)[0]}").assert_accepted()


def test_a_forced_move_is_played_for_whoever_asked_and_only_they_are_told_why(club):
    club.mail("alice", "set $ME forced on")
    club.mail("alice", "hands challenge alice bob -totaltime=5 -increment=1")
    lay(club, "alice", 0)
    (last,) = hand(club, 0)
    post = lay(club, "bob", 1)
    assert f"{last} was your only move" in prose(post.to("alice"))
    assert "only move" not in post.to("bob").text
    alice, bob = club.match("hands").seats
    assert (alice.due, bob.due, alice.bank) == (0, 1, 7 * 86400)


def test_forced_moves_follow_each_other_to_the_end(club):
    for name in ("alice", "bob"):
        club.mail(name, "set $ME forced on")
    club.mail("alice", "hands challenge alice bob")
    lay(club, "alice", 0)
    assert len(lay(club, "bob", 1)) == 2
    assert club.match("hands").state == "over"


def test_a_take_back_is_not_undone(club, mod):
    club.mail("alice", "set $ME forced on")
    club.mail("alice", "hands challenge alice bob")
    lay(club, "alice", 0)
    lay(club, "bob", 1)
    mod.rule("undo hands 101")
    club.mail("bob", "hands chat 101 $ME", "Go on")
    assert club.match("hands").turn == 3


def test_a_first_move_is_never_forced_as_it_accepts_the_game(club):
    club.mail("alice", "hands challenge alice bob")
    lay(club, "alice", 0)
    lay(club, "bob", 1)
    club.mail("bob", "hands resign 101 $ME")
    club.mail("alice", "set $ME forced on")
    club.mail("bob", "hands challenge alice bob -from=101#2").assert_accepted()
    assert club.match("hands", 102).turn == 3


@pytest.mark.parametrize("mail", ["turns", "daily"])
def test_held_news_and_waiting_show_each_reader_only_their_own_hand(club, mail):
    for name in ("alice", "bob", "carol"):
        club.mail(name, f"set $ME mail {mail}")
    club.mail("alice", "hands challenge alice bob carol")
    lay(club, "alice", 0)
    lay(club, "bob", 1)
    club.wait(1)
    for seat, name in enumerate(("alice", "bob", "carol")):
        club.mail(name, f"waiting {name}")
        for card in hand(club, seat):
            readers = {each.to for each in club.everything if f" {card}" in each.text}
            assert readers == {f"{name}@example.org"}


def test_no_game_starts_from_one_whose_secrets_are_still_kept(club):
    club.mail("alice", "hands challenge alice bob")
    lay(club, "alice", 0)
    for turn in (0, 1):
        subject = f"hands challenge bob alice -from=101#{turn}"
        club.mail("alice", subject).assert_refused("has secrets")
