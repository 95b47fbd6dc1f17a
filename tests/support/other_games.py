"""Small games of kinds that the four built-in ones are not."""

from pbm.boards import IllegalMove, Option, UnreadableMove
from tests.support.toys import Toy


class Spell(Toy):
    """Alone, spell the word letter by letter. Each right letter scores, and a wrong one loses."""

    name = "spell"
    title = "Spell"
    all_sides = ("P",)
    player_counts = (1,)
    options = (
        Option("text", "what to spell", "ab"),
        Option("worth", "what a letter scores", "whole", choices=("whole", "Half")),
        Option("seed", "a number", 1, -5, 10**18),
    )

    def __init__(self, players=1, options=None, rules=None):
        super().__init__(players, options, rules)
        self.left = [letter for letter in self.chosen["text"].lower() if letter in "abc"]
        self.right, self.failed = 0, False

    def to_move(self):
        return self.sides if self.left and not self.failed else ()

    def legal_moves(self, side):
        return iter("abc")

    def play(self, moves):
        self.failed = moves["P"] != self.left.pop(0)
        self.right += not self.failed

    def ranks(self):
        return {"P": 2 if self.failed else 1}

    def result_scores(self, ranks):
        return {"P": self.right / (1 if self.chosen["worth"] == "whole" else 2)}


class Cube(Toy):
    """Its moves are words of the server's. A double is accepted or rejected; three draws win."""

    name = "cube"
    title = "Cube"
    all_sides = ("A", "B")

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.order, self.stake, self.doubled = list(self.sides), 1, False
        self.draws, self.winner = 0, None

    def to_move(self):
        return () if self.winner else (self.order[0],)

    def legal_moves(self, side):
        return iter(("accept", "reject") if self.doubled else ("draw", "double", "swap", "off"))

    def check(self, side, text):
        if (move := text.strip().lower()) in self.legal_moves(side):
            return move
        if move in ("accept", "reject", "draw", "double", "swap", "off"):
            raise IllegalMove("A double must be answered, and nothing else can be.")
        raise UnreadableMove("That is not one of the listed moves.")

    def play(self, moves):
        move = moves[self.order[0]]
        self.doubled = move == "double"
        self.stake *= 2 if move == "accept" else 1
        self.draws += move == "draw"
        if move == "reject" or self.draws == 3:
            self.winner = self.order[move == "reject"]
        self.order.reverse()

    def ranks(self):
        return {side: 1 if side == self.winner else 2 for side in self.sides}

    def result_scores(self, ranks):
        return {side: self.stake if rank == 1 else 0 for side, rank in ranks.items()}


class Prose(Toy):
    """Its moves have spaces, one starts another, and two differ only by a capital."""

    name = "prose"
    title = "Prose"
    all_sides = ("A", "B")
    case_sensitive = True
    moves = ("bxc3", "Bxc3", "take 2", "take 2 left", "left", "13/8 6/5")

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.played = []

    def to_move(self):
        return (self.sides[len(self.played) % 2],) if len(self.played) < 8 else ()

    def legal_moves(self, side):
        return iter(self.moves)

    def check(self, side, text):
        if (move := " ".join(text.split())) not in self.moves:
            raise UnreadableMove("That is not one of the listed moves.")
        return move

    def play(self, moves):
        self.played += moves.values()

    def ranks(self):
        return {"A": 1, "B": 1}

    def diagram(self, view):
        return f"Played: {' | '.join(self.played)}."


class Corridor(Toy):
    """Six steps in turn. The first two go left or right, and the rest can only go ahead."""

    name = "corridor"
    title = "Corridor"

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.steps = 0

    def to_move(self):
        return (self.sides[self.steps % 2],) if self.steps < 6 else ()

    def legal_moves(self, side):
        return iter(["left", "right"] if self.steps < 2 else ["ahead"])

    def play(self, moves):
        self.steps += 1

    def ranks(self):
        return dict.fromkeys(self.sides, 1)


class Elder(Corridor):
    """It has a `-from` of its own, and never calls a text unreadable."""

    name = "elder"
    title = "Elder"
    help = "Elder\n=====\n\nGo left or right."
    options = (Option("from", "the steps already taken", 0, 0, 6),)

    def __init__(self, players=2, options=None, rules=None):
        super().__init__(players, options, rules)
        self.steps = self.chosen["from"]

    def check(self, side, text):
        if text not in self.legal_moves(side):
            raise IllegalMove("There is no way there.")
        return text
