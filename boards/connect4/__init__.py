"""Connect4: drop discs into a frame, and be the first with four in a line."""

from pbm.boards.connect4._game import Connect4

__all__ = ["Connect4"]
