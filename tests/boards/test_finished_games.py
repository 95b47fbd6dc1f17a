"""A game that has ended asks for no further move."""

from random import Random

import pytest

from pbm.boards import CHANCE, View
from pbm.boards._registry import find_game

RESIGNED = View(verdict="bob wins by resignation")


def after(name, turns):
    game, rng = find_game(name)(), Random(0)

    def any_move(side):
        if side == CHANCE:
            return game.check(side, game.roll(rng))
        return rng.choice(list(game.legal_moves(side)))

    while turns and game.to_move():
        game.play({side: any_move(side) for side in game.to_move()})
        turns -= 1
    return game


@pytest.mark.parametrize(
    ("name", "prompt"),
    [
        ("octex", "Open spots"),
        ("octago", "must lay"),
        ("octago", "Legal places"),
        ("octrix", ": to play"),
        ("reversi", "*"),
        ("backgammon", "to play"),
    ],
)
def test_the_text_asks_for_a_move_only_while_the_game_goes_on(name, prompt):
    game = after(name, 1)
    assert prompt in game.diagram(View())
    assert prompt not in game.diagram(RESIGNED)
    assert prompt not in after(name, 1000).diagram(View())


def test_reversis_picture_has_no_spots_after_a_resignation():
    game, colour_of_a_spot = after("reversi", 1), "#1d6640"
    assert colour_of_a_spot in game.picture(View())
    assert colour_of_a_spot not in game.picture(RESIGNED)
