"""What a board tells a beginner: the house's threat, the rules, and what to play next."""

import pytest

from pbm._matches.actors import House
from pbm._matches.perform import perform
from pbm._matches.turns import Move
from pbm._records.position import position_after
from pbm._records.setup import game_named
from pbm._runtime.time_slicing import computed
from pbm._views.threats import threat
from tests.reviews.samples import house_plays, lose_at_octex, seed
from tests.support.cases import for_each
from tests.support.pages import button, tap
from tests.support.readers import prose


@pytest.mark.parametrize(
    ("name", "moves", "wins"),
    [
        ("chess", "e4 e5 Bc4 Nc6 Qh5", "Qxf7#"),
        ("chess", "e4 e5 Bc4 Nc6 Nf3", ""),
        ("chess", "f3 e5", ""),  # only the reckless g4 would lose
        ("connect4", "a b a b a", "a"),
        ("connect4", "a b a b c", ""),
    ],
)
def test_a_threat_is_a_win_that_most_moves_allow(name, moves, wins):
    game = game_named(name)()
    for move in moves.split():
        game.play({game.to_move()[0]: move})
    assert computed("threat", threat(game, game.to_move()[0])) == wins


def test_a_pod_that_can_reach_a_base_is_a_threat():
    setup, events = seed("octilite", 42)
    game = position_after(setup, events[:-2]).game
    found = computed("threat", threat(game, "O"))
    assert found[-2:] in ("22", "32", "42", "52") or found[-3:-1] in ("22", "32", "42", "52")


@for_each(("level", "is_told"), [(1, True), (2, True), (3, False)])
def test_the_house_warns_at_its_lowest_levels(club, level, is_told):
    club.mail("alice", f"connect4 challenge alice house -house={level}")
    told = []
    for column in "aag":
        club.mail("alice", f"connect4 move 101 $ME {column}").assert_accepted()
        with club.db.transaction():
            perform(club.match("connect4"), House(1), Move("d"))
        told.append("The house threatens to win with d." in prose(club.collect().to("alice")))
    assert told == [False, False, is_told]


def test_the_rules_and_another_game_are_a_tap_away(club):
    club.mail("alice", "octex challenge alice house")
    club.mail("alice", "octex move 101 $ME a1o/")
    letter = house_plays(club, "e3x/").to("alice")
    assert "How to win" in tap(club, "alice", button(letter, "How to play")).to("alice").text
    letter = lose_at_octex(club, 102).to("bob")
    assert "octrix" in tap(club, "bob", button(letter, "Another game")).to("bob").text
