"""What the house makes of each move in a position, for hints and reviews."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from statistics import fmean

from pbm._house.search import GUESSES, TACTICS_SECONDS, contract_search
from pbm._house.search_tactics import Tactics
from pbm.boards import Game, SecretGame
from pbm.boards.engine import WORK_PER_SECOND, Budget, Rated

__all__ = ["WORK_PER_SECOND", "Rated", "rate_moves"]


def rate_moves(
    game: Game, side: str, work: float, rng: Random, include: Iterable[str] = ()
) -> list[Rated]:
    """The best moves and the canonical ones in `include`, best first for `side`.

    A win in one is always among them, and a near win comes before a far one. The same `rng`
    gives the same answer on any machine. With secrets, only what `side` knows is used.
    """
    include = list(include)
    if not isinstance(game, SecretGame):
        return _rate(game, side, work, rng, include)
    values: dict[str, list[float]] = defaultdict(list)
    for _ in range(GUESSES):
        for each in _rate(game.guess(side, rng), side, work / GUESSES, rng, [*include, *values]):
            values[each.move].append(each.value)
    rated = [Rated(move, 0.99 * fmean(seen)) for move, seen in values.items()]
    return sorted(rated, key=lambda each: each.value, reverse=True)


def _rate(game: Game, side: str, work: float, rng: Random, include: list[str]) -> list[Rated]:
    if not (search := game.engine(side, rng)):
        search, looking = contract_search(game, side, rng), TACTICS_SECONDS * WORK_PER_SECOND
        if win := Tactics(game, side, rng).winning_move(Budget(looking)):
            include = [win, *include]
    return search.rate_best(list(dict.fromkeys([*search.moves(), *include])), include, Budget(work))
