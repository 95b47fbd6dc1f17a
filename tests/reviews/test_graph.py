"""A review's graph says what its words say, and its lines can be played."""

import json
from itertools import pairwise
from random import Random

import pytest

from pbm._archive import site_review
from pbm._records.model import Event, Record
from pbm._records.position import Position
from pbm._records.sealing import PUBLIC
from pbm._records.setup import Setup, game_named
from pbm._reviews import analysis
from pbm._reviews.choices import STEEP
from pbm._reviews.model import from_json, to_json
from pbm._runtime.time_slicing import computed
from pbm.boards import CHANCE
from tests.reviews.samples import seed


def page_of(review, setup, events):
    steps = site_review.lay_out(review, Record(setup, events), PUBLIC, pictures=False)
    return computed("page", steps)


def corners(page):
    """The first team's curve, as places and values."""
    pairs = (map(float, pair.split(",")) for pair in page.curves[0].points.split())
    return [(x, (50 - y) / 50) for x, y in pairs]


def assert_marks_agree(review, page):
    assert len(page.marks) == len(review.turning_points) + len(review.other_faults)
    for mark in (mark for mark in page.marks if mark.point.played):
        sign = -1 if review.team_of(mark.point.side) else 1
        said = pytest.approx([mark.point.better_value, mark.point.played_value], abs=0.002)
        assert (50 - mark.y) / 50 * sign == pytest.approx(mark.point.played_value, abs=0.002)
        assert any(
            x == mark.x and [sign * one, sign * other] == said
            for (_, one), (x, other) in pairwise(corners(page))
        )


def assert_falls_are_marked(page):
    marked = {mark.x for mark in page.marks}
    pairs = pairwise(corners(page))
    assert {x for (_, one), (x, other) in pairs if abs(one - other) > STEEP + 0.01} <= marked


def at_random(game, options, number, turns):
    kind, rng = game_named(game), Random(number)
    setup = Setup(kind, ("alice", "bob"), options, kind.rules_version)
    position, events = Position(setup), []
    while not position.over:
        side = position.to_move[0]
        if side == CHANCE:
            event = Event(side, position.game.roll(rng))
        elif position.turn > turns:
            event = Event("!", f"resign {side}")
        else:
            event = Event(side, rng.choice(list(position.game.legal_moves(side))))
        events.append(position.apply(event))
    return setup, events


@pytest.mark.slow
def test_a_whole_game_of_octex_at_a_tenth_of_a_second():
    game = seed("octex", 30)
    review = analysis.review(*game, 0, 10_000)
    page = page_of(review, *game)
    assert len(review.turning_points) <= 3 < len(page.marks)
    assert_marks_agree(review, page)
    assert_falls_are_marked(page)


@pytest.mark.parametrize("number", range(2))
@pytest.mark.parametrize(
    ("game", "options", "has_luck"),
    [
        ("octex", {"size": 3}, False),
        ("connect4", {}, False),
        ("hex", {"size": 5}, False),
        ("checkers", {}, False),
        ("octrix", {"target": 10}, True),
        ("octago", {}, True),
    ],
)
def test_any_games_graph_agrees_with_its_words(game, options, has_luck, number):
    played = at_random(game, options, number, turns=6 if has_luck else 18)
    review = analysis.review(*played, 0, 300)
    page = page_of(review, *played)
    assert_marks_agree(review, page)
    if not has_luck:
        assert_falls_are_marked(page)


@pytest.mark.slow
def test_a_line_is_played_to_the_win_and_a_review_without_lines_still_opens():
    setup, events = seed("connect4", 17)
    review = analysis.review(setup, events, 0, 10_000)
    better, loses = page_of(review, setup, events).marks[-1].lines
    assert [move.text for move in better.moves] == ["8. d"]
    assert [move.text for move in loses.moves[:2]] == ["8. g", "9. d"]
    assert (len(loses.moves) > 3, loses.moves[-1].verdict) == (True, "alice won")

    *start, faults, _ = json.loads(to_json(review))
    old = from_json(json.dumps([*start, [fault[:14] for fault in faults]]))
    page = page_of(old, setup, events)
    assert [move.text for move in page.marks[-1].lines[1].moves] == ["8. g", "9. d"]
    assert_marks_agree(old, page)


def test_a_game_with_its_own_numbers_has_them_on_the_graph_and_in_the_lines():
    setup = Setup(game_named("chess"), ("alice", "bob"), {}, 1)
    moves = zip(["White", "Black"] * 2, ["f3", "e5", "g4", "Qh4#"], strict=True)
    events = [Event(*move) for move in moves]
    page = page_of(analysis.review(setup, events, 0, 1000), setup, events)
    assert [column.after for column in page.columns] == ["", *["move 1"] * 2, *["move 2"] * 2]
    assert [move.text for move in page.marks[-1].lines[1].moves] == ["2. g4", "2... Qh4#"]


@pytest.mark.parametrize(("laid", "lines"), [((), 1), (("P2 6S",), 0)])
def test_a_win_that_was_given_up_is_drawn_unless_a_card_already_lay_there(laid, lines):
    game = seed("octrix", 99, *laid, "! resign P2")
    (mark,) = page_of(analysis.review(*game, 46, 2000), *game).marks
    assert (mark.point.played, mark.point.better, len(mark.lines)) == ("", "3S", lines)
