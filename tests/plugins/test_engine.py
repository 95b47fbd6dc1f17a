"""`Game.engine`: a plugin's own search, the shared negamax, and who inherits an engine."""

import subprocess
import sys
from importlib import import_module
from itertools import count
from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.levels import LEVELS
from pbm._house.search import choose_at
from pbm._house.search_steps import after
from pbm.boards._registry import games
from pbm.boards.conformance import check_game
from pbm.boards.engine import Budget, Engine, Rated
from pbm.boards.negamax import WIN, FastRules, Negamax, Outlook
from pbm.boards.octex import Octex
from tests.house.positions import BUILT_IN, has_won, puzzles, random_game, wins
from tests.support.paths import ROOT
from tests.support.toys import Race, changed


class Formula(Engine):
    """Knows that a multiple of four loses, which no search of a large pile would find."""

    def rate(self, moves, budget):
        rated = [Rated(m, -1 if (self.game.pile - int(m)) % 4 else 1, proven=True) for m in moves]
        return sorted(rated, key=lambda each: each.value, reverse=True)


class Pile(FastRules):
    def state_of(self, game):
        return game.pile

    def spell(self, game, move):
        return str(move)

    def after(self, state, move):
        return state - move

    def glance(self, state):
        return (0.0, Outlook.CALM) if state else (-WIN, Outlook.SETTLED)

    def moves(self, state):
        return list(range(1, min(state, 3) + 1))


def race_with(engine, **changes):
    return changed(Race, engine=lambda *at: changed(engine, **changes)(*at))


def race_by_negamax(**changes):
    return changed(Race, engine=lambda *at: Negamax(changed(Pile, **changes)(), *at))


@pytest.mark.parametrize("kind", [race_with(Formula), race_by_negamax()], ids=["own", "negamax"])
def test_a_plugin_with_an_engine_keeps_the_contract(kind):
    check_game(kind, games=5)


def test_the_house_moves_and_advises_by_a_plugins_engine():
    game = race_with(Formula)(2, {"pile": 1002})
    assert {choose_at(game, "A", LEVELS[n], Random(n)) for n in (2, 3, 4, 5)} == {"2"}
    assert rate_moves(game, "A", 0, Random(0))[0] == ("2", 1, True)


def test_a_level_blurs_an_engine_that_only_rates_but_never_into_a_proven_loss():
    rated = [Rated("1", 0.1), Rated("2", -0.1), Rated("3", -1, proven=True)]
    game = race_with(Formula, rate=lambda *_: rated)()

    def chosen(level):
        return {choose_at(game, "A", level, Random(seed)) for seed in range(40)}

    assert chosen(LEVELS[5]) == {"1"} and chosen(LEVELS[2]._replace(blur=5)) == {"1", "2"}


def test_the_shared_negamax_solves_a_plugin():
    game = race_by_negamax()(2, {"pile": 14})
    assert choose_at(game, "A", LEVELS[3], Random(0)) == "2"
    rated = rate_moves(game, "A", 10_000, Random(0), "123")
    assert [each[1:] for each in rated] == [(1, True), (-1, True), (-1, True)]


def test_evaluate_and_promising_moves_follow_from_the_engine():
    game = race_by_negamax(glance=lambda *_: (0.5, Outlook.CALM), moves=lambda *_: [3, 1])()
    assert game.evaluate("A") == -game.evaluate("B") == pytest.approx(0.46, abs=0.01)
    assert list(game.promising_moves("A")) == ["3", "1"]


def test_an_engine_may_decline_a_position():
    game = changed(Race, engine=lambda *_: None)(2, {"pile": 3})
    assert game.evaluate("A") is None and choose_at(game, "A", LEVELS[2], Random(0)) == "3"


def rating(value, proven=False):
    return lambda _, moves, budget: [Rated(move, value(move), proven) for move in moves]


