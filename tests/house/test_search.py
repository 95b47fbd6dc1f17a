"""The house's search, on a clock that counts steps so that no result depends on the machine."""

from itertools import count
from random import Random

import pytest

from pbm._house import search
from pbm._house.search import choose
from pbm._house.search_steps import MOST_PROMISING, after
from pbm.boards import CHANCE, View
from pbm.boards._registry import games
from pbm.boards.octi import Octi
from tests.house.positions import BUILT_IN, can_lose, puzzles, random_game, wins
from tests.support.cases import for_each
from tests.support.paths import ROOT
from tests.support.toys import Race, Tree, changed

STEP = 1e-5
WITH_AND_WITHOUT_EVALUATION = pytest.mark.parametrize(
    "hooks", [{}, {"evaluate": lambda *_: 0.0}], ids=["playouts", "alpha-beta"]
)


@pytest.fixture(autouse=True)
def counting_clock(monkeypatch):
    steps = count()
    monkeypatch.setattr(search, "monotonic", lambda: next(steps) * STEP)


def house(game, side, steps=3000, seed=0):
    return choose(game, side, steps * STEP, Random(seed))


@pytest.mark.parametrize("name", BUILT_IN)
def test_takes_a_win_in_one_with_no_time_to_think(name):
    for game, side in puzzles(name, wins):
        assert wins(game, side, house(game, side, steps=0))


@pytest.mark.parametrize("name", BUILT_IN)
def test_avoids_a_loss_in_one_with_no_time_to_think(name):
    for game, side in puzzles(name, can_lose):
        assert not can_lose(game, side, house(game, side, steps=0))


@for_each(
    ("name", "players", "options"),
    [(name, players, {}) for name, kind in games().items() for players in kind.player_counts]
    + [("octrix", 4, {"teams": True})],
)
def test_plays_a_legal_move_and_leaves_the_game_as_it_was(name, players, options):
    positions = random_game(games()[name](players, options), seed=1, longest=60)
    turns = [game for game in positions if game.to_move() not in [(), (CHANCE,)]]
    for game in turns[0], turns[len(turns) // 2], turns[-1]:
        side, before = game.to_move()[-1], game.diagram(View())
        move = house(game, side, steps=400)
        assert game.check(side, move) == move
        assert game.diagram(View()) == before


@pytest.mark.parametrize("hooks", [{"engine": Octi.engine}, {}], ids=["its engine", "none"])
def test_moves_among_thirty_million_choices(hooks):
    record = ROOT / "tests/boards/vectors/octi-crowded.pbm"
    positions = [changed(Octi, **hooks)()]
    for line in record.read_text().split("\n\n")[1].splitlines():
        side, move = line.split()
        positions.append(after(positions[-1], {side: positions[-1].check(side, move)}))
    # The last position has a win in one; the one before has the millions among its replies.
    for game in positions[-2:]:
        (side,) = game.to_move()
        move = house(game, side, steps=400)
        assert game.check(side, move) == move


def test_never_lists_endless_moves():
    endless = changed(Race, legal_moves=lambda *_: map("1".zfill, count(1)), check=lambda *a: a[2])
    assert int(house(endless(), "A", steps=2 * MOST_PROMISING)) == 1


@WITH_AND_WITHOUT_EVALUATION
@pytest.mark.parametrize("pile", [9, 10, 11])
def test_looks_several_moves_ahead(hooks, pile):
    game = changed(Race, **hooks)(2, {"pile": pile})
    assert house(game, "A", steps=8000) == str(pile % 4)


@WITH_AND_WITHOUT_EVALUATION
def test_counts_on_a_partner_and_not_on_a_rival(hooks):
    node = ("A", {"rival": ("B", {"on": ("D", {"x": "AC", "y": "BD"})}),
                  "partner": ("B", {"on": ("C", {"x": "AC", "y": "BD"})})})  # fmt: skip
    game = changed(Tree, node=node, teams=lambda _: (("A", "C"), ("B", "D")), **hooks)(4)
    assert house(game, "A") == "partner"


@WITH_AND_WITHOUT_EVALUATION
def test_plans_across_two_moves_of_its_own(hooks):
    node = ("A", {"draw": "AB", "again": ("A", {"x": "B", "y": "B", "z": "A"})})
    assert house(changed(Tree, node=node, **hooks)(), "A") == "again"


@WITH_AND_WITHOUT_EVALUATION
def test_prefers_the_better_odds(hooks):
    def gamble(winners):
        return ("*", {str(face): winner for face, winner in enumerate(winners)})

    # Two quiet moves put the gamble beyond the look for a loss in one.
    odds = {"long": "ABBBBB", "short": "AAAAAB"}
    node = ("A", {move: ("B", {"on": ("A", {"on": gamble(odds[move])})}) for move in odds})
    game = changed(Tree, node=node, **hooks)()
    assert {house(game, "A", seed=seed) for seed in range(5)} == {"short"}


def test_avoids_a_loss_in_one_that_follows_a_draw():
    def draw_then(reply):
        return ("*", {"tile": ("B", {"quiet": "A", "sharp": reply})})

    node = ("A", {"rash": draw_then("B"), "safe": draw_then("AB")})
    assert house(changed(Tree, node=node)(), "A", steps=0) == "safe"


@WITH_AND_WITHOUT_EVALUATION
def test_finds_the_dominant_simultaneous_move(hooks):
    node = ("AB", {"x weak": "AB", "y weak": "AB", "x strong": "B", "y strong": "AB"})
    assert house(changed(Tree, node=node, **hooks)(), "B") == "strong"


@pytest.mark.parametrize(("pile", "right"), [(3, "3"), (5, "1")], ids=["win", "loss"])
def test_looks_beyond_the_promising_moves_for_a_result_in_one(pile, right):
    game = changed(Race, promising_moves=lambda *_: iter("2"))(2, {"pile": pile})
    assert house(game, "A") == right


def test_follows_the_evaluation():
    kind = changed(Race, evaluate=lambda game, side: float(game.pile == 28))
    assert house(kind(2, {"pile": 30}), "A", steps=15) == "2"


@WITH_AND_WITHOUT_EVALUATION
def test_stops_searching_at_the_deadline(hooks):
    played = []

    def play(game, moves):
        played.append(moves)
        Race.play(game, moves)

    house(changed(Race, play=play, **hooks)(2, {"pile": 1000}), "A", steps=500)
    assert 250 < len(played) <= 500


def test_refuses_a_side_that_is_not_to_move():
    with pytest.raises(ValueError, match="B is not to move"):
        house(Race(), "B")
