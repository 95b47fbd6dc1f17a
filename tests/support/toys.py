"""Tiny games, each with one feature of the contract, whose right moves are known."""

from pbm.boards import CHANCE, Game, Option, UnreadableMove


class Toy(Game):
    name = "toy"
    title = "Toy"
    summary = "A game for tests"
    help = "Play a listed move."
    all_sides = ("A", "B", "C", "D")

    def check(self, side, text):
        move = text.strip().lower()
        if move not in self.legal_moves(side):
            raise UnreadableMove("That is not one of the listed moves.")
        return move

    def diagram(self, view):
        return repr(vars(self))


class Race(Toy):
    """Take one to three counters in turn. The last one wins, so leave a multiple of four."""

    player_counts = (2, 3, 4)
    options = (Option("pile", "counters", 21, 5, 30), Option("teams", "two against two"))

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        if self.chosen["teams"] and players != 4:
            raise ValueError("Teams need four players.")
        self.pile = self.chosen["pile"]
        self.queue = list(self.sides)

    def to_move(self):
        playing = [team for team in self.teams() if set(team) & set(self.queue)]
        return (self.queue[0],) if self.pile and len(playing) > 1 else ()

    def legal_moves(self, side):
        return map(str, range(1, min(self.pile, 3) + 1))

    def play(self, moves):
        self.pile -= int(moves[self.queue[0]])
        self.queue.append(self.queue.pop(0))

    def ranks(self):
        return {side: 1 if self.queue[-1] in team else 2 for team in self.teams() for side in team}

    def leave(self, side):
        self.queue.remove(side)

    def still_in(self):
        return tuple(side for side in self.sides if side in self.queue)

    def teams(self):
        return (("A", "C"), ("B", "D")) if self.chosen["teams"] else super().teams()


class Tree(Toy):
    """A game written out in full as `(movers, {moves: subtree})`, with the winner at each leaf.

    Moves made at once are joined by a space. Chance picks evenly among its events.
    """

    node = ("*", {"heads": ("A", {"go": "A"}), "tails": ("B", {"go": "B"})})

    def to_move(self):
        return () if isinstance(self.node, str) else tuple(self.node[0])

    def legal_moves(self, side):
        movers, branches = self.node
        return iter(dict.fromkeys(moves.split()[movers.index(side)] for moves in branches))

    def roll(self, rng):
        return rng.choice(list(self.legal_moves(CHANCE)))

    def play(self, moves):
        movers, branches = self.node
        self.node = branches[" ".join(moves[side] for side in movers)]

    def ranks(self):
        return {side: 1 if side in self.node else 2 for side in self.sides}


def changed(kind, **attributes):
    """A subclass with some attributes or methods replaced."""
    return type(kind.__name__, (kind,), attributes)
