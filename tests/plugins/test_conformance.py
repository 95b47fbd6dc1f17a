"""The optional parts of the contract conform, and each kind of leak is caught."""

from dataclasses import replace
from math import inf

import pytest

from pbm.boards import Choice, IllegalMove, Option, UnreadableMove
from pbm.boards.conformance import check_game, setups
from tests.support.other_games import Cube, Prose, Spell
from tests.support.secret_games import EXAMPLE, DrawnSubhunt, Hands, Subhunt
from tests.support.toys import changed


@pytest.mark.parametrize("kind", [Subhunt, DrawnSubhunt, Hands, Cube, Prose, Spell])
def test_it_keeps_the_contract(kind):
    for players, options in setups(kind):
        check_game(kind, players, options, games=1 if issubclass(kind, Subhunt) else 4)


def test_the_example_is_short():
    assert len(EXAMPLE.read_text().splitlines()) < 100


def test_setups_try_each_choice_and_leave_a_text_alone():
    assert setups(Spell) == [
        (1, options) for options in ({}, {"seed": -5}, {"seed": 10**18}, {"worth": "Half"})
    ]


def seeing_all(kind, method):
    return lambda game, view: getattr(kind, method)(game, replace(view, revealed=True))


def seeing_all_as_a_player(game, view):
    return Subhunt.diagram(game, replace(view, revealed=bool(view.viewer)))


def news_with_a_tip(game, view):
    shots = game.shots_at["S"]
    return Subhunt.news(game, view) + ([f"Try column {game.subs['S'][0]}."] if shots else [])


def moves_with_hits_first(game, side):
    other = game.subs.get("S" if side == "N" else "N", "")
    return iter(sorted(Subhunt.legal_moves(game, side), key=lambda move: move not in other))


def taps_with_hits_first(game, side, begun=""):
    moves = () if begun else moves_with_hits_first(game, side)
    return [Choice(move, move, whole=True) for move in moves]


def check_that_names_the_holder(game, side, text):
    try:
        return Hands.check(game, side, text)
    except UnreadableMove:
        raise
    except IllegalMove:
        held = any(text in hand for hand in game.hands.values())
        raise IllegalMove("Another holds it." if held else "Nobody holds it.") from None


def guess_that_forgets_the_hits(game, side, rng):
    twin = game.copy()
    twin.subs = {s: sub if s == side else "a1 a2 a3" for s, sub in game.subs.items()}
    return twin


def guess_in_place(game, side, rng):
    game.subs = Subhunt.guess(game, side, rng).subs
    return game


BREACHES = [
    (Subhunt, {"diagram": seeing_all(Subhunt, "diagram")}, "diagram() must not show the public"),
    (Subhunt, {"diagram": seeing_all_as_a_player}, "diagram() must not show N"),
    (DrawnSubhunt, {"picture": seeing_all(DrawnSubhunt, "picture")}, "picture() must not show"),
    (Hands, {"news": seeing_all(Hands, "news")}, "news() must not show"),
    (Subhunt, {"news": news_with_a_tip}, "news() must be the same for N in a guess()"),
    (Subhunt, {"legal_moves": moves_with_hits_first}, "legal_moves() must not show N"),
    (Subhunt, {"tap_choices": taps_with_hits_first}, "tap_choices() must not show N"),
    (Hands, {"check": check_that_names_the_holder}, "check() must not show"),
    (Subhunt, {"mask": lambda game, side, move, view: move}, "mask() must hide"),
    (Hands, {"mask": lambda game, side, move, view: move}, "mask() must hide"),
    (Subhunt, {"mask": lambda *_: ""}, "mask() must return a line"),
    (Subhunt, {"guess": lambda game, *_: game.copy()}, "guess() must depend only"),
    (Subhunt, {"guess": guess_that_forgets_the_hits}, "in a guess() as in the game"),
    (Subhunt, {"guess": guess_in_place}, "guess() must leave the position"),
    (Prose, {"case_sensitive": False}, "must read"),
    (Cube, {"result_scores": lambda *_: {"Z": 1}}, "must name sides"),
    (Cube, {"result_scores": lambda *_: {"A": inf}}, "must give numbers"),
    (Cube, {"options": (Option("n", "n", "c", choices=("a", "b")),)}, "one of its choices"),
    (Cube, {"options": (Option("n", "n", "a", choices=("a", "A")),)}, "different words"),
    (Spell, {"ranks": lambda _: {"P": 3}}, "2 if a lone player lost"),
]


@pytest.mark.parametrize(("kind", "fault", "complaint"), BREACHES, ids=[b[2] for b in BREACHES])
def test_a_breach_is_caught(kind, fault, complaint):
    with pytest.raises(AssertionError) as caught:
        check_game(changed(kind, **fault), kind.player_counts[0], games=3)
    assert complaint in str(caught.value)
