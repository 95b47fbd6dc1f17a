"""The fast engines, against the games' own rules on seeded random games."""

from operator import mul
from random import Random

import pytest

from pbm._house.advice import rate_moves
from pbm._house.search import choose
from pbm._house.search_steps import after
from pbm.boards._registry import games
from pbm.boards.bitboards import bits
from pbm.boards.negamax import DANGER, SETTLED, WIN
from pbm.boards.octex import Octex
from pbm.boards.octex import _weights as octex
from pbm.boards.octi import Octi3Base, OctiLite
from pbm.boards.octi import _weights as octi
from tests.boards.test_octi import arranged, crowded
from tests.house.positions import has_won, listed, random_game, rival

WEIGHTS = octex.WEIGHTS | octi.WEIGHTS
SETUPS = [
    ("octex", {}),
    ("octex", {"size": 3}),
    ("octex", {"size": 4}),
    ("octilite", {}),
    ("octilite", {"wrap": True, "drawafter": 6}),
    ("octi", {"wrap": True, "moveprongs": True}),
    ("octi3base", {}),
]
EACH_SETUP = pytest.mark.parametrize(("name", "options"), SETUPS)


def rules_of(game):
    return game.engine("O", Random(0)).rules


def positions(name, options, count=3):
    """From random games: a dozen positions each, and the last few."""
    for seed in range(count):
        played = random_game(games()[name](2, options), seed, longest=250)
        yield from played[4 : -3 : 1 + len(played) // 12] + played[-3:]


def can_win(game):
    (side,) = game.to_move()
    return any(has_won(after(game, {side: move}), side) for move in listed(game, side))


@EACH_SETUP
def test_moves_are_the_rules_own_and_lead_where_they_do(name, options):
    whole_lists = 0
    for game in positions(name, options):
        if not game.to_move():
            continue
        (side,), rules = game.to_move(), rules_of(game)
        state = rules.state_of(game)
        rare, complete = rules.rare_moves(state)
        reached = set()
        for move in (*rules.moves(state), *rare):
            text = rules.spell(game, move)
            assert game.check(side, text) == text
            reached.add(later := rules.after(state, move))
            assert later == rules.state_of(after(game, {side: text}))
        assert set(rules.sharp_moves(state, True)) <= set(rules.moves(state))
        if complete:
            whole_lists += 1
            assert reached == {rules.state_of(after(game, {side: m})) for m in listed(game, side)}
    assert whole_lists > 5


@EACH_SETUP
def test_a_glance_sees_the_end_and_a_win_in_one(name, options):
    ends = 0
    for game in positions(name, options, count=5):
        rules = rules_of(game)
        value, outlook = rules.glance(state := rules.state_of(game))
        if not game.to_move():
            ends += 1
            next_side = game.sides[len(game._board.tiles) % 2 if name == "octex" else state[0][5]]
            lead = has_won(game, next_side) - has_won(game, rival(game, next_side))
            assert (value, outlook) == (lead * WIN, SETTLED)
        elif can_win(game):
            assert (value, outlook) == (WIN - 1, SETTLED)
        else:
            assert outlook is not SETTLED
            assert value == pytest.approx(sum(map(mul, WEIGHTS[name], rules.features(state))))
            assert len(WEIGHTS[name]) == len(rules.features(state))
    assert ends


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(3, 400), (4, 150)])
def test_the_octex_engine_sees_every_kind_of_line_that_the_game_does(size, count):
    """The holes are filled first, and play goes on past a win. Else a wide line is too rare."""
    rng, steps = Random(size), set()
    for _ in range(count):
        game = Octex(2, {"size": size})
        rules, grid = rules_of(game), game._board.grid
        while (board := game._board).open:
            spot = rng.choice(list(bits(board.open & grid.holes & ~board.levels[0] or board.open)))
            game._board = board = board.with_tile(spot, rng.randrange(2), rng.choice("/\\"))
            lines = [board.winning_line((len(board.tiles) + n) % 2) for n in (0, 1)]
            surveys = rules._surveys(rules.state_of(game))
            assert [each.has_won for each in surveys] == list(map(bool, lines)), board.tiles
            steps |= {line[1] - line[0] for line in lines if line}
    assert steps == {*grid.straights, *grid.diagonals, *(2 * step for step in grid.diagonals)}


def test_a_threat_is_seen():
    game = arranged(OctiLite, "11a", "23e 56")
    assert rules_of(game).glance(rules_of(game).state_of(game))[1] is DANGER


@pytest.mark.parametrize(
    "game",
    [
        arranged(Octi3Base, "77 46b 46h", "11"),
        arranged(Octi3Base, "55a 55bh 55bh", "46 56 66"),
        arranged(Octi3Base, "77 57g 57g", "47"),
        arranged(OctiLite, "11ac", "12 23"),
        arranged(OctiLite, "11c", "22e", x_stock={"prongs": 0}),
        crowded(),
    ],
    ids=["two bases", "three", "one stays", "last pods captured", "last pod blocked", "crowded"],
)
def test_an_unusual_win_is_taken(game):
    assert has_won(after(game, {"O": choose(game, "O", 0, Random(0))}), "O")


def test_leaving_one_base_for_another_is_no_win():
    game = arranged(Octi3Base, "77 57g", "47")
    assert not rate_moves(game, "O", 0, Random(0))[0].proven


def test_its_own_pod_is_captured_if_nothing_else_stops_a_win():
    # X threatens to jump 33 and land on the base at 32. That pod has no prong to flee by.
    game = arranged(OctiLite, "33 23c", "34e 56", prongs=0)
    assert choose(game, "O", 0, Random(0)) == "23-43x"


def forced_result(game, side, plies):
    """By trying every move: 1 or -1 if either side can force a win in so many plies, else 0."""
    if not game.to_move():
        return has_won(game, side) - has_won(game, rival(game, side))
    if not plies:
        return 0
    (mover,) = game.to_move()
    wanted, results = 1 if mover == side else -1, set()
    for move in listed(game, mover):
        results.add(forced_result(after(game, {mover: move}), side, plies - 1))
        if wanted in results:
            break
    return max(results) if mover == side else min(results)


@pytest.mark.slow
def test_proofs_agree_with_trying_every_move_to_the_end():
    seen = set()
    for seed in range(25):
        played = random_game(Octex(2, {"size": 3}), seed)
        if len(played) > 11:
            game = played[10]
            for move, value, proven in rate_moves(
                game, "O", 30_000, Random(0), game.legal_moves("O")
            ):
                truth = forced_result(after(game, {"O": move}), "O", 4)
                assert (value, proven) == (truth, truth != 0)
                seen.add(truth)
    assert seen == {-1, 0, 1}


def test_a_race_is_proven_won_and_the_nearest_win_comes_first():
    game = arranged(OctiLite, "23a 54a", "11")
    best, *others = rate_moves(game, "O", 20_000, Random(0), game.legal_moves("O"))
    assert best == ("54-55", 1, True) and others[0].proven
