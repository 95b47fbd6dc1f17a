import pytest

from pbm.boards import IllegalMove, View
from pbm.boards.reversi import Reversi
from tests.support.lines import after, count_lines


def test_the_published_counts_of_lines():
    assert [count_lines(Reversi(), n) for n in range(1, 8)] == [4, 12, 56, 244, 1396, 8200, 55092]


def test_the_shortest_game():
    game = after(Reversi(), "e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert not game.to_move() and game.result_scores(game.ranks()) == {"Black": 13, "White": 0}
    assert game.news(View())[-1] == "Neither player has a move."
    assert not game.result_scores({"Black": 2, "White": 1})


def test_a_player_with_no_move_is_skipped():
    game = after(Reversi(), "d3 c3 b3 b2 f5 a3 a1 c1")
    assert game.to_move() == ("White",)
    assert game.news(View())[-1] == "Black has no move, so White moves again."


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("d4", "a disc on d4 already"),
        ("a1", "would turn nothing.*You can play d3, c4, f5, e6"),
        ("j1", "columns are a to h"),
        ("pass", "cannot pass"),
    ],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        after(Reversi(), move)
