import pytest

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.go import Go
from tests.support.cases import for_each
from tests.support.go import MARKING, WALLS, after

KO = "c4,d4,d5,e5,d3,e3,b6,f4,e4"
NAMES = View({"Black": "alice", "White": "bob"})


def check(game, text):
    return game.check(game.to_move()[0], text)


def test_a_group_with_no_liberty_is_captured():
    game = after("a2,a1,b2,b1,c1")
    assert set(game.scene().pieces) == {"a2", "b2", "c1"}
    assert game.news(NAMES) == ["That captured 2 stones (a1, b1)."]
    assert "1 white stone (a1) in atari" in after("g7,a1,a2").news(NAMES)[0]


@for_each(
    ("moves", "text", "reason"),
    [
        ("d4", "d4", "already"),
        ("a2,g7,b1", "a1", "suicide"),
        ("a2,a1,b2,g7,c1", "b1", "suicide"),
        (KO, "d4", "ko rule"),
        (f"{KO},pass,pass,dead,resume", "d4", "ko rule"),
        # Two stones are sent and one is taken back, so three moves would repeat the board.
        ("a2,b2,b1,c2,a3,d1,g7,g6,c1,a1", "b1", "ko rule"),
        ("", "h1", "not on the board"),
        ("d4", "dead d4", "only after two passes"),
        (MARKING, "a1", "now mark the dead groups"),
        (MARKING, "pass", "now mark the dead groups"),
        (MARKING, "dead a1", "no stone on a1"),
        (f"{MARKING},dead", "dead b5", '"agree"'),
    ],
)
def test_a_refusal_names_the_rule(moves, text, reason):
    game = after(moves)
    with pytest.raises(IllegalMove, match=reason) as refusal:
        check(game, text)
    assert not isinstance(refusal.value, UnreadableMove)


def test_a_ko_can_be_taken_back_after_a_move_elsewhere():
    assert "d4 cannot be played at once" in after(KO).news(NAMES)[1]
    assert "e4" not in after(f"{KO},a1,a7,d4").scene().pieces


@pytest.mark.parametrize("word", ["dead", "agree", "resume", "dead right"])
def test_its_words_are_only_talk_during_play(word):
    with pytest.raises(UnreadableMove):
        check(after("d4"), word)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("Dead: B5, C3 and c4", "dead b5 c1"),
        ("dead c 3,b5", "dead b5 c1"),
        ("dead b5 b5", "dead b5"),
        ("b5 is dead", "dead b5"),
        ("dead stones: b5", "dead b5"),
        ("dead none", "dead"),
    ],
)
def test_a_marking_names_each_group_once(text, move):
    assert check(after(MARKING), text) == move


def test_whoever_is_asked_to_agree_sees_the_marks_and_the_score():
    game = after(f"{MARKING},dead b5")
    assert game.news(NAMES)[:2] == [
        "alice marked 1 white stone (b5) as dead.",
        "With that marking, bob would win by 8.5: alice has 24 points and bob has 32.5, with the "
        "komi of 7.5.",
    ]
    assert " 5  b  o  X  X  O  w  w  5" in game.diagram(NAMES)


@pytest.mark.parametrize(
    ("ending", "komi", "scores", "ranks"),
    [
        ("dead b5,agree", -1.0, (24, 24), (1, 1)),
        ("dead b5,agree", -1.5, (24, 23.5), (1, 2)),
        ("dead,agree", 0.0, (8, 26), (2, 1)),
        ("dead b5,resume,pass,pass", 0.0, (8, 26), (2, 1)),
        ("dead b5,resume,a5,pass,b4,pass,b6,pass,pass", 0.0, (24, 25), (2, 1)),
    ],
)
def test_the_score_is_by_area(ending, komi, scores, ranks):
    game = after(f"{MARKING},{ending}", komi=komi)
    assert not game.to_move() and tuple(game.ranks().values()) == ranks
    assert tuple(game.result_scores(game.ranks()).values()) == scores


def test_a_game_that_was_given_up_has_no_score():
    assert after(WALLS).result_scores({"Black": 2, "White": 1}) == {}


def test_a_tap_on_any_stone_marks_its_group_and_another_unmarks_it():
    game = after(MARKING)

    def tapped(begun, stone):
        choices, area = game.tap_choices("Black", begun), game.grid.area(stone)
        (text,) = (each.text for each in choices if area in (each.area, *each.more_areas))
        return text

    assert tapped("", "d7") == "dead c1"
    assert tapped("dead c1", "b5") == "dead b5 c1"
    assert tapped("dead b5 c1", "c3") == "dead b5"


@pytest.mark.parametrize(
    ("size", "stones", "points"),
    [
        (19, 2, "d4 q16"),
        (19, 3, "d4 q16 d16"),
        (19, 6, "d4 q16 d16 q4 d10 q10"),
        (19, 9, "d4 q16 d16 q4 d10 q10 k4 k16 k10"),
        (13, 5, "d4 k10 d10 k4 g7"),
        (9, 4, "c3 g7 c7 g3"),
    ],
)
def test_a_handicap_uses_the_fixed_points(size, stones, points):
    game = Go(2, {"size": size, "handicap": stones})
    assert set(game.scene().pieces) == set(points.split())
    assert (game.to_move(), game.chosen["komi"], game.can_be_rated()) == (("White",), 0.5, False)
    assert Go(2, {"size": size, "handicap": stones, "komi": 7.5}).chosen["komi"] == 7.5


@pytest.mark.parametrize(("size", "stones"), [(19, 1), (5, 2), (7, 5), (10, 5)])
def test_a_handicap_that_does_not_fit_is_refused(size, stones):
    with pytest.raises(ValueError, match="handicap"):
        Go(2, {"size": size, "handicap": stones})
