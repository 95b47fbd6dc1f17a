"""The plugin contract. A game is a `Game` subclass in the entry-point group `pbm.games`."""

from pbm.boards._contract import CHANCE, Game, IllegalMove, Option, UnreadableMove, View
from pbm.boards._secrets import SecretGame

__all__ = ["CHANCE", "Game", "IllegalMove", "Option", "SecretGame", "UnreadableMove", "View"]
