"""OctagO: branches of octagonal tiles that grow until they die."""

from pbm.boards.octago._game import Octago

__all__ = ["Octago"]
