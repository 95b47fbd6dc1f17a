"""OctagO as players meet it: moves, refusals, turns, news, drawings and the house's judgement."""

import re
from random import Random
from textwrap import indent
from xml.etree import ElementTree

import pytest

from pbm._house.levels import Level
from pbm._house.search import choose_at
from pbm.boards import CHANCE, IllegalMove, UnreadableMove, View
from pbm.boards.octago import Octago
from tests.support.cases import for_each
from tests.support.paths import ROOT
from tests.support.sweeps import sweep

VIEW = View({"R": "alice", "B": "bob", "G": "carol", "Y": "dave"})
#: With -branch=3, the next red tile kills red's branch.
RED_AT_TWO = "draw R, 1e, draw R, 2e"


def go_on(game, events):
    for text in events.split(","):
        (side,) = game.to_move()
        game.play({side: game.check(side, text)})
    return game


def played(events, players=2, **options):
    return go_on(Octago(players, options), events)


def seed_events(name):
    record = (ROOT / "seeds" / f"octago-{name}.pbm").read_text()
    return ",".join(line[2:] for line in record.partition("\n\n")[2].splitlines())


def play_at_random(game, rng):
    (side,) = game.to_move()
    move = game.roll(rng) if side == CHANCE else rng.choice(list(game.legal_moves(side)))
    game.play({side: move})


def tiles_drawn(game):
    return game.diagram(VIEW).partition("\n\n")[0]


@pytest.mark.parametrize("text", ["1sw", " 1 S W ", "01-sw", "W1 sw", "1: sw", "1 South-West"])
def test_a_move_is_read_as_people_type_it(text):
    assert played("draw R").check("R", text) == "1sw"


@pytest.mark.parametrize("text", ["", "see you", "1", "n", "1ns", "1n 2n", "²n", "9" * 9000 + "n"])
def test_other_text_is_unreadable(text):
    with pytest.raises(UnreadableMove, match="12sw"):
        played("draw R").check("R", text)


def test_a_place_is_named_from_the_lowest_tile_that_it_meets():
    game = played("draw W, 1n, draw W, 1e, draw R")
    assert game.check("R", "3n") == game.check("R", "2e") == "2e"


@for_each(
    ("events", "move", "reason"),
    [
        ("draw R", "2n", "no such tile: the newest is number 1"),
        ("draw R", "0n", "no such tile"),
        ("draw R, 1n, draw B", "1n", "R2 already lies there"),
        ("draw R, 1n, draw B", "1ne", "overlap R2. You can play 1e, 1se, 1s, 1sw or 1w."),
        ("draw R, 1n, draw B", "2n", "R2, which is red"),
        ("draw R, 1n, draw R", "1s", "W1, a blank that already meets red"),
        (f"{RED_AT_TWO}, draw R, 3e, 1w, draw R", "4e", "r4, which is dead"),
        ("draw R, 1n, draw R, 2n, draw R, 3e, draw W", "2e", "it meets R2 and R4"),
        ("draw W, 1n, draw W, 2n, draw W, 3n, draw W, 4n, draw W", "1ne", "Beside tile 1 you"),
        ("draw R, 1n", "draw G", "Nobody plays green"),
        ("draw R, 1n", "1s", "A draw is"),
    ],
)
def test_a_refusal_names_the_rule(events, move, reason):
    game = played(events, branch=3 if "dead" in reason else 7)
    with pytest.raises(IllegalMove, match=re.escape(reason)):
        game.check(game.to_move()[0], move)


def test_a_tile_with_no_place_is_set_aside_until_the_bag_has_no_more():
    game = played("draw B, 1e, draw G, 1s, draw Y, 1n, draw G, 3sw", 4, buds=20)
    go_on(game, "draw G, 5se, draw G, 5nw, draw G, 7sw, draw G, 3se, draw Y, 4w, draw B, 2ne")
    go_on(game, "draw G, 8nw, 4n")
    for _ in range(28):
        assert go_on(game, "draw R").news(VIEW) == [
            "dave drew a red tile, which has no legal place and is set aside."
        ]
    with pytest.raises(IllegalMove, match="no red tile left"):
        game.check(CHANCE, "draw R")
    assert "draw R" not in {game.roll(Random(seed)) for seed in range(50)}


