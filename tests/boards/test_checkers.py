import pytest

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.checkers import Checkers
from pbm.boards.checkers._rules import BITS, State
from tests.support.lines import after, count_lines


def set_up(black, white, kings=()):
    """With Black to move."""
    game = Checkers()
    game.state = State(*(sum(BITS[n] for n in squares) for squares in (black, white, kings)))
    return game


def test_the_published_counts_of_lines():
    assert [count_lines(Checkers(), n) for n in range(1, 7)] == [7, 49, 302, 1469, 7361, 36768]


@pytest.mark.parametrize(
    "text", ["11 15", "11 - 15", "11 to 15", "11x15", "11\u201315", "11->15", "11-15!"]
)
def test_a_step_as_people_write_it(text):
    assert Checkers().check("Black", text) == "11-15"


@pytest.mark.parametrize("text", ["10:15", "11/15", "9.14", "11", "1115", "10-15 minutes"])
def test_a_time_or_a_date_is_no_move(text):
    with pytest.raises(UnreadableMove):
        Checkers().check("Black", text)


def test_any_capture_may_be_chosen_but_must_be_finished():
    game = set_up([15], [18, 19, 27])
    assert set(game.legal_moves("Black")) == {"15x22", "15x24x31"}
    assert game.check("Black", "15-31") == "15x24x31"
    with pytest.raises(IllegalMove, match=r"must go on while it can\. Write 15x24x31"):
        game.check("Black", "15x24")


def test_two_captures_with_the_same_ends_must_be_spelled_out():
    with pytest.raises(IllegalMove, match="Write 2x9x18 or 2x11x18"):
        set_up([2], [6, 7, 14, 15]).check("Black", "2x18")


def test_crowning_ends_the_move():
    game = set_up([22], [26, 27])
    with pytest.raises(IllegalMove, match="ends when it is crowned"):
        game.check("Black", "22x31x24")
    assert after(game, "22x31").to_move() == ("White",)
    assert game.news(View()) == ["That captured 1 piece.", "The man on 31 is now a king."]


def test_a_king_may_jump_round_to_where_it_stood():
    game = after(set_up([2], [6, 7, 14, 15], kings=[2]), "2x9x18x11x2")
    assert game.scene().pieces["2"].name == "King" and game.ranks() == {"Black": 1, "White": 2}
    assert game.news(View()) == ["That captured 4 pieces.", "White has no pieces left."]


def test_a_player_who_is_blocked_loses():
    game = after(set_up([22, 21], [29]), "21-25")
    assert not game.to_move() and game.ranks() == {"Black": 1, "White": 2}


def test_the_third_repetition_is_a_draw():
    game = after(set_up([1], [32], kings=[1, 32]), "1-5 32-28 5-1 28-32")
    assert "come up twice" in game.news(View())[0]
    assert after(game, "1-5 32-28 5-1").to_move()
    assert not after(game, "28-32").to_move() and game.ranks() == {"Black": 1, "White": 1}


@pytest.mark.parametrize(("move", "is_drawn"), [("1-5", True), ("4-8", False)])
def test_forty_moves_each_are_a_draw_unless_a_man_moves(move, is_drawn):
    game = set_up([1, 4], [32], kings=[1, 32])
    game.state = game.state._replace(earlier=tuple((n, 0) for n in range(79)))
    assert game.to_move() and "in the next turn" in game.news(View())[0]
    assert (not after(game, move).to_move()) == is_drawn


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ("22-18", "no piece on 22"),
        ("11-14", "along a diagonal.*You can play 11-15, 11-16"),
        ("7-11", "a piece on 11 already"),
        ("11x18", "there is none on 15"),
        ("11-15-19", "one step, or else jumps"),
        ("c3-d4", "numbers of the squares"),
        ("11-33", "from 1 to 32"),
        ("11-15 21-17 15-11", "Only a king"),
        ("11-15 22-18 9-13", r"must capture when you can\. You can play 15x22"),
    ],
)
def test_a_refusal_names_the_rule(moves, reason):
    with pytest.raises(IllegalMove, match=reason) as raised:
        after(Checkers(), moves)
    assert raised.type is IllegalMove


def test_a_reply_that_overlooks_a_capture_is_told_the_rule(club):
    club.mail("alice", "checkers challenge alice bob")
    club.mail("alice", "checkers move 101 $ME 11-15")
    board = club.mail("bob", "checkers move 101 $ME 22-18").to("alice")
    assert "You must capture when you can." in club.reply(board, "15-19").only.text
