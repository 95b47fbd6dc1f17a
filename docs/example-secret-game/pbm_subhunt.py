"""Subhunt: a whole game with a secret set-up, for the pbm server."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Self

from pbm.boards import IllegalMove, SecretGame, UnreadableMove, View

HELP = """\
Each player hides a submarine on three squares in a row or a column,
such as `b2 b3 b4`. Then take turns to fire at a square, such as `e5`.
Whoever first hits all three squares of the other's submarine wins.
"""
COLUMNS, ROWS = "abcdef", "123456"
SQUARES = [column + row for column in COLUMNS for row in ROWS]
BERTHS = [" ".join(c + r for r in ROWS[n : n + 3]) for c in COLUMNS for n in range(4)]
BERTHS += [" ".join(c + r for c in COLUMNS[n : n + 3]) for r in ROWS for n in range(4)]
OTHER = {"N": "S", "S": "N"}


class Subhunt(SecretGame):
    name = "subhunt"
    title = "Subhunt"
    summary = "Hide a submarine, and sink the other one first"
    help = HELP
    all_sides = ("N", "S")

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.subs: dict[str, str] = {}
        self.shots_at: dict[str, list[str]] = {"N": [], "S": []}
        self.target = "S"

    def hits(self, side: str, berth: str | None = None) -> list[str]:
        return [shot for shot in self.shots_at[side] if shot in (berth or self.subs[side])]

    def to_move(self) -> tuple[str, ...]:
        if not self.subs:
            return self.sides
        return () if len(self.hits(OTHER[self.target])) == 3 else (OTHER[self.target],)

    def legal_moves(self, side: str) -> Iterator[str]:
        fresh = (square for square in SQUARES if square not in self.shots_at[OTHER[side]])
        return fresh if self.subs else iter(BERTHS)

    def check(self, side: str, text: str) -> str:
        squares = sorted(text.lower().split())
        if not squares or not set(squares) <= set(SQUARES):
            raise UnreadableMove("Hide on three squares, such as b2 b3 b4. Fire at one, as e5.")
        if (move := " ".join(squares)) in self.legal_moves(side):
            return move
        raise IllegalMove("Fire at one new square." if self.subs else "Hide on three in a line.")

    def play(self, moves: Mapping[str, str]) -> None:
        if self.subs:
            self.shots_at[self.target].append(moves[OTHER[self.target]])
            self.target = OTHER[self.target]
        else:
            self.subs = dict(moves)

    def ranks(self) -> dict[str, int]:
        return {self.target: 1, OTHER[self.target]: 2}

    def mask(self, side: str, move: str, view: View) -> str:
        return move if move in SQUARES else "(hidden)"

    def news(self, view: View) -> list[str]:
        if shots := self.shots_at[OTHER[self.target]]:
            return ["A hit!" if shots[-1] in self.hits(OTHER[self.target]) else "A miss."]
        return ["Both submarines have dived."]

    def diagram(self, view: View) -> str:
        lines = []
        for side in self.sides:
            marks = dict.fromkeys(self.subs.get(side, "").split() if view.knows(side) else (), "#")
            marks |= dict.fromkeys(self.shots_at[side], "o") | dict.fromkeys(self.hits(side), "X")
            lines += [f"The sea of {view.name(side)}", "  " + " ".join(COLUMNS)]
            lines += [" ".join([r, *(marks.get(c + r, ".") for c in COLUMNS)]) for r in ROWS]
        return "\n".join([*lines, "# submarine   X hit   o miss"])

    def evaluate(self, side: str) -> float:
        return (len(self.hits(OTHER[side])) - len(self.hits(side))) / 3

    def guess(self, side: str, rng: Random) -> Self:
        twin, other = self.copy(), OTHER[side]
        if self.subs:
            fitting = [berth for berth in BERTHS if self.hits(other, berth) == self.hits(other)]
            twin.subs[other] = rng.choice(fitting)
        return twin
