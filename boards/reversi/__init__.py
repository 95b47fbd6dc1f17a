"""Reversi: trap lines of the other side's discs, and turn them over."""

from pbm.boards.reversi._game import Reversi

__all__ = ["Reversi"]
