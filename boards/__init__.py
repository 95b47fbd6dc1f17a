"""The plugin contract. A game is a `Game` subclass in the entry-point group `pbm.games`."""

from pbm.boards._contract import CHANCE, Game, IllegalMove, Option, UnreadableMove, View

__all__ = ["CHANCE", "Game", "IllegalMove", "Option", "UnreadableMove", "View"]
