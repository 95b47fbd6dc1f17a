from random import Random

import pytest

from pbm.boards.octi import Octi, Octi3Base
from pbm.boards.octi._board import FAST, FULL, board_for
from pbm.boards.octi._moves import jumps
from pbm.boards.octi._reach import landings
from tests.boards.test_octi import KINDS, arranged, crowded, play, random_games


def wins(game, move):
    return not play(game.copy(), move).to_move()


def test_a_win_is_found_among_millions_of_moves():
    game = crowded()
    assert wins(game, next(game.promising_moves("O")))


def test_a_crowded_board_with_no_win_gives_a_short_list():
    o, x = "55abcdefgh 34a 44b 54a 64h 43c 63g", "36abcde 46d 56e 66f 45de 65de 47c"
    game = arranged(Octi3Base, o, x)
    moves = list(game.promising_moves("O"))
    assert len(moves) < 500
    assert [game.check("O", move) for move in moves] == moves
    assert moves[0].count("x") >= 4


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


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
def test_advice_is_legal_and_misses_no_win(kind):
    for seed in range(2):
        for game, side in random_games(kind, seed, turns=90):
            moves = list(game.promising_moves(side))
            assert moves
            assert [game.check(side, move) for move in moves] == moves
            assert -1 < game.evaluate("O") == -game.evaluate("X") < 1
            travels = [move for move in game.legal_moves(side) if "+" not in move]
            assert any(wins(game, m) for m in moves) == any(wins(game, m) for m in travels + moves)


@pytest.mark.parametrize("kind", [Octi, Octi3Base])
def test_a_pod_counts(kind):
    level = arranged(kind, "54a 73", "36e 77").evaluate("O")
    assert arranged(kind, "54a", "36e 77").evaluate("O") < level