def test_a_bud_is_laid_out_of_turn_and_play_passes_on_from_the_drawn_tile():
    game = played(f"{RED_AT_TWO}, draw R, 3e", 4, branch=3)
    assert game.news(VIEW) == [
        "alice's red branch at tile 2 dies: it has 3 tiles.",
        "alice must lay a red bud.",
    ]
    assert game.to_move() == ("R",)
    assert go_on(game, "4e, draw W").to_move() == ("Y",)
    assert "R alice (red): 2 buds. Living branch sizes: 1 at R5." in game.diagram(VIEW)


def test_a_player_who_cannot_pay_is_out_and_is_skipped():
    game = played(f"{RED_AT_TWO}, draw R, 3e, 4e, draw R, 5e, draw R, 6e", 3, branch=3, buds=1)
    assert game.news(VIEW)[-1] == "alice owes a bud but has none, and is out."
    assert game.still_in() == ("B", "G")
    assert go_on(game, "draw W, 7e, draw W").to_move() == ("B",)
    game.leave("G")
    assert game.to_move() == ()
    assert game.ranks() == {"B": 1, "G": 2, "R": 3}
    assert game.news(VIEW) == ["bob is the last player in."]


def test_a_leavers_tile_is_set_aside_but_not_another_players():
    game = played("draw G", 4)
    game.leave("B")
    assert game.to_move() == ("R",)
    game.leave("R")
    assert game.news(VIEW) == ["The drawn green tile is set aside."]
    assert "45 R, 45 B, 44 G" in game.diagram(VIEW)
    assert go_on(game, "draw R").to_move() == ("G",)


def test_a_leavers_debt_is_dropped_and_their_branches_then_die_for_free():
    game = played(f"{RED_AT_TWO}, draw R, 3e", 3, branch=3)
    game.leave("R")
    assert go_on(game, "draw W").to_move() == ("B",)
    go_on(game, "1w, draw R, 5w, draw R, 6w, draw R, 7w")
    assert game.news(VIEW) == ["alice's red branch at tile 6 dies: it has 3 tiles."]
    assert game.to_move() == (CHANCE,)


def test_the_most_buds_win_when_the_bag_is_empty():
    game = played(seed_events("whole-bag"), 4, buds=20)
    assert game.news(VIEW)[-1] == "The bag is empty, and bob has the most buds (18)."
    assert game.ranks() == {"B": 1, "R": 2, "Y": 2, "G": 4}


def test_leaving_with_the_last_tile_in_hand_ends_the_game():
    game = played(seed_events("whole-bag").rpartition(",")[0], 4, buds=20)
    (side,) = game.to_move()
    game.leave(side)
    assert game.to_move() == ()
    assert game.ranks()[side] == 4


def test_players_tied_for_the_most_buds_share_first_place():
    events, _, last = seed_events("whole-bag").rpartition(",")
    game = played(events, 4, buds=20)
    game.leave("B")
    assert go_on(game, last).ranks() == {"R": 1, "Y": 1, "G": 3, "B": 4}
    assert game.news(VIEW) == ["The bag is empty, and alice and dave tie for the most buds (14)."]


def test_the_help_shows_real_positions():
    game = played(f"{RED_AT_TWO}, draw B, 1s", branch=3)
    assert indent(tiles_drawn(game), "    ") in Octago.help
    assert indent(tiles_drawn(go_on(game, "draw R, 3se, 4w")), "    ") in Octago.help
    assert max(map(len, Octago.help.splitlines())) <= 72


