import re
from textwrap import dedent
from xml.etree import ElementTree

import pytest

from pbm.boards import View
from pbm.boards.drawing import LAST_MOVE
from pbm.boards.octi import Octi, Octi3Base, OctiLite
from tests.boards.test_octi import KINDS, VIEW, arranged, play, random_games


def cut(diagram, columns, rows, top_row):
    """The ruled cells of some columns and rows, without the margins."""
    lines = diagram.splitlines()[1 + 4 * (top_row - rows[-1]) : 2 + 4 * (top_row - rows[0] + 1)]
    return [line[4 * columns[0] - 2 : 4 * columns[-1] + 3] for line in lines]


def test_the_diagram_draws_prongs_bases_and_stacks():
    diagram = arranged(Octi, "44ach 53ab 53", "99").diagram(VIEW)
    assert cut(diagram, (3, 5), (3, 4), top_row=9) == [
        "+---+---+---+",
        "|   |\\| |   |",
        "|   | o-|   |",
        "|   |   |   |",
        "+---+---+---+",
        "|   |   |   |",
        "| + |   | A |",
        "|   |   |   |",
        "+---+---+---+",
    ]
    panel = "\n".join(line[42:] for line in diagram.splitlines())
    assert "        |/\nA:  o   o\n   53, 53ab" in panel
    assert "o: alice\n   bases    33 53 73\n   prongs   25\n   reserve  4\n   captured 0" in panel


def test_the_widest_panel_fits_a_mail():
    game = arranged(Octi3Base, "33abcdefgh " * 3 + "33c " * 4, "11 11 22 22 99 99", ["wrap"])
    diagram = game.diagram(View({"O": "a" * 40, "X": "b" * 40}))
    assert max(map(len, diagram.splitlines())) <= 72
    assert diagram.count("33abcdefgh") == 3
    assert all(f"{letter}: " in diagram for letter in "ABCD")


def test_the_example_in_the_help_is_true():
    opening, drawn = re.search(r"after `(.*?)`.*?:\n\n(.*?)\n\n", OctiLite.help, re.S).groups()
    game = play(OctiLite(), opening)
    cells = [line[2:] for line in dedent(drawn).splitlines()[1:]]
    assert cells == cut(game.diagram(VIEW), (2, 5), (3, 6), top_row=7)
    assert play(game, "33-55x-57x").news(VIEW) == [
        "alice captured bob's pod on 44 and bob's pod on 56, gaining 2 prongs."
    ]


@pytest.mark.parametrize("move", ["33", "33a+b", "33a-35x()", "33c-43,33a-35", "11-99"])
def test_the_picture_marks_the_last_move(move):
    game = arranged(Octi, "33a 33c 11f", "34 34e", ["wrap"])
    assert LAST_MOVE not in game.picture(VIEW)
    assert LAST_MOVE in play(game, move).picture(VIEW)


@pytest.mark.parametrize("kind", KINDS)
def test_every_position_has_a_picture_in_which_names_stay_text(kind):
    for game, _ in random_games(kind, seed=3, turns=60):
        picture = ElementTree.fromstring(game.picture(View({"O": "<b>&", "X": "bob"})))
        assert {"<b>&", "bob", "1", "7"} <= set(picture.itertext())
