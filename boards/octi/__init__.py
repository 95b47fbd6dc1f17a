"""Octi in its three forms."""

from pbm.boards.octi._game import Octi, Octi3Base, OctiLite

__all__ = ["Octi", "Octi3Base", "OctiLite"]
