"""Octrix as the server sees it. The server keeps the face-down cards until all are in."""

from collections.abc import Iterator, Mapping
from importlib.resources import files
from random import Random
from typing import Self

from pbm.boards._contract import CHANCE, Game, Option, View
from pbm.boards.octrix._cards import CARDS, HAND_SIZE, NAMES, Hand
from pbm.boards.octrix._diagram import diagram
from pbm.boards.octrix._judge import distinct_cards, evaluate
from pbm.boards.octrix._match import Match
from pbm.boards.octrix._news import news
from pbm.boards.octrix._notation import read_card, read_deal, spell_deal
from pbm.boards.octrix._picture import picture

_TEAMS = Option("teams", "with four players, the first and third play the second and fourth")
_TARGET = Option("target", "the total that ends the game", default=88, low=1, high=999)


class Octrix(Game):
    """Everyone lays a card at once from an open hand, and runs of tricks score their square."""

    name = "octrix"
    title = "Octrix"
    summary = "Take runs of tricks, high or low, with open hands"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    all_sides = ("P1", "P2", "P3", "P4")
    player_counts = (2, 3, 4)
    options = (_TEAMS, _TARGET)

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        target = self.chosen["target"]
        if not _TARGET.low <= target <= _TARGET.high:
            raise ValueError(f"An Octrix target is from {_TARGET.low} to {_TARGET.high}.")
        if self.chosen["teams"] and players != 4:
            raise ValueError("Octrix in teams needs four players.")
        teams = (self.sides[::2], self.sides[1::2]) if self.chosen["teams"] else super().teams()
        self._match = self._before = Match(self.sides, teams, target, dict.fromkeys(teams, 0))

    def to_move(self) -> tuple[str, ...]:
        if self._match.current:
            return self._match.current.sides
        return () if self._match.winner else (CHANCE,)

    def check(self, side: str, text: str) -> str:
        if side == CHANCE:
            return spell_deal(read_deal(len(self.still_in()), text))
        return read_card(self._hand(side), text)

    def play(self, moves: Mapping[str, str]) -> None:
        match = self._before = self._match
        if match.current:
            cards = tuple([CARDS[moves[side]] for side in match.current.sides])
            self._match = match.after_trick(match.current.after(cards))
        else:
            self._match = match.after_deal(read_deal(len(match.seated), moves[CHANCE]))

    def legal_moves(self, side: str) -> Iterator[str]:
        return (NAMES[card] for card in self._hand(side))

    def roll(self, rng: Random) -> str:
        cards = rng.sample(range(len(NAMES)), HAND_SIZE * len(self.still_in()))
        return spell_deal(cards[at : at + HAND_SIZE] for at in range(0, len(cards), HAND_SIZE))

    def leave(self, side: str) -> None:
        self._before, self._match = self._match, self._match.without(side)

    def still_in(self) -> tuple[str, ...]:
        return self._match.seated

    def teams(self) -> tuple[tuple[str, ...], ...]:
        return self._match.teams

    def ranks(self) -> dict[str, int]:
        return self._match.ranks()

    def diagram(self, view: View) -> str:
        return diagram(self._match, view)

    def picture(self, view: View) -> str:
        return picture(self._match, view)

    def news(self, view: View) -> list[str]:
        return news(self._before, self._match, view)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def evaluate(self, side: str) -> float:
        return evaluate(self._match, side)

    def promising_moves(self, side: str) -> Iterator[str]:
        current = self._match.current
        return (NAMES[card] for card in (distinct_cards(current, side) if current else ()))

    def _hand(self, side: str) -> Hand:
        current = self._match.current
        return current.hand(side) if current and side in current.sides else ()
