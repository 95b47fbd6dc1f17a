"""The house under the swap rule."""

import pytest

from pbm._house.levels import LEVELS
from pbm._house.thinking import think
from pbm._records.model import Act, Event
from pbm._records.setup import Setup
from pbm._reviews.suggesting import suggest
from pbm.boards.hex import Hex
from tests.reviews.samples import play_owed


def hex_game(**options):
    return Setup(Hex, ("alice", "house"), options, 1)


@pytest.mark.parametrize(
    ("opening", "swap", "level", "swaps"),
    [
        ("f6", True, 2, True),
        ("a1", True, 2, False),
        ("f6", False, 2, False),
        ("f6", True, 1, False),
    ],
)
def test_it_swaps_only_a_strong_stone(opening, swap, level, swaps):
    answer = think(hex_game(swap=swap), [Event("Black", opening)], "White", LEVELS[level])
    assert (answer is Act.SWAP) == swaps


def test_it_opens_near_an_edge_only_if_the_stone_can_be_taken():
    def from_edge(move):
        return min(min(n, 10 - n) for n in Hex().grid.places[move])

    assert all(from_edge(think(hex_game(swap=True), [], "Black", 0.01)) < 2 for _ in range(20))
    assert from_edge(suggest(hex_game(swap=True), [], "Black", 100).move) < 2
    assert from_edge(suggest(hex_game(), [], "Black", 100).move) > 2


def test_a_hint_says_when_to_swap():
    whys = [
        suggest(hex_game(swap=True), [Event("Black", m)], "White", 100).why for m in ("f6", "a1")
    ]
    assert ["swap" in why for why in whys] == [True, False]


def test_the_player_is_told_of_the_swap_and_the_game_goes_on(club):
    club.mail("alice", "hex challenge alice house -house=2").assert_accepted()
    club.mail("alice", "hex move 101 $ME f6").assert_accepted()
    play_owed(club.home)
    letter = club.collect().to("alice")
    assert "house swapped, and now plays Black" in letter.text
    club.reply(letter, "e7").assert_accepted()
    play_owed(club.home)
    assert club.match("hex").position.turn == 4
