"""Toy games on the grid kit, which between them use each optional part of the contract."""

from pbm.boards import Choice, IllegalMove, Option, UnreadableMove
from pbm.boards.grid import BLACK, CROSS, WHITE, GridGame, Points, Scene, Squares


class Dash(GridGame):
    """Like chess: Black sits at the top, a move goes from and to, and two turns share a number."""

    name, title, summary, help = "dash", "Dash", "Reach the far row", "Step forward."
    all_sides, side_pieces, turned_for = ("White", "Black"), (WHITE, BLACK), "Black"
    options = (Option("komi", "a start for Black", 7.5, -9, 9), Option("odds", "a handicap"))
    switched_on = ("swap",)
    grid = Squares(5, 8)

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.men = {"a1": "White", "b1": "White", "c8": "Black", "e8": "Black"}
        self.played, self.last, self.winner = 0, (), None

    def to_move(self):
        return () if self.winner else (self.sides[self.played % 2],)

    def legal_moves(self, side):
        for cell in sorted(cell for cell, owner in self.men.items() if owner == side):
            ahead = f"{cell[0]}{int(cell[1]) + (1 if side == 'White' else -1)}"
            crowns = ("=q", "=r") if ahead[1] in "18" else ("",)
            yield from (f"{cell}-{ahead}{crown}" for crown in crowns)

    def check(self, side, text):
        if (move := text.strip().lower()) not in self.legal_moves(side):
            raise UnreadableMove("Write a move like a1-a2.")
        return move

    def play(self, moves):
        ((side, move),) = moves.items()
        self.last = start, end = self.cells_of(move)
        self.men[end] = self.men.pop(start)
        self.played, self.winner = self.played + 1, side if "=" in move else None

    def ranks(self):
        return {side: 1 if side == self.winner else 2 for side in self.sides}

    def cells_of(self, move):
        return move[:2], move[3:5]

    def scene(self):
        pieces = {cell: WHITE if side == "White" else BLACK for cell, side in self.men.items()}
        return Scene(pieces, self.last, notes={"Black": f"komi {self.chosen['komi']}"})

    def move_number(self):
        return self.played // 2 + 1

    def example_move(self, side):
        return list(self.legal_moves(side))[-1]

    def can_be_rated(self):
        return not self.chosen["odds"]


class Cull(GridGame):
    """Like Go: too many moves for buttons, and after a pass the other side marks dead stones."""

    name, title, summary, help = "cull", "Cull", "Place and mark", "Place, pass, mark."
    all_sides = ("Black", "White")
    grid = Points(11, 11)

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.stones, self.passed, self.dead = [], False, None

    def to_move(self):
        return () if self.dead is not None else (self.sides[(len(self.stones) + self.passed) % 2],)

    def legal_moves(self, side):
        if self.passed:
            return iter(["dead"])
        free = [cell for cell in self.grid.places if cell not in self.stones]
        return iter([*free * (len(self.stones) < 4), "pass"])

    def check(self, side, text):
        word, *cells = text.lower().split() or [""]
        if self.passed and word == "dead" and set(cells) <= set(self.stones):
            return " ".join([word, *sorted(set(cells))])
        move = word if word == "pass" and not cells else self.grid.read(text)
        if move not in self.legal_moves(side):
            raise IllegalMove("That cannot be played now.")
        return move

    def play(self, moves):
        (move,) = moves.values()
        if self.passed:
            self.dead = move.split()[1:]
        elif move == "pass":
            self.passed = True
        else:
            self.stones.append(move)

    def ranks(self):
        return dict.fromkeys(self.sides, 1)

    def scene(self):
        pieces = {cell: self.side_pieces[n % 2] for n, cell in enumerate(self.stones)}
        return Scene(pieces, self.stones[-1:], dict.fromkeys(self.dead or (), CROSS))

    def taps_seen_by(self, viewer, side, begun=""):
        if not self.passed:
            return super().taps_seen_by(viewer, side, begun)
        if begun == "dead" and not self.stones:
            return []
        dead = set(begun.split()[1:])
        marks = [
            Choice(
                " ".join(["dead", *sorted(dead ^ {cell})]),
                f"{'Unmark' if cell in dead else 'Mark'} {cell}",
                self.grid.area(cell),
                whole=True,
                toggles=True,
            )
            for cell in self.stones
        ]
        return marks if begun else [*marks, Choice("dead", "None is dead", whole=True)]
