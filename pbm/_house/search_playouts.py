"""Monte Carlo tree search, for simultaneous moves and for games with no evaluation.

Each side keeps its own tally at each position, so none chooses knowing another's hidden move.
Where one side moves alone, results are also proven up the tree (MCTS-Solver).
"""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import islice
from math import inf, log, sqrt
from random import Random
from typing import NamedTuple

from pbm._house.search_steps import DRAWN, MOST_PROMISING, WON, promising, result, team_of
from pbm._house.search_tactics import Tactics
from pbm.boards import CHANCE, Game
from pbm.boards.engine import Budget, Engine, Rated, Spent

EXPLORATION = 1.2
#: How often a simultaneous move is picked at random. Sides that both followed a formula
#: would fall into step and try only a few of the pairings.
MIXING = 0.6
#: Events in a playout before an evaluation ends it, and before it is given up as a draw.
EVALUATE_AFTER = 16
GIVE_UP_AFTER = 300


class Proof(NamedTuple):
    """How the game ends for each side with best play, and after how many more moves."""

    scores: dict[str, float]
    moves: int


class Tally:
    """How each move of one side has fared in one position."""

    def __init__(self, side: str, moves: list[str], rng: Random, blur: float = 0) -> None:
        self.side, self.moves = side, list(dict.fromkeys(moves))
        self.proofs: dict[str, Proof] = {}
        self.visits: dict[str, int] = {}
        self._untried = rng.sample(self.moves, len(self.moves))
        self._errors = {move: rng.gauss(0, blur) for move in moves} if blur else {}
        self._totals: dict[str, float] = {}

    def mean(self, move: str) -> float:
        if move not in self.visits:
            return -inf
        return self._totals[move] / self.visits[move] + self._errors.get(move, 0)

    def certain(self, move: str) -> tuple[float, float]:
        """WON or LOST if that is proven, or else 0. Then more for a nearer win or a longer loss."""
        if not (proof := self.proofs.get(move)):
            return 0, 0
        return proof.scores[self.side], -proof.scores[self.side] * proof.moves

    def is_solved(self) -> bool:
        return len(self.proofs) == len(self.moves)

    def pick(self, rng: Random, simultaneous: bool) -> str:
        if self._untried:
            return self._untried.pop()
        visits = self.visits
        if simultaneous:
            return rng.choice(list(visits)) if rng.random() < MIXING else max(visits, key=self.mean)
        spread = EXPLORATION * sqrt(log(sum(visits.values())))
        undecided = [move for move in visits if not self.certain(move)[0]]
        return max(undecided or visits, key=lambda m: self.mean(m) + spread / sqrt(visits[m]))

    def add(self, move: str, score: float) -> None:
        self.visits[move] = self.visits.get(move, 0) + 1
        self._totals[move] = self._totals.get(move, 0.0) + score

    def prove(self, move: str, later: Proof, legal: Iterable[str]) -> Proof | None:
        """Note how a move ends. Return how the position ends, if that is now known."""
        self.proofs[move] = proof = Proof(later.scores, later.moves + 1)
        if proof.scores[self.side] == WON:
            return proof
        if not self.is_solved():
            return None
        # No promising move wins, which proves nothing until the others have been tried.
        listed = list(islice(legal, MOST_PROMISING + 1))
        if len(listed) > MOST_PROMISING:
            return None
        self._untried = [each for each in listed if each not in self.proofs]
        self.moves = list(dict.fromkeys(self.moves + listed))
        best = self.proofs[max(self.proofs, key=self.certain)]
        # A side that loses either way may yet choose which rival wins.
        equals = (p for p in self.proofs.values() if p.scores[self.side] == best.scores[self.side])
        return best if self.is_solved() and all(p.scores == best.scores for p in equals) else None


@dataclass
class Node:
    tallies: dict[str, Tally] = field(default_factory=dict)
    children: dict[tuple[str, ...], "Node"] = field(default_factory=dict)
    seen: bool = False
    proof: Proof | None = None


