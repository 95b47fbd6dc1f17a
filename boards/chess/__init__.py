"""Chess, on the python-chess library. Without that library the game is absent."""

from pbm.boards.chess._game import Chess

__all__ = ["Chess"]
