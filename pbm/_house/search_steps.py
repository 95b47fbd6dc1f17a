"""What every part of the search needs: capped move lists, results and draws."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from random import Random

from pbm.boards import CHANCE, Game

WON, DRAWN, LOST = 1.0, 0.0, -1.0
#: The most moves searched in one position.
MOST_PROMISING = 300
CHANCE_SAMPLES = 12


def promising(game: Game, side: str) -> list[str]:
    return list(islice(game.promising_moves(side), MOST_PROMISING))


def after(game: Game, moves: Mapping[str, str]) -> Game:
    position = game.copy()
    position.play(moves)
    return position


def team_of(game: Game, side: str) -> frozenset[str]:
    return frozenset(next((team for team in game.teams() if side in team), (side,)))


def result(game: Game, team: frozenset[str]) -> float | None:
    """How the game has ended for a team, or None while the team plays on."""
    if game.to_move():
        return LOST if team.isdisjoint(game.still_in()) else None
    first = {side for side, rank in game.ranks().items() if rank == 1}
    if team.isdisjoint(first):
        return LOST
    return WON if first <= team else DRAWN


def sample_chance(game: Game, rng: Random) -> list[tuple[str, float]]:
    """Some of the events that chance may bring next, each with its share of the samples."""
    rolls = Counter(game.roll(rng) for _ in range(CHANCE_SAMPLES))
    return [(game.check(CHANCE, roll), n / CHANCE_SAMPLES) for roll, n in rolls.most_common()]
