"""Monte Carlo tree search, for simultaneous moves and for games with no evaluation.

Each side keeps its own tally at each position, so none chooses knowing another's hidden move.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random

from pbm._house.budget import Budget, Spent
from pbm._house.search_steps import LOST, Rated, promising, result, team_of
from pbm._house.search_tactics import Tactics
from pbm.boards import CHANCE, Game

EXPLORATION = 1.2
#: How often a simultaneous move is picked at random. Sides that both followed a formula
#: would fall into step and try only a few of the pairings.
MIXING = 0.6
#: Events in a playout before an evaluation ends it, and before it is given up as a draw.
EVALUATE_AFTER = 16
GIVE_UP_AFTER = 300


class Tally:
    """How each move of one side has fared in one position."""

    def __init__(self, moves: list[str], rng: Random) -> None:
        self._untried = rng.sample(moves, len(moves))
        self._visits: dict[str, int] = {}
        self._totals: dict[str, float] = {}

    def mean(self, move: str) -> float:
        return self._totals[move] / self._visits[move] if move in self._visits else -inf

    def pick(self, rng: Random, simultaneous: bool) -> str:
        if self._untried:
            return self._untried.pop()
        visits = self._visits
        if simultaneous:
            return rng.choice(list(visits)) if rng.random() < MIXING else max(visits, key=self.mean)
        spread = EXPLORATION * sqrt(log(sum(visits.values())))
        return max(visits, key=lambda move: self.mean(move) + spread / sqrt(visits[move]))

    def add(self, move: str, score: float) -> None:
        self._visits[move] = self._visits.get(move, 0) + 1
        self._totals[move] = self._totals.get(move, 0.0) + score


@dataclass
class Node:
    tallies: dict[str, Tally] = field(default_factory=dict)
    children: dict[tuple[str, ...], "Node"] = field(default_factory=dict)


class Playouts:
    def __init__(self, game: Game, side: str, rng: Random) -> None:
        self._game = game
        self._side = side
        self._teams = {each: team_of(game, each) for each in game.sides}
        self._rng = rng
        self._budget = Budget()

    def moves(self) -> list[str]:
        return promising(self._game, self._side)

    def choose(self, moves: list[str], budget: Budget, blur: float) -> str:
        return self.rank(moves, budget, blur)[0]

    def rank(self, moves: list[str], budget: Budget, blur: float) -> list[str]:
        """The moves, best first, as far as the budget allows."""
        tally = self._tally(moves, budget)
        return sorted(moves, key=lambda m: tally.mean(m) + self._rng.gauss(0, blur), reverse=True)

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        tally, tactics = self._tally(moves, budget), Tactics(self._game, self._side, self._rng)
        rated = [
            Rated(move, 0.99 * tally.mean(move) if tally.mean(move) >= LOST else 0.0)
            if (certain := tactics.certain_result(move)) is None
            else Rated(move, certain, proven=True)
            for move in moves
        ]
        return sorted(rated, key=lambda each: each.value, reverse=True)

    def _tally(self, moves: list[str], budget: Budget) -> Tally:
        self._budget, tally = budget, Tally(moves, self._rng)
        root = Node({self._side: tally})
        with suppress(Spent):
            while True:
                self._grow(root)
        return tally

    def _grow(self, node: Node) -> None:
        """Walk down to a position not seen before, play on from it, and tally the outcome."""
        game = self._game.copy()
        picked: list[tuple[Tally, str, str]] = []
        known = True
        while known and (movers := game.to_move()):
            self._budget.spend()
            if movers == (CHANCE,):
                if self._can_evaluate(game):
                    break
                moves = {CHANCE: self._random_move(game, CHANCE)}
            else:
                moves = {}
                for side in movers:
                    if side not in node.tallies:
                        node.tallies[side] = Tally(promising(game, side), self._rng)
                    moves[side] = node.tallies[side].pick(self._rng, len(movers) > 1)
                    picked.append((node.tallies[side], side, moves[side]))
            game.play(moves)
            key = tuple(moves.values())
            known = key in node.children
            node = node.children.setdefault(key, Node())
        self._play_out(game)
        scores = {side: self._score(game, side) for side in {side for _, side, _ in picked}}
        for tally, side, move in picked:
            tally.add(move, scores[side])

    def _play_out(self, game: Game) -> None:
        for played in range(GIVE_UP_AFTER):
            self._budget.spend()
            movers = game.to_move()
            # Playing past a fresh deal or draw would only add noise to an evaluation.
            far_enough = played == EVALUATE_AFTER or movers == (CHANCE,)
            if not movers or (far_enough and self._can_evaluate(game)):
                return
            game.play({side: self._random_move(game, side) for side in movers})

    def _random_move(self, game: Game, side: str) -> str:
        if side == CHANCE:
            return game.check(CHANCE, game.roll(self._rng))
        return self._rng.choice(promising(game, side))

    def _can_evaluate(self, game: Game) -> bool:
        return game.evaluate(self._side) is not None

    def _score(self, game: Game, side: str) -> float:
        ended = result(game, self._teams[side])
        return (game.evaluate(side) or 0.0) if ended is None else ended
