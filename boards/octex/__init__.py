"""Octex: stack two-coloured octagons to make a line of three bumps joined by a path."""

from pbm.boards.octex._game import Octex

__all__ = ["Octex"]
