"""What a review finds, and what it must not blame."""

from random import Random

import pytest

from pbm._records.model import Event
from pbm._records.position import Position, position_after
from pbm._records.setup import Setup, game_named
from pbm._reviews import analysis, wording
from pbm._reviews.model import Kind, from_json, to_json
from pbm.boards import CHANCE
from pbm.boards.engine import BEST_FEW, Engine, Rated
from tests.reviews.samples import seed
from tests.support.secret_games import Subhunt
from tests.support.toys import Race, Tree, changed

WORK = 2000
#: With an evaluation, however blank, it is searched exactly.
Exact = changed(Race, evaluate=lambda game, side: 0.0)


def review(setup, events, given=0, work=WORK):
    return analysis.review(setup, events, given, work)


def toy(kind, lines, players=("alice", "bob"), **options):
    events = [Event(*line.split(" ", 1)) for line in lines.split(", ")]
    return Setup(kind, players, options, 1), events


def found(review):
    return [(p.turn, p.name, p.kind, p.played, p.better) for p in review.turning_points]


def after(game, side, move):
    game = game.copy()
    game.play({side: game.check(side, move)})
    return game


def wins(game, side):
    return not game.to_move() and [s for s, rank in game.ranks().items() if rank == 1] == [side]


@pytest.mark.parametrize(
    ("game", "turns", "blunder", "punishment"),
    [
        ("octex", 7, "X i3o/", "O h4o/"),
        ("octi", 9, "X 77-76", "O 75-77x"),
        ("octilite", 27, "X 36-25", "O 34-36x"),
    ],
)
def test_a_planted_move_that_loses_at_once_is_found(game, turns, blunder, punishment):
    setup, events = seed(game, turns, blunder, punishment)
    result = review(setup, events)
    point = result.turning_points[-1]
    assert (point.turn, point.name, f"{point.side} {point.played}") == (turns + 1, "bob", blunder)
    assert (point.played_value, point.before, point.after) == (-1, turns, turns + 1)
    lost = position_after(setup, events[:-1]).game
    assert wins(after(lost, "O", point.punishment), "O")
    assert f"loses by force to {point.punishment}" in wording.explanation(point)
    saved = after(position_after(setup, events[:turns]).game, "X", point.better)
    assert not any(wins(after(saved, "O", reply), "O") for reply in saved.legal_moves("O"))
    assert [each.values[0] for each in result.points[-2:]] == [1, 1]


@pytest.mark.parametrize(
    ("game", "events", "side", "blunder"),
    [("octi3base", 58, "O", "56-78x-76x"), ("octago", 65, "B", "27nw")],
)
def test_a_planted_move_that_misses_a_win_is_found(game, events, side, blunder):
    start = position_after(*seed(game, events)).game
    result = review(*seed(game, events, f"{side} {blunder}", f"! resign {side}"))
    point = result.turning_points[-1]
    assert (point.kind, point.before, point.played) == (Kind.MISSED_WIN, events, blunder)
    assert wins(after(start, side, point.better), side)


@pytest.mark.slow
def test_a_planted_tile_that_throws_away_a_lead_is_found():
    point = review(*seed("octago", 59, "B 27n", "! resign B")).turning_points[-1]
    assert (point.turn, point.name, point.played) == (33, "bob", "27n")
    assert point.played_value < 0 < point.better_value


@pytest.mark.slow
def test_a_planted_card_is_found_whatever_was_laid_against_it():
    start = position_after(*seed("octrix", 99)).game
    for card in start.legal_moves("P1"):
        result = review(*seed("octrix", 99, f"P1 {card}", "P2 6S", "! resign P2"), given=46)
        (point,) = [point for point in result.turning_points if point.name == "bob"]
        assert (point.kind, point.played, point.better) == (Kind.MISSED_WIN, "6S", "3S")
        assert (point.before, point.after) == (99, 101)


def test_sound_play_has_no_turning_point():
    assert found(review(*toy(Exact, "A 1, B 2, A 2, B 3, A 1", pile=9))) == []


def test_a_win_that_lies_beyond_the_search_is_known_from_how_the_game_went():
    # Without an evaluation, the house itself proves no more than a win in one.
    result = review(*toy(Race, "A 1, B 1, A 3", pile=5), work=400)
    assert [point.values[0] for point in result.points] == [1, 1, 1, 1]
    assert found(result) == []  # bob's other moves lost too


def test_among_many_faults_the_one_that_lost_is_always_shown():
    moves = ", ".join(f"{'AB'[n % 2]} {take}" for n, take in enumerate("222222"))
    result = review(*toy(Exact, f"{moves}, A 1", pile=13), work=3000)
    assert len(result.turning_points) == 3
    assert found(result)[-1] == (6, "bob", Kind.MISSED_WIN, "2", "3")


def test_a_persons_faults_come_before_those_of_the_house():
    moves = ", ".join(f"{'AB'[n % 2]} 2" for n in range(6))
    result = review(*toy(Exact, f"{moves}, A 1", ("alice", "house"), pile=13), work=3000)
    assert [point.name for point in result.turning_points] == ["alice", "alice", "house"]


def odds(mine):
    return ("*", {str(face): "A" if face < mine else "B" for face in range(10)})


Bet = changed(Tree, node=("A", {"sound": odds(9), "wild": odds(1)}))


def test_luck_is_neither_blamed_nor_praised():
    unlucky, lucky = review(*toy(Bet, "A sound, * 9")), review(*toy(Bet, "A wild, * 0"))
    assert (found(unlucky), unlucky.points[-1].values) == ([], [-1, 1])
    assert found(lucky) == [(1, "alice", Kind.MISTAKE, "wild", "sound")]


