"""Backgammon: a race of fifteen checkers a side, played as a match with the doubling cube."""

from pbm.boards.backgammon._game import Backgammon

__all__ = ["Backgammon"]
