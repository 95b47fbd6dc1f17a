"""Octex: the rules, the notation and the news."""

from itertools import product
from random import Random

import pytest

from pbm.boards import IllegalMove, UnreadableMove, View
from pbm.boards.octex import Octex
from tests.support.cases import for_each

STACKING = r"a3x\ c3o\ a1o/ c1x\ b2o/"
WON = r"e7x/ g7x/ c5x/ e5x\ g5o/ c3o\ e3x/ d4o/ f6o\ "
DOUBLE_LINE = r"""
    c3x\ c9o\ e9o\ a3o/ i9o\ a5x/ c5o/ g3o/ b4x/ e3o/ c7x\ c1x/ e1o\ g9x/ a7o/ e5x\ b6x/ g5x/ g7x/
    f4o/ a9o/ d4o\ i1x\ i5x/ i7o/ g1o\ h8x/ i3o\ h2x/ e7o\ a1o\ d2o\ h6x/ f6o\ b2o\ h4o\ c3x\
"""
FULL_PYRAMID = r"e3o\ a1x\ a3x/ c1o/ c3o/ e5x/ e1x/ c5x/ d4o/ d2o/ b2o\ a5x\ b4x\ c3o/"
VIEW = View({"O": "alice", "X": "bob"})


def played(moves, size=5):
    game = Octex(options={"size": size})
    for move in moves.split():
        (side,) = game.to_move()
        game.play({side: game.check(side, move)})
    return game


class Referee:
    """The rules written out square by square, as a check on the game's bit masks."""

    def __init__(self, size):
        self.span = range(2 * size - 1)
        self.tiles, self.bumps, self.paint = set(), {}, {}

    def open_spots(self):
        found = {}
        for x, y in product(self.span, repeat=2):
            for level in self.span:
                around = {(x + i, y + j, level - 1) for i, j in product((-1, 1), repeat=2)}
                held = around <= self.tiles if level else x % 2 == y % 2 == 0
                if held and (x, y, level) not in self.tiles:
                    found[f"{chr(ord('a') + x)}{y + 1}"] = x, y, level
        return found

    def lay(self, move):
        x, y, level = self.open_spots()[move[:-2]]
        bump, diagonal = move[-2:]
        self.tiles.add((x, y, level))
        self.bumps[x, y] = bump
        for i, j in product((0, 1), repeat=2):
            joined = (i == j) == (diagonal == "/")
            self.paint[x + i, y + j] = bump if joined else "ox".replace(bump, "")

    def squares(self, spot, colour):
        around = {(spot[0] + i, spot[1] + j) for i, j in product((0, 1), repeat=2)}
        return {square for square in around if self.paint[square] == colour}

    def joins(self, start, end, colour):
        seen = list(self.squares(start, colour))
        for x, y in seen:
            beside = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
            seen += [at for at in beside if self.paint.get(at) == colour and at not in seen]
        return not self.squares(end, colour).isdisjoint(seen)

    def winners(self):
        found = set()
        steps = [(2, 0), (0, 2), (1, 1), (1, -1), (2, 2), (2, -2)]
        for ((x, y), colour), (i, j) in product(self.bumps.items(), steps):
            middle, end = (x + i, y + j), (x + 2 * i, y + 2 * j)
            between = [(x + k * i // 2, y + k * j // 2) for k in (1, 3) if abs(i * j) == 4]
            if (
                self.bumps.get(middle) == self.bumps.get(end) == colour
                and not any(spot in self.bumps for spot in between)
                and self.joins((x, y), end, colour)
            ):
                found.add(colour.upper())
        return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "games"), [(3, 40), (4, 20), (5, 12), (6, 3), (7, 2), (8, 1), (9, 1)]
)
def test_random_games_agree_with_a_plain_referee(size, games):
    rng = Random(size)
    for _ in range(games):
        game, referee = played("", size), Referee(size)
        while game.to_move():
            (side,) = game.to_move()
            moves = list(game.legal_moves(side))
            assert not referee.winners()
            assert {move[:-2] for move in moves} == set(referee.open_spots())
            assert set(game.promising_moves(side)) <= set(moves)
            assert game.evaluate("O") == -game.evaluate("X")
            move = rng.choice(moves)
            game.play({side: move})
            referee.lay(move)
        winners = referee.winners()
        assert winners or not referee.open_spots()
        if len(winners) == 2:
            winners.remove(side)
        assert {side for side, rank in game.ranks().items() if rank == 1} == (winners or {"O", "X"})


