"""The five levels, and the option that chooses one. Their strength is a benchmark's to measure."""

from itertools import count
from random import Random

import pytest

from benchmarks.house import interval
from benchmarks.house_players import at_level, one_ahead, play
from pbm._errors import Refusal
from pbm._house import search
from pbm._house.levels import LEVELS, MOST_SECONDS
from pbm._house.search import choose_at
from pbm._records.setup import Setup, read_options
from pbm.boards import Option
from pbm.boards._registry import games
from pbm.boards.octex import Octex
from tests.house.positions import BUILT_IN, can_lose, puzzles, random_game
from tests.plugins.test_secrets import hunted
from tests.support.toys import Race, changed


def quick(number):
    return LEVELS[number]._replace(work=min(LEVELS[number].work, 600))


def middle_of(name, players=2):
    game = random_game(games()[name](players), seed=3, longest=8)[-1]
    return game, game.to_move()[0]


@pytest.mark.parametrize(
    ("name", "players"), [*((name, 2) for name in BUILT_IN), ("octago", 4), ("octrix", 3)]
)
def test_each_level_plays_a_legal_move_that_no_slow_machine_changes(name, players, monkeypatch):
    game, side = middle_of(name, players)
    moves = [choose_at(game, side, quick(number), Random(1)) for number in LEVELS]
    assert [game.check(side, move) for move in moves] == moves
    monkeypatch.setattr(search, "monotonic", count(step=1000).__next__)
    assert [choose_at(game, side, quick(number), Random(1)) for number in LEVELS] == moves


def test_a_slow_plugin_is_stopped_by_its_processor_time(monkeypatch):
    played = []

    def slow_play(game, moves):
        played.append(moves)
        Race.play(game, moves)

    monkeypatch.setattr(search, "process_time", lambda: len(played) / 10)
    choose_at(changed(Race, play=slow_play)(2, {"pile": 1000}), "A", LEVELS[5], Random(0))
    assert 5 * MOST_SECONDS < len(played) <= 10 * MOST_SECONDS


@pytest.mark.parametrize("name", ["octex", "octilite"])
def test_only_the_first_level_overlooks_a_threat(name):
    def blunders(number):
        return sum(
            can_lose(game, side, choose_at(game, side, LEVELS[number], Random(seed)))
            for game, side in found
            for seed in range(5)
        )

    found = puzzles(name, can_lose)
    assert blunders(1) > 0 and blunders(2) == 0


@pytest.mark.parametrize(
    "hooks", [{}, {"evaluate": lambda *_: 0.0}], ids=["playouts", "alpha-beta"]
)
def test_a_plugin_has_levels_too(hooks):
    players = at_level(LEVELS[3]), at_level(LEVELS[1])
    scores = [play(changed(Race, **hooks), players, n % 2, n)["score"] for n in range(8)]
    assert sum(scores) >= 7


@pytest.mark.slow
def test_the_first_level_goes_easy():
    players = at_level(LEVELS[1]), one_ahead()
    scores = [play(games()["octilite"], players, n % 2, n)["score"] for n in range(12)]
    assert scores.count(0) >= 5 and 1 in scores


@pytest.mark.slow
@pytest.mark.parametrize("name", ["checkers", "reversi"])
def test_the_first_level_loses_to_a_beginner(name):
    players = at_level(LEVELS[1]), one_ahead()
    scores = [play(games()[name], players, n % 2, n)["score"] for n in range(40)]
    assert sum(scores) <= 14


def test_no_level_knows_a_secret():
    left, right = (
        [choose_at(hunted(at, "c2", "d2"), "N", quick(n), Random(n)) for n in LEVELS]
        for at in ("b2 c2 d2", "c2 d2 e2")
    )
    assert left == right


def test_a_level_is_an_option_of_any_game():
    def level(kind, *words):
        return Setup(kind, ("alice", "house"), read_options(kind, words), 1).house_level

    assert level(Octex, "-house=4") == 4 and level(Octex) is None
    with pytest.raises(Refusal, match="whole number from 1 to 5, as in -house=5"):
        level(Octex, "-house=6")


def test_a_plugins_own_option_of_that_name_keeps_its_meaning():
    kind = changed(Race, options=(*Race.options, Option("house", "rooms", 2, 1, 9)))
    setup = Setup(kind, ("alice", "house"), read_options(kind, ["-house=8"]), 1)
    assert setup.house_level is None and setup.start().chosen["house"] == 8


def test_the_benchmarks_interval_widens_when_pairs_go_together():
    assert interval([1, 1, 1, 0, 0, 1, 0, 0] * 25) == pytest.approx((0.431, 0.569), abs=0.001)
    assert interval([1, 1, 0, 0] * 50) == pytest.approx((0.404, 0.596), abs=0.001)
