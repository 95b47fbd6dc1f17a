import pytest

from pbm.boards import IllegalMove, View
from pbm.boards.hex import Hex
from tests.support.lines import after


def small(moves):
    return after(Hex(2, {"size": 5}), moves)


def test_black_joins_the_rows_along_the_short_diagonal():
    game = small("e1 a1 d2 a2 c3 a3 b4 a4 a5")
    assert not game.to_move() and game.ranks() == {"Black": 1, "White": 2}
    assert game.news(View()) == ["Black has a chain from top to bottom."]


def test_white_joins_the_columns_and_black_gains_nothing_by_that():
    game = small("a1 a3 b1 b3 c1 c3 d1 d3 e1 e3")
    assert not game.to_move() and game.ranks() == {"Black": 2, "White": 1}


def test_cells_on_the_long_diagonal_do_not_touch():
    assert small("a1 b1 b2 c1 c3 d1 d4 e1 e5").to_move() == ("White",)


def test_neighbours_are_those_that_are_drawn():
    board = small("")._board
    for cell, touching in board.grid.neighbours.items():
        assert set(board.cells(board.neighbours[board.numbers[cell]])) == set(touching)


@pytest.mark.parametrize(
    ("move", "reason"),
    [("C3", "a stone on c3 already"), ("f1", "columns are a to e"), ("pass", "no passing")],
)
def test_a_refusal_names_the_rule(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        small(f"c3 {move}")


def test_a_swap_among_words_is_asked_about(club):
    club.mail("alice", "hex challenge alice bob")
    board = club.mail("alice", "hex move 101 $ME f6").to("bob")
    assert "a 5 minute job" in club.reply(board, "a 5 minute job").to("alice").text
    question = club.reply(board, "I swap").only
    assert "Did you mean swap?" in question.text and not club.match("hex").position.swapped
    club.reply(question, "yes").assert_accepted()
    assert club.match("hex").position.swapped
