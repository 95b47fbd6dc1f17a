"""Checkers, or English draughts: jump the other side's pieces until it has no move."""

from pbm.boards.checkers._game import Checkers

__all__ = ["Checkers"]
