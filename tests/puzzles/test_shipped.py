"""Every puzzle that is shipped is proved again."""

from dataclasses import replace

import pytest

from pbm._puzzles import puzzles
from pbm.boards._registry import find_game, key_of
from pbm.boards.conformance import check_lesson
from tests.puzzles.plain_search import prove
from tests.support.paths import ROOT

LEAST = {"octex": 30, "octi": 30, "octilite": 13, "connect4": 15}


def test_no_file_is_left_unproved():
    names = {path.stem.removeprefix("pbm-") for path in (ROOT / "pbm/_puzzles/shipped").iterdir()}
    assert names == set(LEAST)


@pytest.mark.slow
@pytest.mark.parametrize("name", LEAST)
def test_a_plain_search_agrees_on_every_move(name):
    game = find_game(name)
    shipped = puzzles.shipped(key_of(game))
    assert LEAST[name] <= len(shipped) < puzzles.FIRST_FOUND
    for number, puzzle in enumerate(shipped, 1):
        assert puzzle.rules == game.rules_version
        lesson = puzzle.lesson(game, number)
        prove(lesson.task, lesson.attempt().game, puzzle.length)
    check_lesson(shipped[0].lesson(game, 1))


def test_the_plain_search_finds_a_winning_move_that_is_called_wrong():
    game = find_game("octex")
    puzzle = next(each for each in puzzles.shipped("octex") if len(each.proof["right"]) > 1)
    (move, (defence, _)), *others = puzzle.proof["right"].items()
    wrong = puzzle.proof["wrong"] | {defence: [move, *puzzle.proof["wrong"].get(defence, ())]}
    lesson = replace(puzzle, proof={"right": dict(others), "wrong": wrong}).lesson(game, 1)
    with pytest.raises(AssertionError, match=move[:3]):
        prove(lesson.task, lesson.attempt().game, puzzle.length)
