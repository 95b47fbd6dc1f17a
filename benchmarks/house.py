"""How often the house beats a simple opponent in games for two, with seats alternated.

The seed fixes the opponent's dice and the draws. The house searches against the clock,
so its moves, and the figures, vary a little with the machine.
"""

import argparse
from collections import Counter
from itertools import islice
from random import Random
from time import perf_counter

from pbm._house.search import choose
from pbm._house.search_steps import DRAWN, LOST, WON, Deadline, after, result, team_of
from pbm._house.search_tactics import MOST_LEGAL, Tactics
from pbm.boards import CHANCE
from pbm.boards._registry import find_game, games


def shuffled_moves(game, side, rng):
    moves = list(islice(game.legal_moves(side), MOST_LEGAL))
    rng.shuffle(moves)
    return moves


def random_player(game, side, rng):
    return shuffled_moves(game, side, rng)[0]


def one_ahead_player(game, side, rng):
    """Takes a win in one, avoids a loss in one, and otherwise plays at random."""
    tactics, unhurried = Tactics(game, side, rng), Deadline(float("inf"))
    win = tactics.winning_move(unhurried)
    return win or tactics.safest_move(shuffled_moves(game, side, rng), unhurried)


OPPONENTS = {"random": random_player, "one-ahead": one_ahead_player}


def play(kind, number, settings, times):
    """One game's result for the house, or None if it ran too long."""
    draws, dice, guesses = (Random(f"{settings.seed} {number} {use}") for use in "abc")
    game = kind(2)
    house = game.sides[number % 2]

    def move(side):
        if side == CHANCE:
            return game.roll(draws)
        if side != house:
            return OPPONENTS[settings.against](game, side, dice)
        start = perf_counter()
        chosen = choose(game, side, settings.seconds, guesses)
        times.append(perf_counter() - start)
        return chosen

    for _ in range(settings.longest):
        if not game.to_move():
            break
        game = after(game, {side: game.check(side, move(side)) for side in game.to_move()})
    return result(game, team_of(game, house))


def main():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.house",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="GAME", help="all games if none is named")
    parser.add_argument("--games", type=int, default=100, help="games of each kind")
    parser.add_argument("--seconds", type=float, default=0.05, help="thinking time for a move")
    parser.add_argument("--against", choices=OPPONENTS, default="random", help="the opponent")
    parser.add_argument("--longest", type=int, default=600, help="turns before a game is cut off")
    parser.add_argument("--seed", type=int, default=1, help="for the opponent and the draws")
    settings = parser.parse_args()
    if settings.games < 1:
        parser.error("--games must be at least 1")
    kinds = [
        find_game(name) or parser.error(f"no game is called {name}; try {', '.join(games())}")
        for name in settings.names or games()
    ]
    for kind in kinds:
        times = []
        results = Counter(play(kind, number, settings, times) for number in range(settings.games))
        print(
            f"{kind.name} against {settings.against} at {settings.seconds:g} s: "
            f"{results[WON]} wins, {results[DRAWN]} draws, {results[LOST]} losses, "
            f"{results[None]} cut off ({results[WON] / settings.games:.0%} won); "
            f"{len(times)} moves, mean {sum(times) / max(len(times), 1):.3f} s, "
            f"longest {max(times, default=0):.3f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
