"""The house at Go, with GNU Go and without."""

from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm._reviews.choices import LEAST_LOSS
from pbm.boards.go import _gnugo
from pbm.boards.programs import Program
from tests.support.engines import require
from tests.support.go import MARKING, WALLS, after


@pytest.fixture(params=[pytest.param("gnugo", marks=pytest.mark.slow), "built in"], autouse=True)
def engine(request, monkeypatch):
    _gnugo.survey.cache_clear()
    _gnugo.fates.cache_clear()
    if request.param == "gnugo":
        require(_gnugo.GNU_GO)
        yield
        assert _gnugo.GNU_GO.is_available()
    else:  # it ends at once, as a broken one would
        monkeypatch.setattr(_gnugo, "GNU_GO", Program("false"))
        yield


def house(game, level, seed=0):
    return choose_at(game, game.to_move()[0], LEVELS[level], Random(seed))


@pytest.mark.parametrize("level", LEVELS)
def test_it_passes_and_marks_fairly_at_every_level(level):
    assert house(after(f"{WALLS},pass,pass"), level) == "dead b5"
    assert house(after(f"{WALLS},a1,pass,pass"), level) == "dead b5"  # its own stone
    assert house(after(WALLS.removesuffix(",b5")), level) == "pass"


@pytest.mark.parametrize("level", [1, 5])
@pytest.mark.parametrize(
    ("marking", "answer"),
    [("dead b5", "agree"), ("dead", "resume"), ("dead b5 d1", "resume"), ("dead c1", "resume")],
)
def test_it_agrees_only_to_the_right_marking_whoever_gains(level, marking, answer):
    game = after(f"{MARKING},{marking}")
    assert {house(game, level, seed) for seed in range(6)} == {answer}


@pytest.mark.parametrize("level", [1, 3])
def test_after_a_resume_it_captures_the_dead_before_it_passes(level):
    game = after(f"{MARKING},dead b5,resume", komi=-1.5)
    for turn in range(60):
        if game.to_move():
            (side,) = game.to_move()
            game.play({side: house(game, level, turn) if side == "Black" else "pass"})
    assert not game.to_move() and game.result_scores(game.ranks()) == {"Black": 24, "White": 23.5}


def test_a_review_sees_a_capture_that_was_missed():
    # Black's row on line 4 and White's below it each have one liberty.
    game = after("b4,b3,c4,c3,d4,d3,a3,b5,b2,c5,c2,d5,d2,e4")
    best, *others = rate_moves(game, "Black", 20_000, Random(1), ["g7"])
    (played,) = (each for each in others if each.move == "g7")
    assert best.move == "e3" and best.value - played.value >= LEAST_LOSS
