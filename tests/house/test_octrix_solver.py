"""The solver of Octrix's last tricks, against brute force on the game's own rules."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from operator import mul
from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.search import choose
from pbm._house.search_steps import after
from pbm.boards.engine import Budget
from pbm.boards.octrix import Octrix
from pbm.boards.octrix._matrix import solve, value_of
from pbm.boards.octrix._solver import Solver
from tests.house.positions import has_won, listed, random_game


def determinant(rows):
    if not rows:
        return 1
    return sum(
        (-1) ** n * entry * determinant([row[:n] + row[n + 1 :] for row in rows[1:]])
        for n, entry in enumerate(rows[0])
    )


def brute_value(gains):
    """The most that the rows can assure, by trying each mix that makes some columns equal."""
    assured = []
    for size in range(1, min(len(gains), len(gains[0])) + 1):
        for rows in combinations(gains, size):
            for columns in combinations(range(len(gains[0])), size):
                square = [[row[c] for c in columns] for row in rows]
                mix = [
                    determinant([*square[:n], [1] * size, *square[n + 1 :]]) for n in range(size)
                ]
                if (total := sum(mix)) and all(share * total >= 0 for share in mix):
                    means = (sum(map(mul, mix, column)) for column in zip(*rows, strict=True))
                    assured.append(min(Fraction(mean) / total for mean in means))
    return max(assured)


def brute_gains(game, payoff):
    def value(later):
        return brute_value(brute_gains(later, payoff)) if later._match.current else payoff(later)

    return [
        [value(after(game, {"P1": ours, "P2": theirs})) for theirs in listed(game, "P2")]
        for ours in listed(game, "P1")
    ]


def lead(game):
    return game._match.totals["P1",] - game._match.totals["P2",]


def outcome(game):
    return has_won(game, "P1") - has_won(game, "P2")


def ending(seed, cards, target=88):
    return random_game(Octrix(2, {"target": target}), seed, longest=10 - cards)[-1]


def test_a_matrix_is_solved_as_by_brute_force():
    rng = Random(1)
    for _ in range(150):
        height, width = rng.randint(1, 4), rng.randint(1, 4)
        gains = [[rng.randint(-2, 2) for _ in range(width)] for _ in range(height)]
        value, rows, columns = solve(gains)
        assert value == pytest.approx(brute_value(gains)) == value_of(gains)
        assert sum(rows) == pytest.approx(1) == sum(columns)
        assert min(sum(map(mul, rows, c)) for c in zip(*gains, strict=True)) == pytest.approx(value)
        assert max(sum(map(mul, columns, row)) for row in gains) == pytest.approx(value)


@pytest.mark.parametrize(("cards", "deals"), [(2, 30), (3, 30), (4, 4)])
def test_the_lead_agrees_with_brute_force(cards, deals):
    for seed in range(deals):
        search = (game := ending(seed, cards)).engine("P1", Random(0))
        to_come = Solver(Budget()).value(search._layout, search._high, search._run, (0, 0))
        so_far = search._points[0] - search._points[1]
        assert so_far + to_come == pytest.approx(brute_value(brute_gains(game, lead)))


@pytest.mark.parametrize(("cards", "deals"), [(3, 40), (4, 4)])
def test_the_last_round_is_played_to_win_and_agrees_with_brute_force(cards, deals):
    values = set()
    for seed in range(deals):
        game = ending(seed, cards, target=1)
        gains = brute_gains(game, outcome)
        rated = rate_moves(game, "P1", 10_000, Random(0))
        best = brute_value(gains)
        assert rated[0].value == pytest.approx(best if rated[0].proven else 0.99 * best, abs=1e-5)
        rows = dict(zip(listed(game, "P1"), gains, strict=True))
        assert all(each.proven == (set(rows[each.move]) in ({1}, {-1})) for each in rated)
        values.add(best)
    assert any(value.denominator > 1 for value in values), "some endings must need a mix"


def test_it_cannot_be_read():
    endings = ((game, brute_gains(game, lead)) for game in (ending(n, 3) for n in range(50)))
    game, gains = next((game, g) for game, g in endings if brute_value(g) > max(map(min, g)) + 2)
    laid = Counter(choose(game, "P1", 0, Random(seed)) for seed in range(400))
    mix = [laid[card] / 400 for card in listed(game, "P1")]
    against_a_reader = min(sum(map(mul, mix, column)) for column in zip(*gains, strict=True))
    assert against_a_reader > brute_value(gains) - 0.7