class Playouts(Engine):
    def __init__(self, game: Game, side: str, rng: Random) -> None:
        super().__init__(game, side, rng)
        self._teams = {each: team_of(game, each) for each in game.sides}
        self._budget = Budget()
        self._nodes: dict[bytes, Node] = {}

    def moves(self) -> list[str]:
        return promising(self.game, self.side)

    def rank(self, moves: list[str], budget: Budget, blur: float) -> list[str]:
        """The moves, best first, as far as the budget allows."""
        tally = Tally(self.side, moves, self.rng, blur)
        self._search(tally, budget, until_a_win=True)
        shuffled = self.rng.sample(tally.moves, len(tally.moves))
        if len(self.game.to_move()) > 1:  # most visits were then made at random
            return sorted(shuffled, key=tally.mean, reverse=True)
        # A mean from few visits may be luck.
        return sorted(
            shuffled,
            key=lambda move: (tally.certain(move), tally.visits.get(move, 0), tally.mean(move)),
            reverse=True,
        )

    def rate(self, moves: list[str], budget: Budget) -> list[Rated]:
        tally = Tally(self.side, moves, self.rng)
        self._search(tally, budget, until_a_win=False)
        tactics, rated = Tactics(self.game, self.side, self.rng), []
        for move in moves:
            if certain := tally.certain(move)[0] or tactics.certain_result(move):
                rated.append(Rated(move, certain, proven=True))
            elif move in tally.proofs or move not in tally.visits:
                rated.append(Rated(move, DRAWN))
            else:
                rated.append(Rated(move, 0.99 * tally.mean(move)))
        return sorted(rated, key=lambda r: (r.value, tally.certain(r.move)[1]), reverse=True)

    def _search(self, tally: Tally, budget: Budget, until_a_win: bool) -> None:
        self._budget, root = budget, Node({self.side: tally})
        with suppress(Spent):
            while not tally.is_solved() and not (until_a_win and root.proof):
                self._grow(root)

    def _grow(self, node: Node) -> None:
        """Walk down to a position not seen before, play on from it, and tally the outcome."""
        game = self.game.copy()
        path: list[tuple[Node, dict[str, str]]] = []
        known = True
        while known and (movers := game.to_move()):
            self._budget.spend()
            if movers == (CHANCE,):
                if self._can_evaluate(game):
                    break
                moves = {CHANCE: self._random_move(game, CHANCE)}
            else:
                for side in movers:
                    if side not in node.tallies:
                        node.tallies[side] = Tally(side, promising(game, side), self.rng)
                moves = {s: node.tallies[s].pick(self.rng, len(movers) > 1) for s in movers}
            path.append((node, moves))
            game.play(moves)
            key = tuple(moves.values())
            if key not in node.children:
                node.children[key] = self._node_for(game) if len(movers) == 1 else Node()
            node = node.children[key]
            known = node.seen and not node.proof and all(node is not each for each, _ in path)
            node.seen = True
        if not game.to_move():
            node.proof = Proof(self._scores(game, game.sides), 0)
        if node.proof:
            scores = node.proof.scores
            self._prove(path, node.proof)
        else:
            self._play_out(game)
            scores = self._scores(game, {side for each, _ in path for side in each.tallies})
        for each, moves in path:
            for side in moves.keys() - {CHANCE}:
                each.tallies[side].add(moves[side], scores[side])

    def _node_for(self, game: Game) -> Node:
        """The node for a position, shared by all lines that reach it. Its pickle is the key."""
        try:
            key = blake2b(pickle.dumps(game)).digest()
        except Exception:  # a plugin need not be fit to pickle, and its own code may say so
            return Node()
        return self._nodes.setdefault(key, Node())

    def _prove(self, path: list[tuple[Node, dict[str, str]]], proof: Proof) -> None:
        """Carry a known result up the path, but not through a draw or simultaneous moves."""

        def legal(side: str, depth: int) -> Iterator[str]:
            game = self.game.copy()
            for _, moves in path[:depth]:
                game.play(moves)
            yield from game.legal_moves(side)

        for depth, (node, moves) in reversed(list(enumerate(path))):
            (side, move), *others = moves.items()
            if others or side == CHANCE or move in node.tallies[side].proofs:
                return
            if not (settled := node.tallies[side].prove(move, proof, legal(side, depth))):
                return
            node.proof = proof = settled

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
            return game.check(CHANCE, game.roll(self.rng))
        return self.rng.choice(promising(game, side))

    def _can_evaluate(self, game: Game) -> bool:
        return game.evaluate(self.side) is not None

    def _scores(self, game: Game, sides: Iterable[str]) -> dict[str, float]:
        ends = {side: result(game, self._teams[side]) for side in sides}
        return {s: (game.evaluate(s) or 0.0) if end is None else end for s, end in ends.items()}
