"""Go: surround more of the board than the other player does."""

from pbm.boards.go._game import Go

__all__ = ["Go"]
