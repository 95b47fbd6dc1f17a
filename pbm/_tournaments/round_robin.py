"""A round robin, in which every game starts at once."""

from collections.abc import Sequence
from itertools import combinations

from pbm._accounts.users import User
from pbm._matches.match import Match
from pbm._tournaments.tournaments import Tournament


def pair(
    tournament: Tournament, players: Sequence[User], boards: Sequence[Match]
) -> list[list[User]]:
    every = [
        # By parity, so that everyone moves first in half their games, give or take one.
        [players[one], players[other]][:: 1 if (one + other + round_number) % 2 else -1]
        for round_number in range(tournament.rounds)
        for one, other in combinations(range(len(players)), 2)
    ]
    return every[len(boards) :]
