"""The rules of Go: what may be played, what follows, and the score."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property

from pbm.boards.go._board import Board

PASS, DEAD, AGREE, RESUME = "pass", "dead", "agree", "resume"


class Phase(Enum):
    PLAYING = auto()
    MARKING = auto()
    ANSWERING = auto()
    OVER = auto()


@dataclass(frozen=True)
class Position:
    """Black is 0 and White is 1. They take strict turns, through the marking too."""

    board: Board
    komi: float
    stones: tuple[int, int]
    mover: int
    #: Each stone so far, with its side. A handicap's come first.
    placed: tuple[tuple[int, str], ...]
    #: Every arrangement of the stones so far.
    seen: frozenset[tuple[int, int]]
    phase: Phase = Phase.PLAYING
    passes: int = 0
    #: A marking has been turned down, so there will be no other.
    resumed: bool = False
    dead: int = 0
    last: str = ""
    #: What the last move captured.
    taken: int = 0

    @classmethod
    def start(cls, board: Board, komi: float, handicap: int) -> "Position":
        black = board.handicap(handicap)
        placed = tuple((0, name) for name in board.named(black))
        return cls(board, komi, (black, 0), int(handicap > 0), placed, frozenset([(black, 0)]))

    @property
    def own(self) -> int:
        return self.stones[self.mover]

    @property
    def other(self) -> int:
        return self.stones[1 - self.mover]

    @property
    def empty(self) -> int:
        return self.board.all ^ self.own ^ self.other

    @cached_property
    def groups(self) -> dict[str, int]:
        """Each group by its first stone, which stands for it in a marking."""
        found = (group for stones in self.stones for group in self.board.groups(stones))
        return {self.board.names[g & -g]: g for g in sorted(found, key=lambda g: g & -g)}

    def stones_after(self, point: int) -> tuple[int, int] | None:
        """After a stone on an empty point. None if that is suicide."""
        own, other, liberties = self.board.place(point, self.own, self.other)
        return None if not liberties else (other, own) if self.mover else (own, other)

    def allows(self, point: int) -> bool:
        stones = self.stones_after(point) if point & self.empty else None
        return stones is not None and stones not in self.seen

    def marking(self, stones: int) -> str:
        """The move that marks each group with one of these stones."""
        return " ".join([DEAD, *(name for name, group in self.groups.items() if group & stones)])

    def marked_by(self, move: str) -> int:
        return sum(self.groups.get(name, 0) for name in set(move.split()[1:]))

    def after(self, move: str) -> "Position":
        turned = replace(self, mover=1 - self.mover, last=move, taken=0, passes=0)
        if move == PASS:
            ended = Phase.OVER if self.resumed else Phase.MARKING
            return replace(turned, phase=ended) if self.passes else replace(turned, passes=1)
        if move == AGREE:
            return replace(turned, phase=Phase.OVER)
        if move == RESUME:
            return replace(turned, phase=Phase.PLAYING, resumed=True, dead=0)
        if self.phase is Phase.MARKING:
            return replace(turned, phase=Phase.ANSWERING, dead=self.marked_by(move))
        stones = self.stones_after(self.board.points[move])
        assert stones
        return replace(
            turned,
            stones=stones,
            placed=(*self.placed, (self.mover, move)),
            seen=self.seen | {stones},
            taken=self.other ^ stones[turned.mover],
        )

    def areas(self, dead: int) -> tuple[int, int]:
        return self.board.areas(self.stones[0] & ~dead, self.stones[1] & ~dead)

    def scores(self, dead: int) -> tuple[float, float]:
        black, white = self.areas(dead)
        total = round(white.bit_count() + self.komi, 2)
        return black.bit_count(), int(total) if total == int(total) else total

    def lead(self, dead: int) -> float:
        """Of the side to move, if these stones are taken off and the board is counted."""
        scores = self.scores(dead)
        return scores[self.mover] - scores[1 - self.mover]
