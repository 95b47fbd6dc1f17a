"""Finding a puzzle near the end of a game, by a search of every move. A worker process runs it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from time import process_time
from typing import Any

from pbm._puzzles.model import Proof, Puzzle, moves_in
from pbm._records.model import Event
from pbm._records.position import position_after
from pbm._records.setup import Setup
from pbm.boards import Game
from pbm.boards._tap_tree import MOST_CHOICES, tap_tree, whole_moves
from pbm.boards.engine import STEP, Budget, Spent

#: For one game: about four seconds. The time limit is for a plugin whose own code is slow.
WORK, MOST_SECONDS = 2_000_000, 10
#: How many of a game's last positions are looked at.
_LAST_POSITIONS = 8
#: A win in three is looked for only among so few moves, since the work grows with their cube.
_FEW_MOVES = 12
#: With more winning moves than these, or than this share of all, there is nothing to find.
_MOST_WINS, _MOST_SHARE = 3, 1 / 3


class _Unfit(Exception):
    """The position makes no puzzle, or a line from it cannot be searched in full."""


def can_give_puzzle(setup: Setup) -> bool:
    """Moves that are made at once show only in play, so the search itself turns those down."""
    is_open = setup.game.roll is Game.roll and not setup.has_secrets
    return is_open and len(setup.players) == 2 and setup.rules == setup.game.rules_version


def find_in_record(setup: Setup, events: list[Event]) -> Puzzle | None:
    moves, chosen = moves_in(position_after(setup, events)), setup.start().chosen
    options = {name: value for name, value in chosen.items() if name in setup.options}
    return find(setup.game, options, moves, Budget(WORK).within(MOST_SECONDS, process_time))


def find(
    kind: type[Game], options: Mapping[str, Any], moves: Sequence[str], budget: Budget
) -> Puzzle | None:
    """The longest win among the last positions, for either side, whether or not it was played."""
    game, positions, found = kind(2, options), [], None
    for count, move in enumerate(moves, 1):
        if len(sides := game.to_move()) != 1:
            return None
        game.play({sides[0]: move})
        if count > len(moves) - _LAST_POSITIONS and len(game.to_move()) == 1:
            positions.append((count, game.copy()))
    for count, game in reversed(positions):
        with suppress(Spent, _Unfit):
            length, proof = _solve(game, budget.part(1 / 2))
            if not found or length > found.length:
                found = Puzzle(options, game.rules, moves[:count], length, proof)
    return found


def _solve(game: Game, budget: Budget) -> tuple[int, Proof]:
    # Taps are slow to list, so they are left until the listed moves alone show a puzzle.
    quick = _Search(game, budget, with_taps=False)
    moves = list(quick.moves(game))
    lengths = (1, 2, 3) if len(moves) <= _FEW_MOVES else (1, 2)
    length = next((each for each in lengths if quick.can_win(game, each)), 0)
    if length < 2:
        raise _Unfit
    most = min(_MOST_WINS, int(len(moves) * _MOST_SHARE))
    winning = (move for move in moves if quick.is_won(quick.after(game, move), length - 1))
    if len(list(islice(winning, most + 1))) > most:
        raise _Unfit
    full = _Search(game, budget, with_taps=True)
    if full.can_win(game, length - 1):
        raise _Unfit
    proof = full.proof(game, length)
    if not 0 < len(proof["right"]) <= most:
        raise _Unfit
    return length, proof


class _Search:
    """For the side to move at the start. `length` counts the moves that this side has left."""

    def __init__(self, game: Game, budget: Budget, *, with_taps: bool) -> None:
        (self._side,) = game.to_move()
        self._budget, self._with_taps = budget, with_taps
        # What worked last time usually works again, so it is tried first.
        self._best: dict[tuple[str, int], str] = {}

    def moves(self, game: Game, first: str = "") -> Iterator[str]:
        """A game may accept moves that it does not list, such as Octi's of a stack. Taps do."""
        (side,) = game.to_move()
        listed = list(islice(game.legal_moves(side), MOST_CHOICES + 1))
        if len(listed) > MOST_CHOICES:
            raise _Unfit
        yield from sorted(listed, key=lambda move: move != first)
        if self._with_taps:
            try:
                tapped = whole_moves(tap_tree(game, side))
            except ValueError:
                raise _Unfit from None
            self._budget.spend(STEP * len(tapped))
            yield from (move for move in tapped if move not in listed)

    def after(self, game: Game, move: str) -> Game:
        self._budget.spend()
        (side,), following = game.to_move(), game.copy()
        following.play({side: move})
        if len(sides := following.to_move()) > 1 or side in sides:
            raise _Unfit  # the sides do not take turns
        return following

    def can_win(self, game: Game, length: int) -> bool:
        """The side is to move, or the game is over."""
        if not game.to_move():
            return self._has_won(game)
        for move in self.moves(game, self._best.get(("attack", length), "")):
            if self.is_won(self.after(game, move), length - 1):
                self._best["attack", length] = move
                return True
        return False

    def is_won(self, game: Game, length: int) -> bool:
        """The defender is to move, or the game is over."""
        if not game.to_move():
            return self._has_won(game)
        if not length:
            return False
        for move in self.moves(game, self._best.get(("defence", length), "")):
            if not self.can_win(self.after(game, move), length):
                self._best["defence", length] = move
                return False
        return True

    def _has_won(self, game: Game) -> bool:
        ranks = game.ranks()
        return ranks[self._side] == 1 < max(ranks.values())

    def proof(self, game: Game, length: int) -> Proof:
        """Of a position whose quickest win has this length, which is two or more."""
        right: dict[str, tuple[str, Proof | None]] = {}
        wrong: dict[str, list[str]] = {}
        for move in self.moves(game):
            following = self.after(game, move)
            if (reply := self._refutation(following, length - 1)) is not None:
                wrong.setdefault(reply, []).append(move)
                continue
            defence, defended = self._longest_defence(following, length - 1)
            right[move] = defence, self.proof(defended, length - 1) if length > 2 else None
        return {"right": right, "wrong": wrong}

    def _replies(self, game: Game) -> Iterator[tuple[str, Game]]:
        """The most natural first, since one of them is shown."""
        natural = list(islice(game.promising_moves(game.to_move()[0]), 3))
        others = (move for move in self.moves(game) if move not in natural)
        return ((move, self.after(game, move)) for move in chain(natural, others))

    def _refutation(self, game: Game, length: int) -> str | None:
        if not game.to_move():
            return ""
        holding = (move for move, then in self._replies(game) if not self.can_win(then, length))
        return next(holding, None)

    def _longest_defence(self, game: Game, length: int) -> tuple[str, Game]:
        for move, then in self._replies(game):
            if then.to_move() and (length == 1 or not self.can_win(then, length - 1)):
                return move, then
        raise _Unfit  # every reply ends the game, so the solver would have no last move
