"""What a board mail offers around a game with the house, and its banner."""

import pytest

from pbm._records.steps import Step
from pbm._views import how_to_reply
from pbm._views.matches import Viewer, match_view
from pbm._views.positions import position_view
from tests.reviews.samples import lose_at_octex
from tests.support.pages import buttons_of, tap
from tests.support.readers import prose


def ended(club, mod, options, winner="alice"):
    club.mail("alice", f"octex challenge house alice {options}")
    return mod.rule(f"rule octex 101 {winner}").to("alice")


def test_a_beaten_level_suggests_the_next(club, mod):
    letter = ended(club, mod, "-house=2 -size=3")
    assert "You beat the house at level 2. To try level 3" in prose(letter)
    tap(club, "alice", buttons_of(letter)[0]).assert_accepted()
    setup = club.match(board=102).setup
    assert (setup.players, setup.options) == (("house", "alice"), {"size": 3, "house": 3})


def test_the_highest_level_has_no_next(club, mod):
    letter = ended(club, mod, "-house=5")
    assert "at its highest level" in letter.text and "challenge" not in letter.text


@pytest.mark.parametrize(("options", "winner"), [("-house=2", "house"), ("", "alice")])
def test_no_level_was_beaten(club, mod, options, winner):
    assert "You beat" not in ended(club, mod, options, winner).text


def test_a_watcher_is_offered_the_review(club):
    club.mail("carol", "octex subscribe all $ME")
    assert 'send "octex review 101"' in lose_at_octex(club).to("carol").text


def test_the_gist_is_the_last_move_whatever_words_the_game_uses(club, begun):
    position = club.match().position
    first, second = position.steps
    second = Step(second.events, (second.news[0], "No tile can be played on it now."))
    assert position_view(position, [first, second]).last_move == list(second.news)
    assert how_to_reply.banner(match_view(club.match(), Viewer())).gist.startswith(
        "bob played a1o/."
    )
