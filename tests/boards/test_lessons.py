"""The format of lessons, the judge of an answer, and the conformance checks."""

from dataclasses import replace

import pytest

from pbm.boards import IllegalMove
from pbm.boards._registry import games
from pbm.boards.conformance import check_lesson, check_lessons
from pbm.boards.lessons import Answer, Lesson, Task, loses, position_after, wins
from pbm.boards.octago import Octago
from pbm.boards.octex import Octex
from pbm.boards.octi import OctiLite
from pbm.boards.octrix import Octrix
from tests.support.cases import for_each

WON = Octex.illustrations[1].moves
LAST = Task("Lose.", (Answer(loses, "Lost."),), "No.")
FIRST = Task(
    "Go.",
    (Answer((WON[-3],), "Yes.", WON[-2:-1], LAST),),
    "Elsewhere.",
    (Answer(("a1o/",), "A corner.", ("a9x/",)),),
)
TWO_MOVES = Lesson("two-moves", "Two moves", "An idea.", FIRST, Octex, WON[:-3])


def with_task(**changes):
    return replace(TWO_MOVES, task=replace(FIRST, **changes))


@for_each("name", sorted(games()))
def test_the_lessons_of_each_game_conform(name):
    check_lessons(games()[name])


def test_a_right_answer_leads_to_the_next_task():
    verdict = TWO_MOVES.attempt().judge("E3-3")
    assert (verdict.move, verdict.is_right, verdict.answer.reason) == ("e3x/", True, "Yes.")
    assert "X plays d4o/." in verdict.news
    again = TWO_MOVES.attempt(verdict.following.played)
    last = again.judge(WON[-1])
    assert last.is_right and last.following is None and last.game.ranks()["X"] == 1
    check_lesson(TWO_MOVES)


def test_a_wrong_answer_has_its_reason_and_changes_nothing():
    attempt = TWO_MOVES.attempt()
    corner, other = attempt.judge("a1o/"), attempt.judge("a1x/")
    assert (corner.is_right, corner.answer.reason) == (False, "A corner.")
    assert corner.news == ("X plays a9x/.",)
    assert (other.is_right, other.answer.reason, other.following) == (False, "Elsewhere.", None)
    with pytest.raises(IllegalMove, match="filled"):
        attempt.judge("e7x/")
    with pytest.raises(ValueError, match="no task"):
        TWO_MOVES.attempt(["a1o/"])


def test_cards_draws_and_long_moves():
    trick = Task("Lay.", (Answer(("7D",), "Yes."),), "No.", face_down=("2S", "5H", "2C"))
    cards = Lesson("a", "A", "A.", trick, Octrix, Octrix.illustrations[0].moves, 4, side="P3")
    assert cards.attempt().view.laid == {"P1", "P2", "P4"}
    again = Task("Again.", (Answer(("1s",), "Yes."),), "No.")
    drawn = Task("Lay.", (Answer(("1e",), "Yes.", ("draw R", "2e", "draw B"), again),), "No.")
    bag = Lesson("a", "A", "A.", drawn, Octago, ("draw R",))
    *before, jump = OctiLite.illustrations[1].moves
    long = Lesson(
        "a", "A", "A.", Task("Jump.", (Answer((jump,), "Yes."),), "No."), OctiLite, before
    )
    for lesson, move in (cards, "7D"), (bag, "1e"), (long, jump):
        check_lesson(lesson)
        assert lesson.attempt().solution().move == move


@pytest.mark.parametrize(
    ("lesson", "fault"),
    [
        (replace(TWO_MOVES, key="Two moves"), "key"),
        (replace(TWO_MOVES, moves=WON), "side to move"),
        (with_task(right=()), "must have a right answer"),
        (with_task(right=(Answer(wins, "Won."),)), "must get the answer 'Won.'"),
        (with_task(right=(Answer(("e3-3",), "Yes."),)), "canonical"),
        (with_task(right=(Answer(("e3x/",), "Yes.", ("e3x/",)),)), "filled"),
        (with_task(right=(Answer(("e3x/",), "Yes.", (), LAST),)), "must be to move"),
        (with_task(wrong=(Answer(("e3x/",), "Both."),)), "must get the answer 'Both.'"),
        (with_task(otherwise=""), "must each be a line"),
    ],
)
def test_a_faulty_lesson_is_named(lesson, fault):
    with pytest.raises((AssertionError, ValueError, IllegalMove), match=fault):
        check_lesson(lesson)


def test_a_variant_inherits_no_lessons():
    class Taught(Octex):
        @classmethod
        def lessons(cls):
            return (TWO_MOVES,)

    class Variant(Taught):
        name = "variant"

    assert Taught.lessons() and not Variant.lessons()


@pytest.mark.parametrize(
    ("key", "moves", "loser"),
    [
        ("stop-a-threat", ("a1o/", "d2x/"), "O"),
        ("mend-the-path", ("d2x/",), "X"),
        ("both-colours", ("d4x/",), "O"),
    ],
)
def test_a_lost_octex_game_names_its_lesson(key, moves, loser):
    (lesson,) = [each for each in Octex.lessons() if each.key == key]
    game = lesson.attempt().game
    assert game.lesson_for(loser) == ""
    assert position_after(game, moves).lesson_for(loser) == key
