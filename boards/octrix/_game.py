"""Octrix as the server sees it. The server keeps the face-down cards until all are in."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from random import Random
from typing import Self

from pbm.boards._contract import CHANCE, Game, Illustration, Option, View
from pbm.boards._help_questions import HelpQuestions
from pbm.boards._taps import Choice
from pbm.boards.engine import Engine
from pbm.boards.lessons import Lesson
from pbm.boards.octrix._cards import CARDS, HAND_SIZE, NAMES, RANKS, SUIT_SIGNS, SUITS, Hand
from pbm.boards.octrix._diagram import diagram
from pbm.boards.octrix._estimates import distinct_cards, evaluate
from pbm.boards.octrix._lesson_for import lesson_for
from pbm.boards.octrix._match import Match
from pbm.boards.octrix._news import news
from pbm.boards.octrix._notation import read_card, read_deal, spell_deal
from pbm.boards.octrix._picture import card_area, card_icon, picture

_TEAMS = Option("teams", "with four players, the first and third play the second and fourth")
_TARGET = Option("target", "the total that ends the game", default=88, low=1, high=999)
#: The tricks that a game takes for each point of its target, by the number of rival totals.
_PACE = {2: 0.7, 3: 1.2, 4: 1.7}
_SHORT_TARGET = 20
#: The hands that the help shows.
_DEAL = spell_deal(
    [CARDS[card] for card in hand.split()]
    for hand in (
        "AC 2S 3C 4C 5C 6C 7C 8C",
        "AD 2D 3D 4D 5D 5H 6D 8D",
        "AH 2H 3H 4H 6H 7D 7H 8H",
        "AS 2C 3S 4S 5S 6S 7S 8S",
    )
)


class Octrix(Game):
    """Everyone lays a card at once from an open hand, and runs of tricks score their square."""

    name = "octrix"
    title = "Octrix"
    summary = "Take runs of tricks, high or low, with open hands"
    help = files(__package__).joinpath("help.md").read_text("ascii")
    help_questions = HelpQuestions(__package__)
    all_sides = ("P1", "P2", "P3", "P4")
    player_counts = (2, 3, 4)
    options = (_TEAMS, _TARGET)
    illustrations = (
        Illustration("The cards", "Every hand lies open on its player's board.", (_DEAL,), 4),
        Illustration(
            "A trick",
            "7D has taken the first trick, and the second is LOW.",
            (_DEAL, "2S", "5H", "7D", "2C"),
            4,
        ),
    )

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

    def tap_choices(self, side: str, begun: str = "") -> list[Choice]:
        return [
            Choice(
                NAMES[card], NAMES[card], card_area(self._match, side, card), True, card_icon(card)
            )
            for card in (() if begun else self._hand(side))
        ]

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

    def first_lesson(self) -> list[str]:
        return [
            f"Race to {self.chosen['target']} points. Tricks taken in a row score their number "
            "squared, so 3 in a row make 9.",
            "All hands are open, and everyone lays a card at once. The highest card takes a HIGH "
            "trick, and the lowest a LOW one.",
            "Write a card as its rank and suit: `7D`, `AS`.",
        ]

    @classmethod
    def lessons(cls) -> Sequence[Lesson]:
        from pbm.boards.octrix._lessons import LESSONS

        return LESSONS

    def lesson_for(self, loser: str) -> str:
        return lesson_for(self._match, loser)

    def usual_length(self) -> str:
        target = self.chosen["target"]
        rounds = max(1, round(target * _PACE[len(self.teams())] / HAND_SIZE))
        tricks = rounds * HAND_SIZE if rounds < 5 else round(rounds * HAND_SIZE, -1)
        shorter = f" -target={_SHORT_TARGET} makes a short one." if target > _SHORT_TARGET else ""
        return f"Such a game takes about {tricks} tricks.{shorter}"

    @classmethod
    def button_for(cls, move: str) -> tuple[str, str]:
        rank, suit = divmod(CARDS[move], len(SUITS))
        return "", RANKS[rank] + SUIT_SIGNS[suit]

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def engine(self, side: str, rng: Random) -> Engine | None:
        from pbm.boards.octrix._engine import OctrixEngine

        is_duel = self._match.current and len(self.still_in()) == 2
        return OctrixEngine(self, side, rng) if is_duel else None

    def evaluate(self, side: str) -> float:
        return evaluate(self._match, side)

    def promising_moves(self, side: str) -> Iterator[str]:
        current = self._match.current
        return (NAMES[card] for card in (distinct_cards(current, side) if current else ()))

    def _hand(self, side: str) -> Hand:
        current = self._match.current
        return current.hand(side) if current and side in current.sides else ()
