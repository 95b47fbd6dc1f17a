"""The lessons of OctagO, Octi and Octrix say what is true, and a lost game names the right one."""

from itertools import product

import pytest

from pbm.boards._tap_tree import tap_tree, whole_moves
from pbm.boards.octago import Octago
from pbm.boards.octi import Octi, Octi3Base, OctiLite
from pbm.boards.octrix import Octrix
from tests.boards.test_octi import arranged

OCTIS = OctiLite, Octi, Octi3Base


def attempt_at(kind, key):
    return next(each for each in kind.lessons() if each.key == key).attempt()


def after(game, *moves):
    game, left = game.copy(), list(moves)
    while left:
        game.play({side: game.check(side, left.pop(0)) for side in game.to_move()})
    return game


def assert_right_exactly_when(attempt, does_the_task):
    moves = whole_moves(tap_tree(attempt.game, attempt.side))
    right = [move for move in moves if attempt.judge(move).is_right]
    assert right and right == [move for move in moves if does_the_task(move)]


@pytest.mark.parametrize("kind", [Octago, *OCTIS, Octrix])
def test_each_game_is_taught_on_its_own_board(kind):
    assert 5 <= len(kind.lessons()) <= 8
    assert {lesson.game for lesson in kind.lessons()} == {kind}


def takes(tricks):
    return lambda played: {played.tricks[n - 1].taker for n in tricks} == {"P1"}


@pytest.mark.parametrize(
    ("key", "tricks", "goal"),
    [
        ("high", 1, takes([1])),
        ("suits", 1, takes([1])),
        ("low", 1, takes([2])),
        ("colours", 1, lambda played: not played.high),
        ("more-players", 1, lambda played: played.high),
        ("runs", 2, takes([6, 7, 8])),
        ("break-a-run", 2, takes([7])),
        ("the-end", 1, takes([7, 8])),
    ],
)
def test_a_card_is_right_exactly_when_it_works_against_all_others(key, tricks, goal):
    def is_sure(played, card, tricks):
        return all(
            goal(later)
            if tricks == 1
            else any(is_sure(later, following, tricks - 1) for following in later.hands[0])
            for others in product(*played.hands[1:])
            for later in [played.after((card, *others))]
        )

    attempt = attempt_at(Octrix, key)
    played = attempt.game._match.current
    cards = dict(zip(attempt.game.legal_moves("P1"), played.hands[0], strict=True))
    assert_right_exactly_when(attempt, lambda move: is_sure(played, cards[move], tricks))


@pytest.mark.parametrize("kind", OCTIS)
@pytest.mark.parametrize(("key", "square"), [("capture", 44), ("chains", 45)])
def test_each_capture_that_costs_no_pod_is_right(kind, key, square):
    def captures(move):
        position = after(attempt.game, move)._position
        return square not in position.army("X").pods and not position.army("O").captured

    attempt = attempt_at(kind, key)
    assert_right_exactly_when(attempt, captures)
    assert all(after(attempt.game, move).to_move() for move in attempt.game.legal_moves("O"))


def outcomes(game, move):
    game = after(game, move)
    return [after(game, reply)._position for reply in game.legal_moves("X")]


@pytest.mark.parametrize("kind", OCTIS)
def test_each_move_that_keeps_the_bases_is_right(kind):
    attempt = attempt_at(kind, "guarding")
    assert_right_exactly_when(
        attempt,
        lambda move: not any(p.turned().bases_taken() for p in outcomes(attempt.game, move)),
    )


@pytest.mark.parametrize("kind", [OctiLite, Octi])
def test_each_safe_step_is_right(kind):
    attempt = attempt_at(kind, "safe-steps")
    assert_right_exactly_when(
        attempt,
        lambda move: (
            move.startswith("44-")
            and not any(position.army("O").captured for position in outcomes(attempt.game, move))
        ),
    )


THREAT = "32+b 36+e 32-43 36-35 22+c 35-34 43+g 34-33"


@pytest.mark.parametrize(
    ("kind", "moves", "loser", "key"),
    [
        (OctiLite, "", "O", ""),
        (OctiLite, THREAT, "X", ""),
        (OctiLite, THREAT, "O", "guarding"),
        (OctiLite, f"{THREAT} 43-54 33-32", "O", "guarding"),
        (OctiLite, "32+a 46+e 32-33 46-45 33+b 45-44 22+a 56+f 33-55x-57x", "X", "safe-steps"),
        (OctiLite, "32+a 36+e 22+b 36-35 22-33 26+e 52+a 26+d 32-34-36", "X", "chains"),
        (Octi3Base, "53+b 57+e 53-64 57-56 64+g 56-55 33+a 55-54 33-34 54-53", "O", "guarding"),
    ],
)
def test_the_lesson_of_a_lost_octi(kind, moves, loser, key):
    assert after(kind(), *moves.split()).lesson_for(loser) == key


@pytest.mark.parametrize(
    ("kind", "o", "x", "move", "key"),
    [
        (OctiLite, "33a", "34", "33-35x", "winning"),
        (Octi3Base, "33a", "34 34 99", "33-35x", "capture"),
        (Octi3Base, "37 55a 55b", "56 66", "55a-57,55b-77", "stacks"),
    ],
)
def test_the_lesson_of_a_rarer_loss_at_octi(kind, o, x, move, key):
    assert after(arranged(kind, o, x), move).lesson_for("X") == key


@pytest.mark.parametrize(
    ("lesson", "key"),
    [("laying", ""), ("seven", "seven"), ("shut-in", "shut-in"), ("the-end", "shut-in")],
)
def test_the_lesson_of_a_lost_octago_is_the_way_its_branches_died(lesson, key):
    game = attempt_at(Octago, lesson).solution().game
    assert (game.lesson_for("B"), game.lesson_for("R")) == (key, "")


@pytest.mark.parametrize(
    ("hands", "tricks", "key"),
    [
        ("5C,5S,6C,6S,7C,7S,8C,8S/AC,AS,2C,2S,3C,3S,4C,4S", "5C AC 5S AS", ""),
        (
            "5C,5S,6C,6S,7C,7S,8C,8S/AC,AS,2C,2S,3C,3S,4C,4S",
            "5C AC 5S AS 6C 2C 6S 2S 7C 3C 7S 3S 8C 4C",
            "break-a-run",
        ),
        # Four tricks each, but three of P1's are in a row.
        (
            "AC,AS,2C,2S,7C,7S,8C,8S/3C,3S,4C,4S,5C,5S,6C,6S",
            "AC 3C AS 3S 7C 4C 7S 4S 8C 5C 2C 5S 8S 6C",
            "runs",
        ),
    ],
)
def test_the_lesson_of_a_lost_octrix(hands, tricks, key):
    game = after(Octrix(), f"deal {hands}", *tricks.split())
    assert (game.lesson_for("P2"), game.lesson_for("P1")) == (key, "")
