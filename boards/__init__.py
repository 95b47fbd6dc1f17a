"""The plugin contract. A game is a `Game` subclass in the entry-point group `pbm.games`."""

from pbm.boards._contract import (
    CHANCE,
    Game,
    IllegalMove,
    Illustration,
    Option,
    UnreadableMove,
    View,
)
from pbm.boards._secrets import SecretGame
from pbm.boards._taps import Area, Choice

__all__ = [
    "CHANCE",
    "Area",
    "Choice",
    "Game",
    "IllegalMove",
    "Illustration",
    "Option",
    "SecretGame",
    "UnreadableMove",
    "View",
]
