from dataclasses import replace

import pytest
from PIL import ImageFont

from pbm._pictures.sprite_renderer import from_sprites
from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.conformance import check_game
from pbm.boards.drawing import GLYPHS
from pbm.boards.grid import BLACK, WHITE, Columns, DarkSquares, Hexagons, Points, Scene, Squares
from tests.support.cases import for_each
from tests.support.grid_games import Dash
from tests.support.paths import ROOT
from tests.support.toys import changed

GRIDS = [Squares(8, 8), DarkSquares(8, 8), Points(19, 19), Points(5, 5)]
GRIDS += [Hexagons(5, 5), Hexagons(19, 19), Columns(7, 6)]


@pytest.mark.parametrize("grid", GRIDS, ids=repr)
@pytest.mark.parametrize("viewer", ["White", "Black"])
def test_a_full_board_fits_a_mail(grid, viewer):
    pieces = {cell: (BLACK, WHITE)[n * n % 7 % 2] for n, cell in enumerate(grid.places)}
    game = changed(Dash, grid=grid, scene=lambda _: Scene(pieces, list(pieces)[:2]))()
    view = View({"White": "alice", "Black": "b" * 40}, viewer=viewer)
    assert len(from_sprites(game.picture(view))) < 25_000
    assert max(map(len, game.diagram(view).splitlines())) <= 72


def test_cells_and_their_neighbours():
    assert set(Hexagons(5, 5).neighbours["b1"]) == {"a1", "c1", "a2", "b2"}
    assert set(Points(19, 19).neighbours["j1"]) == {"h1", "k1", "j2"}
    assert set(DarkSquares(8, 8).neighbours["11"]) == {"7", "8", "15", "16"}
    assert Points(9, 9).stars == {"c3", "c7", "g3", "g7", "e5"}
    assert Points(19, 19).stars == {f"{c}{r}" for c in "dkq" for r in (4, 10, 16)}


@for_each(
    ("grid", "typed", "read"),
    [
        *((Points(19, 19), typed, "d4") for typed in (" D4 ", "d 4", "d-4", "4d", "d04")),
        (Points(19, 19), "i4", IllegalMove),
        (Squares(8, 8), "a9", IllegalMove),
        (Squares(8, 8), "2x", UnreadableMove),
        (Squares(8, 8), "hello", UnreadableMove),
        (DarkSquares(8, 8), "09", "9"),
        (DarkSquares(8, 8), "33", IllegalMove),
        (Columns(7, 6), "7", "g"),
        (Columns(7, 6), "8", IllegalMove),
        (Columns(7, 6), "k", UnreadableMove),
    ],
)
def test_reading_a_cell(grid, typed, read):
    if isinstance(read, str):
        assert grid.read(typed) == read
    else:
        with pytest.raises(read) as refusal:
            grid.read(typed)
        assert refusal.type is read


def test_moves_with_the_same_cells_end_in_buttons():
    game = Dash()
    game.men = {"a7": "White"}
    (start,) = game.tap_choices("White")
    (end,) = game.tap_choices("White", start.text)
    assert (start.label, end.label, end.whole) == ("White a7", "To a8", False)
    last = game.tap_choices("White", end.text)
    assert [(each.text, each.area) for each in last] == [("a7-a8=q", None), ("a7-a8=r", None)]
    assert not game.tap_choices("White", "a7-a8=q")


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"picture": lambda g, v: Dash.picture(g, replace(v, viewer=None))}, "where their move"),
        ({"taps_seen_by": lambda g, _, s, b="": Dash.taps_seen_by(g, s, s, b)}, "taps_seen_by"),
        ({"_status": lambda *_: "♞"}, "an empty box"),
        ({"example_move": lambda *_: "e2-e4"}, "must return 'e2-e4'"),
        ({"move_number": lambda _: 0}, "counts from 1"),
        ({"yes_and_no": lambda *_: ("yes", "no")}, "two legal moves"),
        ({"switched_on": ("komi",)}, "switches of the server's"),
    ],
)
def test_conformance_catches(changes, rule):
    with pytest.raises(AssertionError, match=rule):
        check_game(changed(Dash, **changes))


@pytest.mark.parametrize("file", ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf"])
def test_the_glyphs_are_those_of_the_font(file):
    font = ImageFont.truetype(ROOT / "pbm/_pictures/fonts" / file, 20)
    box = bytes(font.getmask("\uffff"))
    assert {c for c in GLYPHS | set("♞●é×") if bytes(font.getmask(c)) != box} == GLYPHS  # noqa: RUF001
