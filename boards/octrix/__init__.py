"""Octrix: trick-taking with open hands, where only the card laid face down is secret."""

from pbm.boards.octrix._game import Octrix

__all__ = ["Octrix"]
