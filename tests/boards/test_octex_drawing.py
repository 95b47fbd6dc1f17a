"""Octex: the diagram and the picture."""

import re
from math import dist
from textwrap import dedent, indent
from xml.etree import ElementTree

import pytest

from pbm.boards import View
from pbm.boards.octex import Octex
from tests.boards.test_octex import DOUBLE_LINE, FULL_PYRAMID, STACKING, VIEW, WON, played

WON_DIAGRAM = r"""
    a  b  c  d  e  f  g  h  i

9   +     +     +     +     +   9

8              ---   ---        8
              /o x\ /o x\
7   +     +  |  x --- x  |  +   7
              \x /o x\ o/
6        ---   -|  o  |-        6
        /o x\ /x \x o/ o\
5   +  |  x --- x --- o  |  +   5
        \x /x o\ x/ \o x/
4        -|  o  |-   ---        4
        /o \o x/ x\
3   +  |  o --- x  |  +     +   3
        \x o/ \x o/
2        ---   ---              2

1   +     +     +     +     +   1

    a  b  c  d  e  f  g  h  i
""".strip("\n")

BEFORE_STACKING = r"""
      ---   ---
     /x o\ /o x\
    |  x  |  o  |
     \o x/ \x o/
      ---   ---
     /x o\ /x o\
    |  o  |  x  |
     \o x/ \o x/
      ---   ---
"""
AFTER_STACKING = r"""
      ---   ---
     /x o\ /o x\
    |  x --- o  |
     \o /x o\ o/
      -|  o  |-
     /x \o x/ o\
    |  o --- x  |
     \o x/ \o x/
      ---   ---
"""
SVG = "{http://www.w3.org/2000/svg}"


def test_the_won_position_of_the_rules():
    assert played(WON).diagram(VIEW).startswith(WON_DIAGRAM + "\n\n")
    assert indent(WON_DIAGRAM, "    ") in Octex.help


@pytest.mark.parametrize(
    ("moves", "tiles"),
    [(STACKING.removesuffix("b2o/"), BEFORE_STACKING), (STACKING, AFTER_STACKING)],
)
def test_the_stacking_example_of_the_rules(moves, tiles):
    lines = played(moves).diagram(VIEW).splitlines()
    assert [line[1:14].rstrip() for line in lines[12:21]] == dedent(tiles).splitlines()[1:]


def test_the_legend_and_the_raised_spots_follow_the_board():
    text = played("a1x/ a3o/ c1o/ e1x/ e3o/ c3x/").diagram(VIEW)
    assert " 1 o\\      2 o/      3 x/      4 x\\\n" in text
    assert text.endswith("alice plays o, bob plays x.\nOpen spots above level 0: b2 d2")


def test_tiles_in_the_corners_of_the_largest_board_leave_the_coordinates_whole():
    lines = played("a17x/ q17o/ a1o/ q1x/", size=9).diagram(View()).splitlines()
    assert lines[0].split() == list("abcdefghijklmnopq")
    assert (lines[4][:9], lines[4][-9:]) == ("17|  x  |", "|  o  |17")
    assert all(len(line) <= 72 and line == line.rstrip() for line in lines)


def red_paths(svg):
    """A path is steps, each of which starts where the last one ended."""
    count, end = 0, (0, 0)
    for stamp in svg.iter(SVG + "g"):
        if (step := stamp[0]).tag == SVG + "line" and step.get("stroke") != "#ffffff":
            x, y = map(float, re.findall(r"[\d.]+", stamp.get("transform")))
            count += dist((x, y), end) > 1
            end = x + float(step.get("x2")), y + float(step.get("y2"))
    return count


@pytest.mark.parametrize(
    ("moves", "size", "words", "paths"),
    [
        ("", 9, "alice to move", 0),
        ("a1x/ a3o/ c1o/ c3x/", 5, "Boxed: open above level 0", 0),
        (STACKING, 5, "Last tile, outlined: b2o/", 2),
        (WON, 5, "Line: e3 e5 e7", 1),
        (DOUBLE_LINE, 5, "bob wins", 2),
        (FULL_PYRAMID, 3, "Drawn", 0),
    ],
)
def test_the_picture_tells_how_the_game_stands(moves, size, words, paths):
    svg = ElementTree.fromstring(played(moves, size).picture(VIEW))
    assert words in " ".join(svg.itertext())
    assert red_paths(svg) == paths


def test_the_winning_path_is_the_one_that_the_help_describes():
    board = played(WON)._board
    path = board.path(1, board.winning_line(1))
    assert [board.grid.place(square) for square in path] == [(5, 3), (5, 4), (5, 5), (4, 5), (4, 6)]


def test_the_picture_shows_where_the_path_of_a_line_stops():
    game = Octex()
    for move in "c5x/", "e5x/", "g5x/":
        assert "where it stops" not in game.picture(View())
        game.play({game.to_move()[0]: move})
    assert "where it stops" in game.picture(View())
    board = game._board
    ways = board.broken_path(1, board.newest_line(1))
    # The upper right quarter of c5, and the lower left of g5.
    assert [[board.grid.place(square) for square in way] for way in ways] == [[(3, 5)], [(6, 4)]]
