"""Octrix: tricks, scores, leaving, the notation and what the players are shown."""

from random import Random
from xml.etree import ElementTree

import pytest

from pbm.boards import CHANCE, IllegalMove, UnreadableMove, View
from pbm.boards.octrix import Octrix
from tests.support.sweeps import sweep

NAMES = {"P1": "alice", "P2": "bob", "P3": "carol", "P4": "dave"}
VIEW = View(NAMES)
RULES_DEAL = (
    "deal AC,2S,3C,4C,5C,6C,7C,8C/AD,2D,3D,4D,5D,5H,6D,8D"
    "/AH,2H,3H,4H,6H,7D,7H,8H/AS,2C,3S,4S,5S,6S,7S,8S"
)
# With black cards alone every trick is high. Each string is a hand in the order played.
SWEEP = ("AS 2S 3S 4S 5S 6S 7S 8S", "AC 2C 3C 4C 5C 6C 7C 8C")
TWO_THREE_FOUR_SEVEN = ("AC 2S 3S 4S 5C 6C 7S 8C", "AS 2C 3C 4C 5S 6S 7C 8S")
FOUR_EACH = ("AS 2S 3S 4S 5C 6C 7C 8C", "AC 2C 3C 4C 5S 6S 7S 8S")


def lay(game, *moves):
    sides = game.to_move()
    game.play({side: game.check(side, move) for side, move in zip(sides, moves, strict=True)})
    return game


def play_round(game, hands):
    hands = [hand.split() for hand in hands]
    lay(game, "deal " + "/".join(map(",".join, hands)))
    for cards in list(zip(*hands, strict=True))[:7]:
        lay(game, *cards)
    return game


def play_on(game, rng):
    moves = [
        game.roll(rng) if side == CHANCE else rng.choice(list(game.legal_moves(side)))
        for side in game.to_move()
    ]
    return lay(game, *moves)


def dealt(**options):
    return lay(Octrix(4, options), RULES_DEAL)


def test_the_trick_in_the_rules():
    assert lay(dealt(), "2S", "5H", "7D", "2C").news(VIEW) == [
        "Trick 1: alice 2S, bob 5H, carol 7D, dave 2C.",
        "carol takes it with 7D, the highest card.",
        "The highest and lowest cards, 7D and 2C, are red and black, so LOW takes trick 2.",
    ]


def test_suits_break_ties_both_ways():
    game = lay(dealt(), "8C", "8D", "8H", "2C")
    assert game.news(VIEW)[1] == "carol takes it with 8H, the highest card."
    assert lay(game, "AC", "AD", "AH", "AS").news(VIEW)[1:] == [
        "alice takes it with AC, the lowest card.",
        "The highest and lowest cards, AS and AC, are both black, so HIGH takes trick 3.",
    ]


def test_the_eighth_trick_plays_itself_and_runs_are_squared():
    game = play_round(Octrix(), TWO_THREE_FOUR_SEVEN)
    assert game.to_move() == (CHANCE,)
    assert game.news(VIEW)[0] == "Round 1 is over: alice scored 10, bob scored 6."
    assert game.news(VIEW)[1].endswith("and bob the last with 8S.")
    assert game.news(VIEW)[4:] == [
        "Trick 8 plays itself, with one card each: alice 8C, bob 8S.",
        "Round 1: alice scored 10 (3x3 + 1x1), for a total of 10.",
        "Round 1: bob scored 6 (1x1 + 2x2 + 1x1), for a total of 6.",
    ]


def test_totals_carry_on_to_the_target():
    game = play_round(Octrix(), SWEEP)
    assert game.evaluate("P1") == -game.evaluate("P2") > 0.5
    play_round(game, SWEEP)
    assert (game.to_move(), game.ranks()) == ((), {"P1": 1, "P2": 2})
    assert game.news(VIEW)[-2:] == [
        "Round 2: bob scored 0 (no tricks), for a total of 0.",
        "The highest total, 128, reaches the target of 88 and wins for alice.",
    ]


def test_a_tie_at_the_target_plays_another_round():
    game = play_round(Octrix(2, {"target": 16}), FOUR_EACH)
    assert "is tied, so another round" in game.news(VIEW)[-1]
    assert play_round(game, SWEEP[::-1]).ranks() == {"P1": 2, "P2": 1}


def test_partners_form_runs_together():
    hands = [
        "AS 2D 3S 4D 5S 6D 7S 8D",
        "AC 2C 3C 4C 5C 6C 7C 8C",
        "AD 2S 3D 4S 5D 6S 7D 8S",
        "AH 2H 3H 4H 5H 6H 7H 8H",
    ]
    game = play_round(Octrix(4, {"teams": True, "target": 64}), hands)
    assert "Round 1: alice and carol scored 64 (8x8), for a total of 64." in game.news(VIEW)
    assert game.ranks() == {"P1": 1, "P2": 2, "P3": 1, "P4": 2}


def test_leaving_deals_the_round_again_and_keeps_the_totals():
    game = play_round(Octrix(3), (*TWO_THREE_FOUR_SEVEN[::-1], "AD 2D 3D 4D 5D 6D 7D 8D"))
    play_on(play_on(game, Random(1)), Random(1))
    game.leave("P3")
    assert (game.to_move(), game.still_in()) == ((CHANCE,), ("P1", "P2"))
    assert "dealt again" in game.news(VIEW)[0]
    assert "carol (out)" in game.diagram(VIEW)
    assert "Round 2: alice scored 16 (4x4), for a total of 22." in play_round(game, FOUR_EACH).news(
        VIEW
    )
    game.leave("P1")
    assert (game.to_move(), game.ranks()) == ((), {"P1": 2, "P2": 1, "P3": 3})
    assert game.news(VIEW) == ["bob is the last player left."]


