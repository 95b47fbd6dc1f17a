from random import Random

import pytest

from pbm.boards.octi import Octi, Octi3Base, OctiLite
from pbm.boards.octi._board import FAST, FULL, board_for
from pbm.boards.octi._house import MOST_MOVES
from pbm.boards.octi._moves import jumps
from pbm.boards.octi._reach import landings
from tests.boards.test_octi import KINDS, arranged, crowded, play, random_games


def wins(game, move):
    return not play(game.copy(), move).to_move()


def test_a_win_is_found_among_millions_of_moves():
    game = crowded()
    assert wins(game, next(game.promising_moves("O")))


def test_a_crowded_board_with_no_win_gives_a_few_moves():
    o, x = "55abcdefgh 34a 44b 54a 64h 43c 63g", "36abcde 46d 56e 66f 45de 65de 47c"
    game = arranged(Octi3Base, o, x)
    moves = list(game.promising_moves("O"))
    assert len(moves) == MOST_MOVES
    assert [game.check("O", move) for move in moves] == moves
    assert moves[0].count("x") >= 4


@pytest.mark.parametrize(
    "game",
    [
        arranged(Octi3Base, "77 46b 46h", "11"),
        arranged(Octi3Base, "55a 55bh 55bh", "46 56 66"),
        arranged(Octi3Base, "77 57g 57g", "47"),
        arranged(OctiLite, "11ac", "12 23"),
        arranged(OctiLite, "11c", "22e", x_stock={"prongs": 0}),
    ],
    ids=["two bases", "three bases", "one stays behind", "last pods captured", "last pod blocked"],
)
def test_a_winning_move_comes_first(game):
    assert wins(game, next(game.promising_moves("O")))


def test_leaving_one_base_for_another_is_no_win():
    assert arranged(Octi3Base, "77 57g", "47").evaluate("O") < 0.9


@pytest.mark.parametrize("wrap", [False, True])
def test_reachability_agrees_with_trying_every_chain(wrap):
    rng, board = Random(4), board_for(FAST, wrap, False)
    middle = [10 * column + row for column in range(2, 8) for row in range(2, 8)]
    for _ in range(1500):
        start, *standing = rng.sample(middle, rng.randint(6, 14))
        pod = rng.choice([FULL, rng.getrandbits(8) | rng.getrandbits(8)])
        chains = set(jumps(board, start, pod, set(standing)))
        found = landings(board, start, pod, set(standing))
        assert set(found) == {hops[-1][1] for hops in chains} - {start}
        assert set(found.values()) <= chains


@pytest.mark.parametrize("kind", KINDS)
def test_advice_is_legal_and_misses_no_win(kind):
    for seed in range(2):
        for game, side in random_games(kind, seed, turns=90):
            moves = list(game.promising_moves(side))
            assert 1 <= len(moves) <= MOST_MOVES
            assert [game.check(side, move) for move in moves] == moves
            assert -1 < game.evaluate("O") == -game.evaluate("X") < 1
            travels = [move for move in game.legal_moves(side) if "+" not in move]
            assert wins(game, moves[0]) or not any(wins(game, move) for move in travels)


@pytest.mark.parametrize("kind", [Octi, Octi3Base])
def test_pods_and_progress_count(kind):
    level = arranged(kind, "54a 73", "36e 77").evaluate("O")
    assert arranged(kind, "55a 73", "36e 77").evaluate("O") > level
    assert arranged(kind, "54a", "36e 77").evaluate("O") < level
