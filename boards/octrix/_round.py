"""One round of eight tricks, and what it scores."""

from itertools import groupby
from typing import NamedTuple

from pbm.boards.octrix._cards import HAND_SIZE, Hand, is_red

#: The sides that score together: one player, or two partners.
Team = tuple[str, ...]


class Trick(NamedTuple):
    """The cards in seat order, whether high took them, and the side that did."""

    cards: tuple[int, ...]
    high: bool
    taker: str

    @property
    def best(self) -> int:
        return max(self.cards) if self.high else min(self.cards)


def leads_to_high(cards: tuple[int, ...]) -> bool:
    """Whether high takes the trick after the one in which these cards were played."""
    return is_red(max(cards)) == is_red(min(cards))


class Round(NamedTuple):
    """A round so far. It never changes, so games and searches can share it."""

    sides: tuple[str, ...]
    hands: tuple[Hand, ...]
    tricks: tuple[Trick, ...] = ()
    #: Whether the highest card takes the next trick.
    high: bool = True

    @property
    def is_over(self) -> bool:
        return len(self.tricks) == HAND_SIZE

    def hand(self, side: str) -> Hand:
        return self.hands[self.sides.index(side)]

    def after(self, cards: tuple[int, ...]) -> "Round":
        """The round after a trick, and after the forced last trick if only that is left."""
        taker = self.sides[cards.index(max(cards) if self.high else min(cards))]
        hands = tuple(
            tuple([card for card in hand if card != played])
            for hand, played in zip(self.hands, cards, strict=True)
        )
        tricks = (*self.tricks, Trick(cards, self.high, taker))
        later = Round(self.sides, hands, tricks, leads_to_high(cards))
        return later.after(tuple(hand[0] for hand in hands)) if len(hands[0]) == 1 else later

    def runs(self, team: Team) -> list[int]:
        """The lengths of a team's unbroken runs of tricks."""
        taken = groupby(trick.taker in team for trick in self.tricks)
        return [len(list(run)) for ours, run in taken if ours]

    def points(self, team: Team) -> int:
        return sum(length**2 for length in self.runs(team))