def test_a_path_over_a_raised_tile_wins_even_for_the_player_who_did_not_move():
    before = played(WON.replace("f6o\\", ""))
    assert before.to_move() == ("O",)
    game = played(WON)
    assert game.ranks() == {"O": 2, "X": 1}
    assert game.news(VIEW) == [
        "The tile sits on level 1.",
        "bob has a line of x bumps at e3 e5 e7, and a path joins its ends.",
    ]


def test_the_mover_loses_on_a_double_line():
    game = played(DOUBLE_LINE)
    assert game.ranks() == {"O": 2, "X": 1}
    news = game.news(VIEW)
    assert news[0] == "The tile sits on level 2 and hides the x bump beneath it."
    assert news[-1] == "That tile made a line for both players, so alice, who laid it, loses."


def test_a_full_pyramid_is_a_draw():
    game = played(FULL_PYRAMID, size=3)
    assert (game.to_move(), game.ranks()) == ((), {"O": 1, "X": 1})
    assert "The pyramid is full" in game.news(VIEW)[-1]


@pytest.mark.parametrize(
    ("moves", "news"),
    [
        ("", []),
        ("e5x/", []),
        ("a1x/ a3o/ c1o/ c3x/", ["A hole opens on level 1 at b2."]),
        ("a1x/ a3o/ c1o/ e1x/ e3o/ c3x/", ["Holes open on level 1 at b2 d2."]),
        ("a1x/ c1x/ e1x/", ["The x bumps at a1 c1 e1 are in a line, but no path joins its ends."]),
    ],
)
def test_news_of_an_ordinary_move(moves, news):
    assert played(moves).news(VIEW) == news


@for_each(
    ("typed", "move"),
    [
        ("E5X/", "e5x/"),
        (" e 5  o \\ ", "e5o\\"),
        ("e5-1", "e5o\\"),
        ("e5 - 2", "e5o/"),
        ("e5\N{EN DASH}3", "e5x/"),
        ("e5 4", "e5x\\"),
        ("e5/x", "e5x/"),
        ("e5x\\\\", "e5x\\"),
        ("a11-1", "a11o\\"),
        ("a1 1", "a1o\\"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, move):
    assert played("", size=6).check("O", typed) == move


@pytest.mark.parametrize("typed", ["", "good luck", "hunter2", "e5x/ e7x/", "e" + "5" * 9000])
def test_other_text_is_unreadable(typed):
    with pytest.raises(UnreadableMove, match="such as e5x/"):
        played("").check("O", typed)


@for_each(
    ("typed", "reason"),
    [
        ("k1x/", "off the board, which has columns a to i and rows 1 to 9"),
        ("a0x/", "off the board"),
        ("b1x/", "no hole at b1"),
        ("a1x/", "rises no higher"),
        ("b2x/", "rises no higher"),
        ("c3x/", "filled.*level 1.*lacks b4 d2 d4"),
        ("d2x/", "no hole at d2 yet.*lacks e1 e3"),
        ("e5", "which of the four tiles"),
        ("e5x", "which of the four tiles"),
        ("e5-5", "which of the four tiles"),
    ],
)
def test_a_refusal_names_the_rule(typed, reason):
    with pytest.raises(IllegalMove, match=reason) as refusal:
        played(STACKING).check("X", typed)
    assert not isinstance(refusal.value, UnreadableMove)


def test_a_refusal_lists_the_open_spots_when_they_are_few():
    with pytest.raises(IllegalMove, match=r"Open spots: a5 c5 e1 e3 e5\.$"):
        played(STACKING, size=3).check("X", "a1x/")


@pytest.mark.parametrize("size", [2, 10])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="from 3 to 9"):
        Octex(options={"size": size})


def test_a_copy_plays_on_alone():
    game = played(STACKING)
    game.copy().play({"X": "e5x/"})
    assert game.diagram(VIEW) == played(STACKING).diagram(VIEW)


def test_the_evaluation_sees_a_win_in_one_by_mending_a_path():
    game = played(WON.replace("f6o\\", "a9o/"))
    assert game.evaluate("X") > 0.9
    assert next(game.promising_moves("X")).startswith("f6")
