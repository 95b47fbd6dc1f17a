"""A mark can be seen on whatever it lies on, in the picture as a mail has it."""

from io import BytesIO

import pytest
from PIL import Image

from pbm._pictures.png import to_png
from pbm.boards import View
from pbm.boards.connect4 import Connect4
from pbm.boards.hex import Hex
from pbm.boards.octex import Octex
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


#: In each, the spot above the bump at c3 is open.
OPEN_AT_C3 = {
    "pale": "a1o/ c1x/ e1x/ a3o/ e3o/ a5o/ c5o/ e5x/ c3o/ b2o/ d2x/ b4o/ d4x/",
    "dark": "a1x/ c1o/ e1o/ a3x/ e3o/ a5x/ c5x/ e5o/ c3x/ b2x/ d2x/ b4x/ d4o/",
    "ringed in red": "a1o/ c1o/ e1x/ a3o/ e3x/ a5x/ c5x/ e5x/ c3o/ b2o/ d2x/ b4o/ d4x/",
}


@pytest.mark.parametrize("bump", OPEN_AT_C3)
def test_an_open_spot_of_octex_stands_out_on_any_bump(bump):
    game = after(Octex(), OPEN_AT_C3[bump])
    (area,) = [choice.area for choice in game.tap_choices("X") if choice.text == "c3"]
    pixels = around(game, area.x, area.y, area.width / 2).getcolors()
    assert sum(count for count, (red, green, blue) in pixels if green > max(red, blue) + 30) > 300
