"""In a paused game the position stands still, but the players may still end it."""

import pytest


def test_no_swap(club, mod):
    club.mail("alice", "octex challenge alice bob -swap")
    club.mail("alice", "octex move 101 $ME e5x/")
    mod.rule("pause octex 101")
    club.mail("bob", "octex move 101 $ME swap").assert_refused("paused")
    mod.rule("resume octex 101")
    assert "bob (O)  alice (X)" in club.mail("bob", "octex move 101 $ME swap").to("alice").text


def test_no_asking_for_a_take_back(club, mod, begun):
    mod.rule("pause octex 101")
    club.mail("bob", "octex move 101 $ME undo").assert_refused("paused")
    mod.rule("resume octex 101")
    club.mail("bob", "octex move 101 $ME undo").assert_accepted()


def test_no_accepting_a_take_back(club, mod, begun):
    club.mail("bob", "octex move 101 $ME undo").assert_accepted()
    mod.rule("pause octex 101")
    club.mail("alice", "octex move 101 $ME accept").assert_refused("paused")
    assert "undo" not in mod("export octex 101")


@pytest.mark.parametrize("command", ["resign 101 $ME", "move 101 $ME resign"])
def test_a_player_may_resign(club, mod, begun, command):
    mod.rule("pause octex 101")
    assert "The game is over: alice won." in club.mail("bob", f"octex {command}").to("alice").text


def test_the_players_may_agree_a_draw(club, mod, begun):
    mod.rule("pause octex 101")
    club.mail("bob", "octex move 101 $ME propose").assert_accepted()
    club.mail("alice", "octex move 101 $ME accept").assert_accepted()
    assert '[Result "draw"]' in mod("export octex 101")
