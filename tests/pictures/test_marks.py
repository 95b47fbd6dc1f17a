"""A mark can be seen on whatever it lies on, in the picture as a mail has it."""

from io import BytesIO

import pytest
from PIL import Image

from pbm._pictures.png import to_png
from pbm.boards import View
from pbm.boards.connect4 import Connect4
from pbm.boards.hex import Hex
from tests.support.lines import after


def around(game, x, y, reach):
    picture = Image.open(BytesIO(to_png(game.picture(View(small=True))))).convert("RGB")
    return picture.crop((x - reach, y - reach, x + reach, y + reach))


@pytest.mark.parametrize(
    ("kind", "moves", "cell"),
    [(Connect4, "d", "d1"), (Connect4, "d c", "c1"), (Hex, "d4", "d4"), (Hex, "d4 e5", "e5")],
)
def test_the_last_move_stands_out_on_a_piece_of_either_side(kind, moves, cell):
    game = after(kind(), moves)
    inside = around(game, *game.grid.piece_centre(cell, False), 0.27 * game.grid.piece_size)
    darkest, lightest = inside.convert("L").getextrema()
    assert lightest - darkest > 120
