"""A position, and what a move that has passed the referee does to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pbm.boards.octi._board import Board, Direction, Pod, Square
from pbm.boards.octi._notation import Entry, Leg, Move, Prong, Route, Travel

#: The pods on one square, in ascending order.
Stack = tuple[Pod, ...]
Pods = dict[Square, Stack]


class Army(NamedTuple):
    """All that one side has. Positions share `pods`, so it is copied before any change."""

    side: str
    bases: tuple[Square, ...]
    pods: Pods
    prongs: int
    reserve: int
    captured: int = 0


class Position(NamedTuple):
    board: Board
    mover: Army
    enemy: Army

    @classmethod
    def start(cls, board: Board) -> "Position":
        form = board.form
        first, second = (
            Army(side, bases, dict.fromkeys(bases, (0,)), form.prongs, form.reserve)
            for side, bases in form.bases.items()
        )
        return cls(board, first, second)

    def army(self, side: str) -> Army:
        return self.mover if self.mover.side == side else self.enemy

    def turned(self) -> "Position":
        """The same pods with the other side to move."""
        return Position(self.board, self.enemy, self.mover)

    def stack(self, square: Square) -> Stack:
        return self.mover.pods.get(square) or self.enemy.pods.get(square, ())

    def owner(self, square: Square) -> str:
        return self.mover.side if square in self.mover.pods else self.enemy.side

    def standing(self, start: Square, lifted: int = 1) -> set[Square]:
        """The squares still occupied once some of the mover's pods are lifted from `start`."""
        squares = {*self.mover.pods, *self.enemy.pods}
        if len(self.mover.pods[start]) <= lifted:
            squares.remove(start)
        return squares

    def can_step_to(self, square: Square) -> bool:
        if square in self.mover.pods:
            return self.board.form.stacks
        return square not in self.enemy.pods

    def bases_taken(self) -> list[Square]:
        """The enemy's bases that the mover holds."""
        return [base for base in self.enemy.bases if base in self.mover.pods]

    def entry_squares(self) -> list[Square]:
        if not self.mover.reserve:
            return []
        homes = [base for base in self.mover.bases if base not in self.enemy.pods]
        return homes + self.bases_taken()

    def liberation_squares(self) -> list[Square]:
        if not (self.board.form.liberation and self.mover.captured and self.bases_taken()):
            return []
        return [base for base in self.mover.bases + self.enemy.bases if base in self.mover.pods]

    def name_for(self, square: Square, pod: Pod) -> Pod:
        """The prongs that the canonical form writes after the square."""
        return pod if len(self.mover.pods[square]) > 1 else 0

    def pod_named(self, square: Square, named: Pod) -> Pod:
        """The reverse of `name_for`."""
        stack = self.mover.pods[square]
        return named if len(stack) > 1 else stack[0]

    def walk(self, route: Route) -> Iterator[tuple[Square, Direction, Square | None, Leg]]:
        """Each leg of a legal route, after its start, its direction and the square it crosses."""
        here = route.square
        for leg in route.legs:
            way = self.board.way(here, leg.end)
            assert way is not None
            yield here, *way, leg
            here = leg.end

    def captures(self, move: Travel) -> Pods:
        """The pods that a move takes. Two routes that claim the same pod take it once."""
        claimed: dict[Square, list[Pod]] = {}
        for route in move.routes:
            for _, _, over, leg in self.walk(route):
                if over and leg.captures:
                    claimed.setdefault(over, []).extend(leg.only or self.stack(over))
        return {
            square: tuple((Counter(self.stack(square)) & Counter(pods)).elements())
            for square, pods in claimed.items()
        }

    def after(self, move: Move) -> "Position":
        side, bases, pods, prongs, reserve, captured = self.mover
        pods, enemy = pods.copy(), self.enemy
        if isinstance(move, Prong):
            pod = self.pod_named(move.square, move.named)
            _lift(pods, move.square, [pod])
            if move.old is None:
                prongs -= 1
            else:
                pod ^= 1 << move.old
            _put(pods, move.square, pod | 1 << move.new)
        elif isinstance(move, Entry):
            _put(pods, move.square, 0)
            if move.liberates:
                captured -= 1
            else:
                reserve -= 1
        else:
            # Captures go first, to spare a pod that steps on to a square which another crossed.
            for square, taken in self.captures(move).items():
                prongs += sum(pod.bit_count() for pod in taken)
                if square in pods:
                    _lift(pods, square, taken)
                    captured += len(taken)
                else:
                    enemy = _after_losing(enemy, square, taken)
            movers = [self.pod_named(route.square, route.named) for route in move.routes]
            _lift(pods, move.square, movers)
            for pod, route in zip(movers, move.routes, strict=True):
                _put(pods, route.legs[-1].end, pod)
        return Position(self.board, enemy, Army(side, bases, pods, prongs, reserve, captured))


def _after_losing(army: Army, square: Square, taken: Stack) -> Army:
    pods = army.pods.copy()
    _lift(pods, square, taken)
    return army._replace(pods=pods, captured=army.captured + len(taken))


def _lift(pods: Pods, square: Square, lifted: Iterable[Pod]) -> None:
    left = list(pods.pop(square))
    for pod in lifted:
        left.remove(pod)
    if left:
        pods[square] = tuple(left)


def _put(pods: Pods, square: Square, pod: Pod) -> None:
    pods[square] = tuple(sorted((*pods.get(square, ()), pod)))
