"""Choosing in a game with secrets, from guesses at them and never from the true position."""

from collections import Counter
from collections.abc import Callable
from random import Random

from pbm._house.search_steps import Deadline
from pbm.boards import Game, SecretGame

#: The time is shared out for this many guesses. More are made if their searches end early.
GUESSES = 16
MOST_GUESSES = 200


def most_chosen(
    game: SecretGame, side: str, seconds: float, rng: Random, choose: Callable[[Game, float], str]
) -> str:
    """The move that `choose`, given a guess and some seconds, picks most often."""
    votes, deadline = Counter[str](), Deadline(seconds)
    for _ in range(MOST_GUESSES):
        votes[choose(game.guess(side, rng), seconds / GUESSES)] += 1
        if deadline.seconds_left() <= 0:
            break
    return votes.most_common(1)[0][0]
