"""Backgammon's rules and notation."""

from collections import Counter
from random import Random

import pytest

from pbm.boards import CHANCE, IllegalMove, UnreadableMove, View
from pbm.boards.backgammon import Backgammon
from tests.support.backgammon import OPENING, played, position
from tests.support.cases import for_each


def refusal(game, text):
    with pytest.raises(IllegalMove) as raised:
        game.check(game.to_move()[0], text)
    return str(raised.value)


def test_the_opening_rolls_have_the_known_numbers_of_plays():
    rolls = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
    counts = [len(list(position(OPENING, OPENING, roll).legal_moves("White"))) for roll in rolls]
    assert counts == [42, 15, 75, 16, 17, 73, 14, 18, 17, 52, 8, 8, 9, 9, 4, 10, 14, 14, 14, 7, 11]


def test_the_dice_are_fair_and_a_first_roll_is_no_double():
    rng, later = Random(1), played("roll 3 1", "8/5 6/5", "roll")
    for game, kinds in (Backgammon(), 30), (later, 36):
        seen = Counter(game.roll(rng) for _ in range(400 * kinds))
        assert len(seen) == kinds and all(330 < count < 470 for count in seen.values())
    assert "cannot be a double" in refusal(Backgammon(), "roll 2 2")
    assert [played(roll).to_move() for roll in ("roll 3 1", "roll 1 3")] == [("White",), ("Black",)]


@for_each(
    ("roll", "typed", "move"),
    [
        *(
            ((3, 1), typed, "8/5 6/5")
            for typed in ("6/5 8/5", "8-5, 6-5", "31: 8/5 6/5", "1-3: 8 / 5; 6 / 5")
        ),
        ((3, 1), "8 to 5 and 6 to 5", "8/5 6/5"),
        ((6, 5), "24/18 18/13", "24/13"),
        ((6, 5), "24/18/13", "24/13"),
        ((2, 2), "13/11 6/4 13/11 6/4", "13/11(2) 6/4(2)"),
        ((2, 2), "13/11 (2) 6/4x2", "13/11(2) 6/4(2)"),
        ((4, 4), "13/9(2) 9/5(2)", "13/5(2)"),
    ],
)
def test_a_play_is_read_as_players_write_it(roll, typed, move):
    assert position(OPENING, OPENING, roll).check("White", typed) == move


@pytest.mark.parametrize("text", ["Take care", "nice roll", "double check", "8", "30/26", "accept"])
def test_talk_is_no_move(text):
    with pytest.raises(UnreadableMove):
        played("roll 3 1").check("White", text)


def test_a_checker_hits_on_its_way_only_if_that_is_said_or_forced():
    one = position({24: 1, 6: 2}, {7: 1, 1: 2}, (6, 5))
    assert one.check("White", "24/13") == "24/13"
    for typed in ("24/18/13", "24/18*/13", "24/13*", "24/18x 18/13"):
        assert one.check("White", typed) == "24/18*/13"
    assert position({24: 1}, {7: 1, 6: 2}, (6, 5)).check("White", "24/13") == "24/18*/13"
    both = position({24: 1}, {7: 1, 6: 1}, (6, 5))
    assert "24/18*/13 or 24/19*/13" in refusal(both, "24/13")


