import pytest

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.connect4 import Connect4
from tests.support.lines import after, count_lines


@pytest.mark.slow
def test_the_published_counts_of_positions():
    games, counts = [Connect4()], []
    for _ in range(6):
        later = (after(g.copy(), m) for g in games for m in g.legal_moves(g.to_move()[0]))
        games = {game.state: game for game in later}.values()
        counts.append(len(games))
    assert counts == [7, 49, 238, 1120, 4263, 16422]


def test_a_full_column_takes_no_disc():
    game = after(Connect4(), "d d d d d d")
    assert count_lines(game, 1) == 6 and game.news(View()) == ["Column d is now full."]
    with pytest.raises(IllegalMove, match=r"Column d is full\. You can play a, b, c, e, f, g"):
        after(game, "4")


@pytest.mark.parametrize("moves", ["abababa", "aabbccd", "deefgffgcgg", "dccbabbaeaa"])
def test_four_in_any_direction_win(moves):
    game = after(Connect4(), " ".join(moves))
    assert not game.to_move() and game.ranks() == {"Red": 1, "Yellow": 2}
    assert len(game.scene().marks) == 4


def test_a_line_does_not_run_on_into_the_next_column():
    assert after(Connect4(), "b a a a a g a g a").to_move()


def test_a_full_frame_is_a_draw():
    game = after(Connect4(), " ".join("aaaaaabbbbbbcccccceddddddeeeeeffffffgggggg"))
    assert not game.to_move() and game.ranks() == {"Red": 1, "Yellow": 1}


@pytest.mark.parametrize("text", [" D ", "4", "column d", "Col. 4", "d1"])
def test_a_column_as_people_write_it(text):
    assert Connect4().check("Red", text) == "d"


def test_a_hole_that_the_disc_would_not_reach_is_refused():
    with pytest.raises(IllegalMove, match="lowest empty hole, which in column d is d1"):
        Connect4().check("Red", "d3")


@pytest.mark.parametrize("text", ["a good move", "2 more days please", "k", "cold", "cola", "ab"])
def test_talk_is_no_move(text):
    with pytest.raises(UnreadableMove):
        Connect4().check("Red", text)
