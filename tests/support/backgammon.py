"""Positions of backgammon, set up or played."""

from pbm.boards.backgammon import Backgammon
from pbm.boards.backgammon._board import Board, side_of
from pbm.boards.backgammon._state import Phase

OPENING = {24: 2, 13: 5, 8: 3, 6: 5}


def position(own, other, dice=(), match=25, **state):
    """White has those dice to play, or may double. Each side's points have its own numbers."""
    game, board = Backgammon(2, {"match": match}), Board(side_of(own), side_of(other))
    phase = Phase.PLAYING if dice else Phase.MAY_DOUBLE
    game.state = game.state._replace(board=board, dice=dice, phase=phase, **state)
    return game


def played(*moves, game=None, match=3):
    game = game or Backgammon(2, {"match": match})
    for move in moves:
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game
