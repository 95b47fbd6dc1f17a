"""Games with secrets: the documented example with a picture, and a game of hidden hands."""

import runpy

from pbm.boards import CHANCE, IllegalMove, SecretGame, UnreadableMove
from tests.support.paths import ROOT

EXAMPLE = ROOT / "docs/example-secret-game/pbm_subhunt.py"
Subhunt = runpy.run_path(str(EXAMPLE))["Subhunt"]


class DrawnSubhunt(Subhunt):
    def picture(self, view):
        rows = self.diagram(view).split("\n")
        marks = [
            f'<rect x="{x * 4}" y="{y * 4}" width="3" height="3"/>'
            for y, row in enumerate(rows)
            for x, mark in enumerate(row)
            if mark in "#X"
        ]
        size = 'width="60" height="70" viewBox="0 0 60 70"'
        return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{"".join(marks)}</svg>'


class Hands(SecretGame):
    """Each is dealt two of nine cards and lays them in turn. The highest card wins.

    Its legal moves, its refusals and its news all tell a hand, and it makes no guesses.
    """

    name = "hands"
    title = "Hands"
    summary = "A game for tests"
    help = "Lay a card."
    all_sides = ("A", "B", "C")
    player_counts = (2, 3)
    cards = ("ant", "bee", "cod", "doe", "elk", "fox", "gnu", "hog", "yak")

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.hands, self.laid, self.queue = {}, {}, list(self.sides)

    def to_move(self):
        if len(self.queue) < 2:
            return ()
        if not self.hands:
            return (CHANCE,)
        return (self.queue[0],) if self.hands[self.queue[0]] else ()

    def roll(self, rng):
        return " ".join(rng.sample(self.cards, 2 * len(self.sides)))

    def legal_moves(self, side):
        return iter(self.hands[side])

    def check(self, side, text):
        cards = text.lower().split()
        wanted = 2 * len(self.sides) if side == CHANCE else 1
        if len(cards) != wanted or len(set(cards) & set(self.cards)) != wanted:
            raise UnreadableMove("Name a card.")
        if side != CHANCE and cards[0] not in self.hands[side]:
            raise IllegalMove(f"You hold {' and '.join(self.hands[side])}.")
        return " ".join(cards)

    def play(self, moves):
        ((side, move),) = moves.items()
        if side == CHANCE:
            self.hands = {s: move.split()[2 * n :][:2] for n, s in enumerate(self.sides)}
        else:
            self.hands[side].remove(move)
            self.laid[move] = side
            self.queue.append(self.queue.pop(0))

    def leave(self, side):
        self.queue.remove(side)

    def still_in(self):
        return tuple(side for side in self.sides if side in self.queue)

    def ranks(self):
        laid = [self.laid[card] for card in sorted(self.laid) if self.laid[card] in self.queue]
        return {side: 1 if side == [*self.queue, *laid][-1] else 2 for side in self.sides}

    def shown(self, side, view):
        return " ".join(card if view.knows(side) else "?" for card in self.hands.get(side, ()))

    def mask(self, side, move, view):
        return " ".join(self.shown(each, view) for each in self.sides) if side == CHANCE else move

    def news(self, view):
        return [f"{view.name(s)} holds {self.shown(s, view) or 'nothing'}." for s in self.hands]

    def diagram(self, view):
        return "\n".join(f"{side}: {self.shown(side, view)}".rstrip() for side in self.sides)