def test_tiles_on_a_slant_are_rounded_to_the_nearest_character():
    game = played("draw W, 1n, draw B, 1se, draw B, 3e")
    assert tiles_drawn(game).splitlines()[6:] == [
        r"|  W1 |",
        r" \   /---   ---",
        "  ---/   \\ /   \\",
        r"    |  B3 |  B4 |",
        r"     \   / \   /",
        r"      ---   ---",
    ]


@sweep("seed", range(6), quick=range(1))
def test_long_games_with_leavers_are_drawn_whole(seed):
    rng = Random(seed)
    game = Octago(4, {"buds": (3, 12, 20)[seed % 3], "branch": (7, 4)[seed % 2]})
    table = game._position.table
    while game.to_move():
        before, twin = game.diagram(VIEW), game.copy()
        play_at_random(twin, rng)
        assert game.diagram(VIEW) == before
        if rng.random() < 0.005:
            game.leave(rng.choice(game.still_in()))
        else:
            play_at_random(game, rng)
        assert set(game.to_move()) <= {CHANCE, *game.still_in()}
        tiles, _, lists = game.diagram(VIEW).partition("\n\n")
        labels = [table.label(number) for number in table.tiles]
        assert sorted(re.findall(r"[A-Za-z]\d+", tiles)) == sorted(labels)
        assert tiles.count("###") == 2 * sum(label.islower() for label in labels)
        assert all(len(line) <= 72 and line == line.rstrip() for line in lists.splitlines())
        groups = re.findall(r"(\d+):((?: [nsew]+)+)", lists.partition("Legal places")[2])
        listed = [number + side for number, sides in groups for side in sides.split()]
        assert listed == [move for side in game.to_move() for move in game.legal_moves(side)]
    assert 1 in {game.ranks()[side] for side in game.still_in()}


@pytest.mark.parametrize("events", [1, 60, 291])
def test_the_picture_numbers_every_tile_within_its_frame(events):
    game = played(",".join(seed_events("whole-bag").split(",")[:events]), 4, buds=20)
    svg = ElementTree.fromstring(game.picture(View({"R": "<a&b>"})))
    texts = svg.findall("{*}text")
    numbers = [int(text.text) for text in texts if text.text.isdigit()]
    assert numbers == list(game._position.table.tiles)
    assert any(text.text.startswith("<a&b>") for text in texts)
    for text in texts:
        assert 0 < float(text.get("x")) < float(svg.get("width")) <= 800
        assert 0 < float(text.get("y")) < float(svg.get("height"))


@pytest.mark.parametrize("events", [1, 21, 59, 117, 222])
def test_every_place_to_tap_lies_whole_within_the_picture(events):
    game = played(",".join(seed_events("whole-bag").split(",")[:events]), 4, buds=20)
    (side,), width = game.to_move(), float(ElementTree.fromstring(game.picture(VIEW)).get("width"))
    places = [p.area for tile in game.tap_choices(side) for p in game.tap_choices(side, tile.text)]
    assert places
    for x, y, across, down in places:
        assert min(x - across / 2, width - x - across / 2, y - down / 2) > -0.01


def test_the_house_kills_a_rivals_branch_rather_than_start_another():
    game = played(f"{RED_AT_TWO}, draw W, 1w, draw R", branch=3)
    go_on(game, choose_at(game, "B", Level(3000), Random(0)))
    assert game.to_move() == ("R",)
    assert -1 < game.evaluate("R") == -game.evaluate("B") < 0


@pytest.mark.slow
def test_the_evaluation_alone_is_enough_to_beat_random_play():
    wins = 0
    for seed in range(20):
        rng, game, house = Random(seed), Octago(), "RB"[seed % 2]
        while game.to_move():
            if game.to_move() == (house,):
                go_on(game, choose_at(game, house, Level(0), rng))
            else:
                play_at_random(game, rng)
        wins += game.still_in() == (house,)
    assert wins >= 19
