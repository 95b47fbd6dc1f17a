"""The pack of 32. A card is its place in the one order, from 0 for AC to 31 for 8S."""

from collections.abc import Iterable

RANKS = "A2345678"
SUITS = "CDHS"
SUIT_SIGNS = "♣♦♥♠"
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARDS = {name: card for card, name in enumerate(NAMES)}
HAND_SIZE = 8

#: Cards from low to high.
Hand = tuple[int, ...]


def is_red(card: int) -> bool:
    return NAMES[card][1] in "DH"


def spell(cards: Iterable[int], between: str = " ") -> str:
    return between.join(NAMES[card] for card in cards)
