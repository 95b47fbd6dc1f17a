"""Fit the weights of a game's engine, and write them to the _weights.py beside it.

The house plays itself. Each position is fitted to a blend of those that followed it and the result,
which is known as TD(lambda). Octrix is fitted to the exact values of random rounds.
"""

import argparse
import runpy
import textwrap
from importlib import import_module
from math import tanh
from operator import mul
from pathlib import Path
from random import Random

from pbm._house.levels import Level
from pbm._house.search import choose_at
from pbm._house.search_steps import result
from pbm.boards import CHANCE
from pbm.boards._registry import games
from pbm.boards.engine import Budget
from pbm.boards.negamax import SETTLED
from pbm.boards.octago import _standings
from pbm.boards.octrix import _solver

PACKAGES = ("octex", "octi", "octago", "octrix")
#: Quick, and erratic enough to meet many kinds of position.
PLAYER = Level(work=500, blur=0.1)
RANDOM_MOVES = 0.04
LONGEST = 300
LAMBDA = 0.8
#: How many positions' worth of trust the weights have that a round starts with.
INERTIA = 10


def dot(left, right):
    return sum(map(mul, left, right))


def features_of(game):
    """For the first side, or None in a position that is not judged by its features."""
    if game.name == "octago":
        position = game._position
        if position.drawn:
            return None
        sides = _standings.features(position)
        sign = 1 if position.turn == game.sides[0] else -1
        ours, (theirs,) = sides.pop(position.turn), sides.values()
        return [sign * fact for fact in ours] + [-sign * fact for fact in theirs]
    rules = game.engine(game.to_move()[0], Random(0)).rules
    state, sign = rules.state_of(game), 1 if game.to_move() == game.sides[:1] else -1
    if rules.glance(state)[1] is SETTLED:
        return None
    return [sign * fact for fact in rules.features(state)]


def self_play(kind, rng):
    """The features of one game's positions, and its result."""
    game, rows = kind(2), []
    while game.to_move() and len(rows) < LONGEST:
        (side,) = game.to_move()
        if row := features_of(game):
            rows.append(row)
        if side == CHANCE:
            move = game.roll(rng)
        elif row and rng.random() < RANDOM_MOVES:
            move = rng.choice(list(game.promising_moves(side)))
        else:
            move = choose_at(game, side, PLAYER, rng)
        game.play({side: move})
    return rows, result(game, frozenset(game.sides[:1])) or 0.0


def least_squares(rows, errors, trust):
    """The change of weights that best explains the errors. Each row counts as much as its trust."""
    columns = list(zip(*rows, strict=True))
    table = []
    for n, column in enumerate(columns):
        trusted = list(map(mul, column, trust))
        table.append([dot(trusted, other) for other in columns] + [dot(trusted, errors)])
        table[n][n] += INERTIA * (table[n][n] / len(rows) + 0.1)
    for n, pivot in enumerate(table):
        pivot[:] = [entry / pivot[n] for entry in pivot]
        for row in table:
            if row is not pivot:
                row[:] = [entry - row[n] * by for entry, by in zip(row, pivot, strict=True)]
    return [row[-1] for row in table]


def refitted(now, played):
    """One Newton step of logistic regression."""
    rows, errors, trust = [], [], []
    for positions, target in played:
        for row in reversed(positions):
            value = tanh(dot(now, row))
            slope = max(1 - value**2, 0.02)
            rows.append(row)
            errors.append((target - value) / slope)
            trust.append(slope)
            target = LAMBDA * target + (1 - LAMBDA) * value
    return tuple(map(float.__add__, least_squares(rows, errors, trust), now))


def fitted_to_rounds(now, count, rng):
    rows, errors = [], []
    for _ in range(count):
        cards = [rng.choice(hand) for hand in rng.sample(["br", "BR"] * 7, 14)]
        solver = _solver.Solver(Budget())
        solver.value("".join(cards), rng.random() < 0.5, rng.choice([-1, 1]), (0, 0))
        for size in range(3, 8):
            known = [each for each in solver.known.items() if len(each[0][0]) == 2 * size]
            for (layout, high, run, _), value in rng.choices(known, k=20):
                rows.append(_solver.features(layout, high, run))
                errors.append(value - dot(now, rows[-1]))
    return tuple(map(float.__add__, least_squares(rows, errors, [1] * len(rows)), now))


def weights_modules():
    """For each built-in game, the module that holds its weights."""
    modules = (import_module(f"pbm.boards.{package}._weights") for package in PACKAGES)
    return {name: module for module in modules for name in module.WEIGHTS}


def save(module, name):
    path = Path(module.__file__)
    # Another run may be fitting another form of the game.
    saved = runpy.run_path(str(path))["WEIGHTS"] | {name: module.WEIGHTS[name]}
    lines = [f'"""{module.__doc__}"""', "", "WEIGHTS: dict[str, tuple[float, ...]] = {"]
    for game, row in saved.items():
        numbers = textwrap.wrap(" ".join(f"{weight:.3f}," for weight in row), 92)
        lines += [f'    "{game}": (', *(" " * 8 + line for line in numbers), "    ),"]
    path.write_text("\n".join([*lines, "}  # fmt: skip", ""]))


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.house_tuning", description=__doc__)
    modules = weights_modules()
    parser.add_argument("name", choices=modules, metavar="GAME")
    parser.add_argument("--rounds", type=int, default=4, help="of play and then fitting")
    parser.add_argument("--games", type=int, default=200, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    settings = parser.parse_args()
    name, rng, played = settings.name, Random(f"tuning {settings.seed}"), []
    weights = modules[name].WEIGHTS
    for number in range(settings.rounds):
        if name == "octrix":
            weights[name] = fitted_to_rounds(weights[name], settings.games, rng)
        else:
            played += [self_play(games()[name], rng) for _ in range(settings.games)]
            for _ in range(2):
                weights[name] = refitted(weights[name], played)
        save(modules[name], name)
        print(f"{name}: round {number + 1} is fitted", flush=True)


if __name__ == "__main__":
    main()
