"""Nim: a whole game for the pbm server."""

import re
from collections.abc import Iterator, Mapping

from pbm.boards import Game, IllegalMove, Option, UnreadableMove, View

HELP = """\
Nim
===

Take turns to remove sticks from one heap, as many as you like.
Whoever takes the last stick wins.

    a  | | |
    b  | | | |
    c  | | | | |

A move is a heap and a number: `b2` takes two sticks from heap b.

    nim challenge alice bob
    nim move 101 alice PASSWORD b2

Add `-heaps=5` to the challenge for more heaps (2 to 6).
"""


class Nim(Game):
    name = "nim"
    title = "Nim"
    summary = "Take sticks from heaps; the last stick wins"
    help = HELP
    all_sides = ("O", "X")
    options = (Option("heaps", "the number of heaps", default=3, low=2, high=6),)

    def __init__(
        self, players: int = 2, options: Mapping[str, int] | None = None, rules: int | None = None
    ) -> None:
        super().__init__(players, options, rules)
        self.heaps = {heap: 3 + n for n, heap in enumerate("abcdef"[: self.chosen["heaps"]])}
        self.mover, self.waiter = self.sides

    def to_move(self) -> tuple[str, ...]:
        return (self.mover,) if any(self.heaps.values()) else ()

    def check(self, side: str, text: str) -> str:
        found = re.fullmatch(r"([a-z])([0-9]{1,2})", "".join(text.lower().split()))
        if not found:
            raise UnreadableMove("A move is a heap and a number of sticks, such as b2.")
        heap, sticks = found[1], int(found[2])
        if not self.heaps.get(heap):
            raise IllegalMove(f"There are no sticks in heap {heap}.")
        if not 1 <= sticks <= self.heaps[heap]:
            raise IllegalMove(f"Take from 1 to {self.heaps[heap]} sticks from heap {heap}.")
        return f"{heap}{sticks}"

    def play(self, moves: Mapping[str, str]) -> None:
        move = moves[self.mover]
        self.heaps[move[0]] -= int(move[1:])
        self.mover, self.waiter = self.waiter, self.mover

    def legal_moves(self, side: str) -> Iterator[str]:
        for heap, sticks in self.heaps.items():
            for taken in range(1, sticks + 1):
                yield f"{heap}{taken}"

    def ranks(self) -> dict[str, int]:
        return {self.waiter: 1, self.mover: 2}

    def diagram(self, view: View) -> str:
        return "\n".join(f"{heap} {' |' * sticks}".rstrip() for heap, sticks in self.heaps.items())

    def news(self, view: View) -> list[str]:
        return [] if self.to_move() else [f"{view.name(self.waiter)} took the last stick."]