@for_each(
    ("own", "other", "roll", "typed", "rule"),
    [
        (OPENING, OPENING, (3, 1), "8/5", "both dice"),
        (OPENING, OPENING, (2, 2), "13/11(2)", "4 moves of 2"),
        (OPENING, OPENING, (3, 1), "1/4 1/2", "higher points to lower"),
        (OPENING, OPENING, (3, 1), "13/12 13/10", "12 is blocked"),
        (OPENING, OPENING, (3, 1), "9/6 6/5", "no checker on point 9"),
        (OPENING, OPENING, (3, 1), "8/4 6/5", "not a play of 3-1"),
        (OPENING, OPENING, (3, 1), "42: 8/4 6/4", "Your roll is 3-1"),
        (OPENING, OPENING, (6, 1), "6/off 6/5", "only when all"),
        ({25: 1, 8: 2}, OPENING, (3, 1), "8/5 8/7", "must enter"),
        ({6: 2, 2: 2}, {1: 1}, (5, 4), "2/off(2)", "highest point"),
        ({24: 1}, {12: 2}, (6, 5), "24/19", "only play of 6-5 is 24/18"),
        ({24: 1, 8: 1}, {7: 2, 12: 2, 23: 2, 24: 2}, (6, 1), "24/23", "as many dice"),
    ],
)
def test_a_refusal_names_the_rule(own, other, roll, typed, rule):
    assert rule in refusal(position(own, other, roll), typed)


def test_a_player_with_no_play_is_passed():
    game = position({25: 1}, {6: 2, 5: 2})
    played("roll", "roll 6 5", game=game)
    assert game.news(View()) == ["White rolled 6-5, and has no play."]
    assert game.to_move() == ("Black",)


@pytest.mark.parametrize(
    ("other", "points"),
    [({6: 14}, 2), ({6: 14, 18: 1}, 4), ({6: 14, 19: 1}, 6), ({6: 14, 25: 1}, 6)],
)
def test_a_win_counts_by_its_size_and_the_cube(other, points):
    game = played("1/off", game=position({1: 1}, other, (2, 1), cube=2, owner=0))
    assert game.state.score == (points, 0) and game.state.cube == 1


def test_only_the_owner_may_redouble_and_the_other_is_rolled_for():
    game = played("roll 3 1", "8/5 6/5", "double", "take", "roll 3 1", "8/5 6/5", match=7)
    assert list(game.legal_moves("White")) == ["roll", "double", "autoroll"]
    played("roll", "roll 4 2", "8/4 6/4", game=game)
    assert game.to_move() == (CHANCE,)
    assert "owns the cube" in refusal(played("roll 4 2", game=game), "double")


def test_the_crawford_game_comes_once_and_the_leader_never_doubles_after_it():
    opening = "roll 3 1", "8/5 6/5"
    game = played(*opening, "double", "drop", *opening, match=2)
    assert game.to_move() == (CHANCE,)
    assert "Crawford" in refusal(played("roll 2 1", game=game), "double")
    game = played("roll 3 1", "concede gammon", "agree", "roll 1 3", "concede single", "agree")
    assert (game.state.score, game.state.is_crawford) == ((1, 2), False)
    assert played(*opening, game=game).to_move() == (CHANCE,)
    assert "double" in played("roll 2 1", "24/21", game=game).legal_moves("White")


def test_a_refused_offer_leaves_the_dice_and_cannot_be_repeated():
    game = played("roll 3 1", "resign single", "refuse")
    assert "only offer more" in refusal(game, "concede single")
    assert game.check("White", "8/5 6/5")
    played("offer a backgammon", "agree", game=game)
    assert game.result_scores(game.ranks()) == {"White": 0, "Black": 3}
    assert game.result_scores({"White": 1, "Black": 2}) == {}


def test_autoroll_lasts_until_it_is_turned_off():
    game = played("roll 3 1", "8/5 6/5", "autoroll", "roll 2 1", "24/21", "double", "drop")
    assert played("roll 3 1", "8/5 6/5", game=game).to_move() == (CHANCE,)
    played("roll 4 2", "autoroll off", "8/4 6/4", "roll", "roll 4 2", "8/4 6/4", game=game)
    assert "double" in game.legal_moves("Black")


def test_each_player_has_their_own_numbers():
    game = played("roll 6 1", "13/7 8/7")
    for viewer, column in ("White", 7), ("Black", 18):
        rows = game.diagram(View(viewer=viewer)).splitlines()
        numbers = rows[1 if column > 12 else 15]
        at = numbers.index(f" {column} ") + len(str(column))
        assert [row[at - 1 : at + 2] for row in rows[3:14]].count("(O)") == 2
