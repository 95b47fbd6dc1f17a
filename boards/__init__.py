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

__all__ = [
    "CHANCE",
    "Game",
    "IllegalMove",
    "Illustration",
    "Option",
    "SecretGame",
    "UnreadableMove",
    "View",
]
