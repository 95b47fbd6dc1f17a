"""Reading a card or a deal as typed."""

import re
import unicodedata
from collections.abc import Iterable

from pbm.boards._contract import IllegalMove, UnreadableMove
from pbm.boards.octrix._cards import CARDS, HAND_SIZE, NAMES, SUIT_SIGNS, SUITS, Hand, spell

# Phones follow a suit sign with a character that asks for its emoji or plain form.
_SIGNS = str.maketrans(SUIT_SIGNS + "♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")
_RANK = r"(?P<rank>10|[1-9AJQK]|ACE)"
_SUIT = r"(?P<suit>[CDHS]|CLUBS?|DIAMONDS?|HEARTS?|SPADES?)"
_SPELLINGS = (re.compile(f"{_RANK}(?:OF)?{_SUIT}"), re.compile(_SUIT + _RANK))
_ACES = ("1", "ACE")


def read_card(hand: Hand, text: str) -> str:
    """The canonical name of a card in the hand."""
    card = _card(_tidy(text))
    if card not in hand:
        raise IllegalMove(f"You do not hold {NAMES[card]}. Your cards are {spell(hand)}.")
    return NAMES[card]


def read_deal(players: int, text: str) -> tuple[Hand, ...]:
    """The hands of a fair deal, in seat order."""
    text = _tidy(text)
    if not text.startswith("DEAL"):
        raise UnreadableMove(
            "A deal is the word deal and each hand in seat order, with commas between cards "
            "and a slash between hands: deal AC,2S,.../AD,2D,..."
        )
    listed = [hand.split(",") for hand in text.removeprefix("DEAL").split("/")]
    if len(listed) != players:
        raise IllegalMove(f"A deal needs {players} hands, one for each player still in.")
    if any(len(hand) != HAND_SIZE for hand in listed):
        raise IllegalMove(f"Each hand is dealt {HAND_SIZE} cards.")
    hands = tuple(tuple(sorted(map(_card, hand))) for hand in listed)
    dealt = [card for hand in hands for card in hand]
    if repeated := sorted({card for card in dealt if dealt.count(card) > 1}):
        raise IllegalMove(
            f"The pack has one of each card, but this deal repeats {spell(repeated)}."
        )
    return hands


def spell_deal(hands: Iterable[Iterable[int]]) -> str:
    return "deal " + "/".join(spell(sorted(hand), ",") for hand in hands)


def _tidy(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).upper().translate(_SIGNS).split())


def _card(text: str) -> int:
    if text in CARDS:
        return CARDS[text]
    for spelling in _SPELLINGS:
        if found := spelling.fullmatch(text):
            name = ("A" if found["rank"] in _ACES else found["rank"]) + found["suit"][0]
            if name not in CARDS:
                raise IllegalMove("The Octrix pack has only the ace to the 8 of each suit.")
            return CARDS[name]
    raise UnreadableMove(
        "An Octrix move is one card: a rank (A, or 2 to 8) and a suit (C, D, H or S), such as 7D."
    )
