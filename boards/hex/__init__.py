"""Hex: join your two edges of the board with a chain of stones."""

from pbm.boards.hex._game import Hex

__all__ = ["Hex"]