def test_the_team_of_a_player_who_leaves_loses():
    game = dealt(teams=True)
    game.leave("P3")
    assert (game.to_move(), game.ranks()) == ((), {"P1": 2, "P2": 1, "P3": 2, "P4": 1})
    assert game.news(VIEW) == ["Without carol, that team loses to bob and dave."]


@pytest.mark.parametrize(
    ("players", "options", "reason"),
    [(3, {"teams": True}, "four players"), (2, {"target": 0}, "1 to 999")],
)
def test_choices_that_do_not_combine(players, options, reason):
    with pytest.raises(ValueError, match=reason):
        Octrix(players, options)


@pytest.mark.parametrize(
    "typed", ["AD", " a d ", "da", "1D", "d1", "A♦", "A♦\ufe0f", "♢a", "Ace of Diamonds"]
)
def test_cards_are_read_as_people_type_them(typed):
    assert dealt().check("P2", typed) == "AD"


@pytest.mark.parametrize("typed", ["", "good luck", "7", "7D 8D", "7X", "7" * 9000])
def test_other_text_is_unreadable(typed):
    with pytest.raises(UnreadableMove, match="such as 7D"):
        dealt().check("P1", typed)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("7D", "not hold 7D. Your cards are AC 2S 3C 4C 5C 6C 7C 8C"),
        ("KH", "only the ace to the 8"),
    ],
)
def test_a_refused_card(typed, reason):
    with pytest.raises(IllegalMove, match=reason):
        dealt().check("P1", typed)


@pytest.mark.parametrize(
    ("deal", "reason"),
    [
        ("draw R", "A deal is"),
        (RULES_DEAL.rpartition("/")[0], "needs 4 hands"),
        (RULES_DEAL.replace("AC,", ""), "8 cards"),
        (RULES_DEAL.replace("AD", "AC"), "repeats AC"),
    ],
)
def test_a_refused_deal(deal, reason):
    with pytest.raises(IllegalMove, match=reason):
        Octrix(4).check(CHANCE, deal)


def test_a_deal_is_sorted_and_announced():
    game = Octrix(4)
    assert game.check(CHANCE, RULES_DEAL.replace("AC,2S", "2S, AC").lower()) == RULES_DEAL
    assert lay(game, RULES_DEAL).news(VIEW)[:2] == [
        "Round 1 is dealt, and HIGH takes its first trick.",
        "alice holds AC 2S 3C 4C 5C 6C 7C 8C.",
    ]


def test_the_diagram():
    game = lay(Octrix(), "deal AC,AD,2C,3C,4C,5C,7S,8D/AH,2H,3H,4H,5H,6S,7C,8S")
    assert lay(game, "AC", "2H").diagram(View(NAMES, frozenset({"P2"}))).splitlines() == [
        "    alice      bob",
        "   C D H S   C D H S",
        "8  . o . .   . . . o     Trick 2 of 8: LOW takes it",
        "7  . . . o   o . . .     Round 1",
        "6  . . . .   . . . o",
        "5  o . . .   . . o .     alice: to play",
        "4  o . . .   . . o .     bob: card laid",
        "3  o . . .   . . o .",
        "2  o . . .   . . . .",
        "A  . o . .   . . o .",
        "",
        "Trick     alice      bob     Taken by",
        "1 high     AC       [2H]     bob",
        "",
        "Playing to 88  Total  This round",
        "alice              0          +0",
        "bob                0          +1",
        "",
        "o is a card held. Cards go by rank, then suit: AC lowest, 8S highest.",
        "alice holds AD 2C 3C 4C 5C 7S 8D",
        "bob holds AH 3H 4H 5H 6S 7C 8S",
    ]


def test_the_help_shows_the_boards_as_they_are_drawn():
    for line in dealt().diagram(VIEW).splitlines()[:10]:
        assert f"    {line[:42].rstrip()}\n" in Octrix.help


def test_the_picture_shows_posts_tricks_and_who_has_laid():
    game = lay(dealt(), "2S", "5H", "7D", "2C")
    words = list(ElementTree.fromstring(game.picture(View(NAMES, frozenset({"P2"})))).itertext())
    assert "Trick 2 of 8: LOW takes it" in words
    assert words.count("laid") == 1
    assert all(words.count(rank + suit) == 1 for rank in "A2345678" for suit in "♣♦♥♠")


def test_the_house_tries_one_of_each_set_of_like_cards():
    game = lay(Octrix(), "deal AC,AD,AH,AS,2C,2D,8H,8S/3C,3D,4C,4D,5C,5D,6C,6D")
    assert list(game.promising_moves("P1")) == ["8S", "8H", "2D", "2C"]


@pytest.mark.parametrize(("players", "teams"), [(2, False), (3, False), (4, False), (4, True)])
@sweep("seed", range(3), quick=[0])
def test_random_games_with_long_names_and_leavers(players, teams, seed):
    rng = Random(seed)
    game = Octrix(players, {"teams": teams, "target": 30})
    view = View({side: name * 4 for side, name in NAMES.items()}, frozenset({"P1"}))
    while game.to_move():
        before, drawn = game.copy(), game.diagram(view)
        assert all(-1 <= game.evaluate(side) <= 1 for side in game.sides)
        if players > 2 and rng.random() < 0.04:
            game.leave(rng.choice(game.still_in()))
        else:
            play_on(game, rng)
        assert before.diagram(view) == drawn
        assert game.news(view)
        assert all(len(line) <= 72 for line in game.diagram(view).splitlines())
        assert ElementTree.fromstring(game.picture(view)).get("width") == "720"
    assert tuple(side for side, rank in game.ranks().items() if rank == 1) in game.teams()
