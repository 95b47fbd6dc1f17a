"""The values that hints and reviews are given."""

from importlib import import_module
from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm.boards import Game
from pbm.boards._registry import games
from tests.house.positions import BUILT_IN, can_lose, listed, puzzles, random_game, wins
from tests.plugins.test_secrets import hunted
from tests.support.paths import ROOT
from tests.support.toys import Race, Tree, changed

JUDGED = {"evaluate": lambda *_: 0.0}
EITHER_SEARCH = pytest.mark.parametrize("hooks", [{}, JUDGED], ids=["playouts", "alpha-beta"])


def rated(game, side="A", work=20_000, include=()):
    return {move: tuple(rest) for move, *rest in rate_moves(game, side, work, Random(0), include)}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_win_in_one_comes_first_and_is_proven_with_no_work(name):
    for game, side in puzzles(name, wins):
        move, value, proven = rate_moves(game, side, 0, Random(0))[0]
        assert wins(game, side, move) and (value, proven) == (1, True)


@pytest.mark.parametrize("name", ["octex", "octilite"])
def test_a_move_that_allows_a_win_in_one_is_proven_lost(name):
    for game, side in puzzles(name, can_lose):
        blunder = next(move for move in listed(game, side) if can_lose(game, side, move))
        assert rated(game, side, 0, [blunder])[blunder] == (-1, True)


@pytest.mark.parametrize(
    ("name", "players"), [*((name, 2) for name in BUILT_IN), ("octago", 3), ("octrix", 3)]
)
def test_the_same_seed_gives_the_same_values_in_order(name, players):
    game = random_game(games()[name](players), seed=2, longest=6)[-1]
    first, again = (rate_moves(game, game.to_move()[0], 1500, Random(1)) for _ in range(2))
    values = [each.value for each in first]
    assert first == again and values == sorted(values, reverse=True)
    assert -1 < values[0] < 1


@EITHER_SEARCH
def test_a_plugins_forced_results_are_proven(hooks):
    game = changed(Race, **hooks)(2, {"pile": 9})
    assert rated(game) == {"1": (1, True), "2": (-1, True), "3": (-1, True)}


def test_playouts_solve_nim(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/example-game")
    game = import_module("pbm_nim").Nim()
    values = rated(game, "O", work=100_000)
    assert values.pop("a2") == (1, True) and set(values.values()) == {(-1, True)}
    assert {choose_at(game, "O", LEVELS[5], Random(seed)) for seed in range(3)} == {"a2"}


def test_playouts_put_near_wins_first_and_near_losses_last():
    def slowly(winner):
        return ("B", {"on": ("A", {"on": winner})})

    node = ("A", {"1": "B", "2": slowly("B"), "3": slowly("AB"), "4": slowly("A"), "5": "A"})
    values = rated(changed(Tree, node=node)())
    assert list(values) == list("54321") and values["3"] == (0, False)


def test_playouts_do_not_prove_what_a_beaten_rival_decides():
    node = ("A", {"on": ("B", {"kind": "A", "unkind": "C"})})
    assert not rated(changed(Tree, node=node)(3), work=500)["on"][1]


@EITHER_SEARCH
def test_a_defence_that_is_not_promising_still_counts(hooks):
    node = ("A", {"trap": ("B", {"falls": "A", "escapes": "B"})})
    first_only = {"promising_moves": lambda *at: iter([next(Game.promising_moves(*at))])}
    assert rated(changed(Tree, node=node, **hooks, **first_only)()) == {"trap": (-1, True)}


@EITHER_SEARCH
def test_nothing_is_proven_through_chance(hooks):
    node = ("A", {"bet": ("*", {str(n): "A" if n else "B" for n in range(500)}), "fold": "B"})
    values = rated(changed(Tree, node=node, **hooks)(), work=300)
    assert values["bet"][0] > 0.5 and not values["bet"][1] and values["fold"] == (-1, True)


def test_a_secret_makes_no_difference():
    left, right = (rated(hunted(at, "c2", "d2"), "N", 3000) for at in ("b2 c2 d2", "c2 d2 e2"))
    assert left == right and set(list(left)[:2]) == {"b2", "e2"}
    assert not any(proven for _, proven in left.values())