SERIAL = count(1)
BREACHES = [
    (changed(Race, engine=lambda *_: "stockfish"), "an Engine or None"),
    (race_with(Formula, moves=lambda _: []), "must offer a move"),
    (race_with(Formula, moves=lambda _: ["1", "1"]), "each move once"),
    (race_with(Formula, moves=lambda _: ["7"]), "as it is"),
    (race_with(Formula, choose=lambda *_: "7"), "as it is"),
    (race_with(Formula, rate=lambda *at: Formula.rate(*at)[:1]), "each of the moves"),
    (race_with(Formula, rate=lambda *at: Formula.rate(*at)[::-1]), "best first"),
    (race_with(Formula, rate=rating(lambda _: 2)), "from 1 to -1"),
    (race_with(Formula, rate=rating(lambda _: 1 / next(SERIAL))), "same answer"),
    (race_with(Formula, rate=rating(lambda _: 0.5, proven=True)), "proven value"),
    (race_with(Formula, rate=rating(lambda _: 0.5)), "must prove the result"),
    (race_with(Formula, evaluate=lambda _: 2), "from -1 to 1"),
    (race_by_negamax(moves=lambda *_: [1]), "must have the move"),
    (race_by_negamax(spell=lambda *_: "1"), "as the game does"),
    (race_by_negamax(glance=lambda _, pile: Pile().glance(max(pile - 1, 0))), "ends the game"),
]


@pytest.mark.parametrize(("kind", "complaint"), BREACHES, ids=[text for _, text in BREACHES])
def test_a_breach_is_caught(kind, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_game(kind, games=10)


class Misere(Octex):
    def ranks(self):
        return {side: 3 - rank for side, rank in super().ranks().items()}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_subclass_has_its_parents_engine_only_if_it_asks(name):
    def has_engine(kind):
        game = random_game(kind(), seed=0, longest=2)[-1]
        return game.engine(game.to_move()[0], Random(0)) is not None

    parent = games()[name]
    asks = changed(parent, name="variant", engine=parent.engine)
    assert has_engine(parent) and has_engine(asks)
    assert not has_engine(changed(parent)) and not has_engine(changed(asks))


def test_an_engine_can_come_from_a_mixin():
    class Solved:
        def engine(self, side, rng):
            return Formula(self, side, rng)

    assert isinstance(type("Both", (Solved, Race), {})().engine("A", Random(0)), Formula)


def test_a_variant_is_played_by_its_own_rules():
    for won, side in puzzles("octex", wins):
        game = won.copy()
        game.__class__ = Misere
        assert game.evaluate(side) is None
        move = choose_at(game, side, LEVELS[2], Random(0))
        assert not has_won(after(won, {side: move}), side)


def test_a_variant_is_offered_no_move_that_it_bans():
    class CornerFirst(Octex):
        def legal_moves(self, side):
            moves = super().legal_moves(side)
            return moves if self._board.tiles else (move for move in moves if move[:2] == "a1")

    assert choose_at(CornerFirst(), "O", LEVELS[2], Random(0))[:2] == "a1"


def test_conformance_catches_a_variant_that_asks_for_an_engine_of_other_rules():
    with pytest.raises(AssertionError, match=r"ends the game|must prove the result"):
        check_game(changed(Misere, engine=Octex.engine))


@pytest.mark.slow
def test_an_engine_is_loaded_only_when_the_house_thinks():
    script = """if True:
        import sys
        from random import Random
        import pbm._daemon, pbm.commands._cli.send
        from pbm.boards._registry import games
        def loaded():
            return [name for name in sys.modules if name.endswith(("._engine", ".negamax"))]
        started = {name: kind() for name, kind in games().items()}
        print(*loaded())
        started["octago"].engine("R", Random(0))
        print(*loaded())
    """
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert ran.stdout.splitlines() == ["", "pbm.boards.octago._engine"], ran.stderr


def test_the_engine_in_the_manual_solves_nim(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/example-game")
    page, names = (ROOT / "docs/adding-a-game.md").read_text(), {}
    exec(page.split("```python\n")[-1].split("```")[0], names)
    kind = changed(import_module("pbm_nim").Nim, engine=lambda *at: names["NimEngine"](*at))
    check_game(kind, games=3)
    assert rate_moves(kind(), "O", 20_000, Random(0))[0] == ("a2", 1, True)


class Traps(FastRules):
    """A state is the moves so far. The three first moves that look best lose to a long line."""

    def state_of(self, game):
        return ""

    def spell(self, game, move):
        return move

    def after(self, state, move):
        return state + move

    def glance(self, state):
        if state[0] > "c":
            return 0.0, Outlook.CALM
        return (-WIN, Outlook.SETTLED) if len(state) == 6 else ((-1) ** len(state), Outlook.CALM)

    def moves(self, state):
        return list("x" if state else "abcde")


def test_a_search_that_is_cut_short_never_leaves_out_the_only_moves_that_hold():
    for work in range(200):
        engine = Negamax(Traps(), Race(), "A", Random(0))
        rated = engine.rate_best(engine.moves(), [], Budget(work))
        assert not rated[0].proven, work
    assert [each.move for each in rated if each.proven] == list("abc")
