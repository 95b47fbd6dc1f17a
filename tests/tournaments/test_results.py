"""What draws, rulings and unplayed games do to a tournament and to the ratings."""

import pytest

from pbm._text import DAY
from pbm._tournaments.formats.swiss import Swiss
from tests.support.games import play
from tests.support.pages import button, tap
from tests.support.readers import prose
from tests.tournaments.harness import Contest, members


@pytest.fixture
def final(club, mod):
    """A knockout in which alice has won board 101 and bob 102. They meet on 103."""
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format knockout")
    cup.start(), cup.resign("dave"), cup.resign("carol")
    assert cup.in_play() == {103: {"alice", "bob"}}
    return cup


def test_a_draw_is_replayed_once_and_then_the_higher_seed_goes_on(club, final):
    assert "final, replay" in prose(final.draw(103).all_to("bob")[-2])
    assert [game["players"] for game in final.games(round=2)] == [
        ["bob", "alice"],
        ["alice", "bob"],
    ]
    last = prose(final.draw(104).all_to("dave")[-1])
    assert "alice has won" in last and "decided by seed" in last


def test_after_a_tie_each_side_hears_whether_it_goes_on(club, mod):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format knockout")
    assert "You play in the semi-final, on board 101" in prose(cup.start().all_to("dave")[-1])
    cup.draw(101)
    post = cup.draw(103)
    assert "You went out in the semi-final" in prose(post.all_to("dave")[-1])
    assert "You are in the final. Your board comes when" in prose(post.all_to("alice")[-1])
    assert not post.all_to("bob")


def test_a_changed_result_redraws_a_tie_that_is_still_in_play(club, mod, final):
    assert "no longer counts" in prose(mod.rule("rule octex 101 dave").all_to("bob")[0])
    assert club.match(board=103).verdict == "no result"
    assert final.in_play() == {104: {"bob", "dave"}}


def test_a_tie_waits_for_a_reopened_game_and_goes_on_if_the_winner_is_the_same(club, mod, final):
    play(club, "bob", board=103)
    mod.rule("undo octex 101 0")
    assert club.match(board=103).paused
    assert "this pairing stands" in prose(final.resign("dave", 101).to("bob"))
    play(club, "alice", board=103)
    assert final.in_play() == {103: {"alice", "bob"}}


def test_a_tie_with_a_result_stands_unless_the_moderator_cancels_it(club, mod, final):
    final.resign("bob")
    mod.rule("rule octex 101 dave")
    assert final.report["winners"] == ["alice"]
    mod.rule("cancel octex 103")
    assert final.report["stage"] == "in play" and final.in_play() == {104: {"bob", "dave"}}


def test_a_changed_winner_is_announced(club, mod, final):
    final.resign("bob")
    letter = prose(mod.rule("rule octex 103 bob").to("dave"))
    assert "has ruled on Octex Board 103" in letter and "bob has won" in letter


def test_a_swiss_round_stays_as_paired_and_the_next_waits_for_a_reopened_game(club, mod):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format swiss --rounds 3")
    cup.start(), cup.resign("carol"), cup.resign("dave")
    second = cup.in_play()
    mod.rule("undo octex 101 0")
    for board, players in second.items():
        cup.resign(max(players), board)
    assert list(cup.in_play()) == [101]
    cup.resign("alice")
    assert len(cup.games(round=3)) == 2 and cup.order[0] == "carol"


def test_a_ruling_on_last_season_changes_its_table_but_not_the_divisions(club, mod):
    members(club, "dave", "erin")
    cup = Contest(club, mod, "alice bob carol dave --format league --division 2")
    cup.start(), cup.resign("alice")
    letter = prose(club.mail("erin", "enter $ME cup").only)
    assert "From next season: erin" in letter and "Your games begin with the next" in letter
    club.mail("erin", "withdraw $ME cup")
    letter = prose(cup.resign("carol").all_to("dave")[-1])
    assert "Season 1, division 2" in letter and "Season 2, division 1" in letter
    assert "You have gone up to division 1" in letter
    mod.rule("rule octex 101 alice")
    assert list(cup.in_play().values()) == [{"bob", "dave"}, {"alice", "carol"}]
    mod("tournament finish cup")
    cup.resign("bob"), cup.resign("carol")
    assert cup.report["winners"] == ["dave"]


def test_a_ladder_by_reply(club, mod):
    members(club, "dave")
    cup = Contest(club, mod, "alice bob carol dave --format ladder --rungs 2")
    letter = cup.start().to("dave")
    club.reply(letter, "climb alice").assert_refused("Within your reach: carol and bob")
    assert "dave challenges bob" in prose(
        tap(club, "dave", button(letter, "Challenge bob")).to("bob")
    )
    club.reply(letter, "Challenge carol").assert_refused("still being played, on board 101")
    club.mail("carol", "climb $ME bob").assert_refused("bob is busy")
    assert "You can challenge alice" in prose(cup.resign("bob").all_to("dave")[-1])
    assert cup.order == ["alice", "dave", "bob", "carol"]
    club.mail("bob", "climb $ME cup dave").assert_refused("just played dave")
    club.now += 7 * DAY
    club.mail("bob", "ladder challenge $ME dave").assert_accepted()
    club.mail("dave", "vacation $ME 5").assert_accepted()
    club.mail("carol", "climb $ME alice").assert_accepted()
    club.mail("alice", "withdraw $ME cup"), club.mail("alice", "enter $ME cup")
    assert cup.order == ["dave", "bob", "carol", "alice"]


def test_the_best_rated_are_seeded_first(club, mod, begun):
    club.mail("alice", "octex resign 101 $ME")
    cup = Contest(club, mod, "carol alice bob --format ladder")
    cup.start()
    assert cup.order[0] == "bob"


def test_a_game_in_which_somebody_never_moved_scores_but_is_not_rated(club, mod):
    cup = Contest(club, mod, "bob alice -forfeittime=1")
    cup.start()
    play(club, "bob")
    assert any("As alice never moved" in prose(letter) for letter in club.wait(3))
    assert [row["points"] for row in cup.report["standings"]] == [1, 0]
    mod("ratings rebuild")
    assert not mod.json("ratings show octex") and not mod.json("game show octex 101")["rated"]
    mod.rule("undo octex 101 0")
    play(club, "alice")
    cup.resign("bob", 101)
    assert [row["name"] for row in mod.json("ratings show octex")] == ["alice", "bob"]


def test_a_replacement_plays_for_the_seat_and_stays_unrated(club, mod):
    cup = Contest(club, mod, "bob alice")
    cup.start(), play(club, "bob")
    mod.rule("replace octex 101 alice carol")
    play(club, "carol"), cup.resign("bob", 101)
    assert cup.order == ["alice", "bob"] and not mod.json("ratings show octex")


def test_a_fault_in_pairing_costs_no_move_and_is_tried_again(club, mod, monkeypatch):
    cup = Contest(club, mod, "alice bob carol --format swiss")
    cup.start()
    with monkeypatch.context() as broken:
        broken.setattr(Swiss, "plan", lambda _: 1 / 0)
        cup.resign("bob")
    assert club.match().verdict == "alice won" and not cup.in_play()
    club.wait(0.1)
    assert list(cup.in_play().values()) == [{"alice", "carol"}]
