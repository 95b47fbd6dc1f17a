"""The house at chess: with Stockfish, without it, and with one that misbehaves."""

from random import Random

import pytest

pytest.importorskip("chess")

from pbm._house.advice import rate_moves
from pbm._house.levels import LEVELS
from pbm._house.search import choose, choose_at
from pbm._reviews.analysis import review
from pbm.boards.chess import _stockfish
from pbm.boards.programs import Program
from tests.boards.test_chess import after
from tests.records.samples import read
from tests.support.engines import require

MATE_IN_TWO = "r2qkb1r/pp2nppp/3p4/2pNN1B1/2BnP3/3P4/PPP2PPP/R2bK2R w KQkq - 1 10"


@pytest.fixture(params=[pytest.param("stockfish", marks=pytest.mark.slow), "built in"])
def _either_engine(request, monkeypatch):
    if request.param == "stockfish":
        require(_stockfish.STOCKFISH)
    else:
        monkeypatch.setattr(_stockfish, "STOCKFISH", Program("no-such-program"))


@pytest.mark.slow
@pytest.mark.usefixtures("_either_engine")
def test_a_review_finds_a_queen_that_was_given_away():
    moves = ["e4", "e5", "Nf3", "Qh4", "Nxh4", "Nc6"]
    events = "".join(f"{('White', 'Black')[n % 2]} {move}\n" for n, move in enumerate(moves))
    (record,) = read(f'[Game "chess"]\n[Players "a b"]\n{events}! resign Black')
    points = review(record.setup, record.events, 0, 6000).turning_points
    assert max(points, key=lambda each: each.better_value - each.played_value).played == "Qh4"


@pytest.mark.usefixtures("_either_engine")
@pytest.mark.parametrize("level", [2, 3])
def test_it_gives_mate_in_one_and_stops_one(level):
    game = after("e4 e5 Bc4 Nc6 Qh5")
    game.play({"Black": choose_at(game, "Black", LEVELS[level], Random(level))})
    assert "Qxf7#" not in game.moves
    assert choose_at(after("f3 e5 g4"), "Black", LEVELS[level], Random(1)) == "Qh4#"


@pytest.mark.slow
def test_stockfish_proves_a_mate_and_rates_every_move_alike_each_time():
    require(_stockfish.STOCKFISH)
    game = after(fen=MATE_IN_TWO)
    first, second = (rate_moves(game, "White", 20_000, Random(1), game.moves) for _ in range(2))
    assert first == second
    assert (first[0], len(first)) == (("Nf6+", 1, True), len(game.moves))
    assert choose(game, "White", 30, Random(1)) == "Nf6+"  # it stops once it has the mate
    assert _stockfish.STOCKFISH.is_available()


@pytest.mark.slow
def test_stockfish_knows_of_earlier_positions():
    require(_stockfish.STOCKFISH)
    game = after("Kg8 Qa2+ Kh8 Qa3 Kg8 Qa2+ Kh8", fen="7k/8/8/8/8/Q7/8/4K3 b - - 0 1")
    values = {move: value for move, value, _ in rate_moves(game, "White", 5000, Random(1), ["Qa3"])}
    assert abs(values["Qa3"]) < 0.05 < 0.9 < max(values.values())


@pytest.mark.parametrize("script", ["sleep 60", "exit 1", "yes bestmove a1a1"])
def test_an_engine_that_hangs_crashes_or_babbles_stops_nothing(script, monkeypatch):
    monkeypatch.setattr(_stockfish, "STOCKFISH", Program("sh", "-c", script))
    monkeypatch.setattr(_stockfish, "SPARE_SECONDS", 0.1)
    assert choose(after("f3 e5 g4"), "Black", 0.01, Random(1)) == "Qh4#"
    assert not _stockfish.STOCKFISH.is_available()
