"""Positions from random games, and what a move in one brings about."""

from functools import cache
from itertools import islice
from random import Random

import pytest

from pbm._house.search_steps import after
from pbm.boards import CHANCE
from pbm.boards._registry import games

BUILT_IN = ["octex", "octago", "octilite", "octi", "octi3base", "octrix"]
#: Options that bring the end near.
SHORT = {"octago": {"buds": 1, "branch": 3}, "octrix": {"target": 1}}


def listed(game, side):
    return list(islice(game.legal_moves(side), 1000))


def random_game(game, seed, longest=400):
    """The positions of a random game, in order."""
    rng = Random(seed)
    positions = [game]
    while game.to_move() and len(positions) < longest:
        moves = {
            side: game.roll(rng) if side == CHANCE else rng.choice(listed(game, side))
            for side in game.to_move()
        }
        positions.append(game := after(game, moves))
    return positions


def endings(name):
    """The last few positions, with a player to move, of random games that were finished."""
    for seed in range(300):
        positions = random_game(games()[name](2, SHORT.get(name)), seed)
        if not positions[-1].to_move():
            yield from (game for game in positions[-4:-1] if game.to_move() != (CHANCE,))


def has_won(game, side):
    return not game.to_move() and [s for s, rank in game.ranks().items() if rank == 1] == [side]


def rival(game, side):
    return game.sides[1 - game.sides.index(side)]


def outcomes(game, side, move):
    other = rival(game, side)
    if other not in game.to_move():
        return [after(game, {side: move})]
    return [after(game, {side: move, other: reply}) for reply in listed(game, other)]


def wins(game, side, move):
    return all(has_won(end, side) for end in outcomes(game, side, move))


def can_lose(game, side, move):
    other = rival(game, side)
    return any(
        has_won(end, other)
        or (end.to_move() == (other,) and any(wins(end, other, m) for m in listed(end, other)))
        for end in outcomes(game, side, move)
    )


@cache
def puzzles(name, is_right):
    """Three positions in which some moves are right and some are not."""
    found = []
    for game in endings(name):
        side = game.to_move()[0]
        if len({is_right(game, side, move) for move in listed(game, side)}) == 2:
            found.append((game, side))
        if len(found) == 3:
            return found
    pytest.fail(f"random games of {name} gave too few such positions")
