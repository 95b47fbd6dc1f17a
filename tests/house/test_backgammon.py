"""Backgammon's house, on plays and cube actions that every book agrees on."""

from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm._records.model import Event
from pbm._records.setup import Setup
from pbm._reviews.analysis import review
from pbm.boards.backgammon import Backgammon
from pbm.boards.backgammon._equity import between_games
from tests.support.backgammon import OPENING, played, position


def house(game, level=1):
    return choose_at(game, *game.to_move(), LEVELS[level], Random(1))


@pytest.mark.parametrize(
    ("roll", "play"),
    [
        ((3, 1), "8/5 6/5"),
        ((4, 2), "8/4 6/4"),
        ((6, 1), "13/7 8/7"),
        ((6, 5), "24/13"),
        ((6, 6), "24/18(2) 13/7(2)"),
    ],
)
def test_it_knows_the_openings(roll, play):
    assert rate_moves(position(OPENING, OPENING, roll), "White", 20_000, Random(1))[0].move == play


RACE_OF_100 = {10: 2, 9: 2, 8: 1, 7: 1, 6: 4, 5: 3, 4: 2}


@pytest.mark.parametrize(
    ("own", "other", "action"),
    [
        pytest.param(OPENING, OPENING, ("roll", "take"), id="the start"),
        pytest.param({6: 1}, {1: 1}, ("double", None), id="a last roll that wins 27 in 36"),
        pytest.param({5: 1, 2: 1}, {1: 1}, ("double", "take"), id="19 in 36"),
        pytest.param({4: 1, 3: 1}, {1: 1}, ("roll", "take"), id="17 in 36"),
        pytest.param({1: 6}, {1: 6}, ("double", "drop"), id="three rolls each"),
        pytest.param({1: 8}, {1: 8}, ("double", "take"), id="four rolls each"),
        pytest.param(RACE_OF_100, RACE_OF_100 | {10: 1, 12: 1}, ("roll", "take"), id="100 to 102"),
        pytest.param(RACE_OF_100, RACE_OF_100 | {10: 0, 15: 2}, ("double", "take"), id="to 110"),
        pytest.param(RACE_OF_100, {12: 6, 6: 4, 5: 3, 4: 2}, ("double", "drop"), id="to 119"),
        pytest.param(
            {6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2},
            {25: 3, 13: 4, 8: 3, 6: 5},
            ("roll", "drop"),
            id="too good to double, with three closed out",
        ),
    ],
)
def test_even_level_1_doubles_and_takes_by_the_book(own, other, action):
    game = position(own, other, match=9)
    assert house(game) == action[0]
    assert action[1] in (None, house(played("double", game=game)))


def test_it_doubles_at_once_after_the_crawford_game():
    assert house(position(OPENING, OPENING, match=5, score=(1, 4))) == "double"


def test_its_match_chances_are_near_the_published_table():
    kazaross = {(1, 2): 0.677, (1, 4): 0.814, (2, 3): 0.599, (2, 5): 0.744, (3, 7): 0.762}
    for (needs, other_needs), chance in kazaross.items():
        assert between_games(needs, other_needs, needs == 1) == pytest.approx(chance, abs=0.015)


def test_it_agrees_to_a_single_game_only_if_it_hopes_for_no_more():
    home = {3: 2, 2: 2}
    assert house(played("concede single", game=position({6: 14}, home))) == "agree"
    assert house(played("concede single", game=position({13: 15}, home))) == "refuse"
    assert house(played("concede gammon", game=position({13: 15}, home))) == "agree"


def test_a_review_finds_a_needless_drop():
    lines = "* roll 3 1", "White 8/5 6/5", "Black double", "White drop"
    lines += "* roll 3 1", "White concede gammon", "Black agree"
    events = [Event(*line.split(" ", 1)) for line in lines]
    found = review(Setup(Backgammon, ("alice", "bob"), {}, 1), events, 0, 10_000).turning_points
    assert ("drop", "take") in [(point.played, point.better) for point in found]