def test_the_luck_of_the_search_makes_no_mistake():
    """All of these bets are the same, but samples rank them differently."""
    same = changed(Tree, node=("A", {f"bet{number}": odds(5) for number in range(8)}))
    games = [toy(same, f"A bet{number}, * 0") for number in range(8)]
    assert [found(review(*game)) for game in games] == [[]] * 8


def test_a_move_that_was_overlooked_again_and_again_is_shown_once():
    node = odds(1)
    for mine in (3, 5, 7):
        node = ("A", {"sound": odds(mine + 2), "wait": node})
    node[1]["wait"][1]["sound"] = odds(5)
    result = review(*toy(changed(Tree, node=node), "A wait, A wait, A wait, * 0"), work=8000)
    assert [point.better for point in result.turning_points] == ["sound"]


def test_a_move_is_not_judged_by_a_secret_that_its_player_could_not_know():
    # c5 would have sunk it, but c2 was as likely to.
    lines = "N a1 a2 a3, S c3 c4 c5, N c3, S f6, N c4, S f5, N c2, ! resign N"
    result = review(*toy(Subhunt, lines), given=5, work=300)
    assert Kind.MISSED_WIN not in [point.kind for point in result.turning_points]
    assert result.points[5].values[0] < 1


def test_what_was_taken_back_or_given_is_not_blamed():
    assert found(review(*toy(Exact, "A 2, ! undo 1, A 1, B 1, A 3", pile=5))) == []
    setup, events = toy(Exact, "A 1, ! undo 1, A 2, B 3", pile=5)
    (point,) = review(setup, events).turning_points
    assert (point.turn, point.before, point.after) == (1, 2, 3)
    assert found(review(setup, events, given=1)) == []


def test_a_move_is_put_down_to_whoever_made_it():
    result = review(*toy(Exact, "A 2, ! replace A carol, B 3", pile=5))
    assert (result.turning_points[0].name, result.names) == ("alice", ["carol", "bob"])
    result = review(*toy(Exact, "A 2, ! swap, B 1, A 2", pile=5, swap=True))
    assert found(result) == [(2, "alice", Kind.MISSED_WIN, "1", "3")]


def test_a_game_that_was_given_up_ends_where_it_stood():
    assert review(*toy(Exact, "A 1, ! resign A", pile=5)).points[-1].values == [1, -1]


@pytest.mark.parametrize(
    ("ending", "told"), [("resign A", True), ("draw", True), ("resign B", False)]
)
def test_a_win_that_was_given_up_is_a_missed_one(ending, told):
    result = review(*toy(Exact, f"A 1, B 1, ! {ending}", pile=9))
    assert found(result) == [(3, "alice", Kind.MISSED_WIN, "", "3")] * told


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("octrix", 3, {}), ("octrix", 4, {"teams": True}), ("octago", 3, {}), ("octex", 2, {})],
)
def test_any_record_gives_a_whole_graph_and_legal_advice(game, players, options):
    rng, kind = Random(players), game_named(game)
    setup = Setup(kind, ("al", "bo", "cy", "di")[:players], options, kind.rules_version)
    position, events = Position(setup), []
    while not position.over:
        side = position.to_move[0]
        if side == CHANCE:
            event = Event(side, position.game.roll(rng))
        elif position.turn > 3 and side == position.game.to_move()[0] and rng.random() < 0.3:
            event = Event("!", f"resign {side}")
        else:
            event = Event(side, rng.choice(list(position.game.legal_moves(side))))
        events.append(position.apply(event))
    result = review(setup, events, work=1000)
    assert [point.turns for point in result.points] == list(range(position.turn))
    assert all(-1 <= value <= 1 for point in result.points for value in point.values)
    assert to_json(from_json(to_json(result))) == to_json(result)
    for point in result.turning_points:
        game = position_after(setup, events[: point.before]).game
        assert game.check(point.side, point.better) == point.better != point.played


@pytest.mark.parametrize(
    ("game", "options", "moves", "turn"),
    [
        ("connect4", {}, "d d d c e c g c a c", 9),
        ("hex", {"size": 5}, "c3 c2 d2 d1 a1 e1 a5 b2 e5 a2", 5),
        ("checkers", {}, "11-15 24-20 15-19 23x16 12x19 22-18 19-24 28x19", 7),
    ],
)
def test_a_planted_blunder_is_found_in_a_classic(game, options, moves, turn):
    kind = game_named(game)
    events = [Event(kind.all_sides[n % 2], move) for n, move in enumerate(moves.split())]
    events += [Event("!", f"resign {kind.all_sides[0]}")] * (game == "checkers")
    result = review(Setup(kind, ("alice", "bob"), options, 1), events)
    assert (turn, "alice") in [(point.turn, point.name) for point in result.turning_points]


def test_refuting_the_best_few_moves_does_not_prove_that_a_position_is_lost():
    class BestFew(Engine):
        """Sees only a win in one, and gives only the moves that it must."""

        def rate(self, moves, budget):
            won = [move for move in moves if wins(after(self.game, self.side, move), self.side)]
            return [Rated(m, 1, True) for m in won] + [Rated(m, 0) for m in moves if m not in won]

        def rate_best(self, moves, asked, budget):
            return self.rate(list(dict.fromkeys([*moves[:BEST_FEW], *asked])), budget)

    options = dict.fromkeys("abc", ("B", {"win": "B"})) | {"holds": "AB"}
    node = ("A", {"sound": ("B", {"on": ("A", options)}), "other": "AB"})
    kind = changed(Tree, node=node, engine=lambda *at: BestFew(*at))
    result = review(*toy(kind, "A sound, B on, A a, B win"))
    assert [abs(point.values[0]) == 1 for point in result.points] == [False] * 3 + [True] * 2
    assert all(point.kind is Kind.MISTAKE for point in result.turning_points if point.turn < 3)
