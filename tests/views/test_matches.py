"""What a view holds, and not merely what is printed of it."""

from dataclasses import replace

import pytest

from pbm._accounts import users
from pbm._matches import facts, turns
from pbm._matches.actors import Player
from pbm._matches.perform import perform
from pbm._views import blocks, boards, text
from pbm._views.matches import Viewer, match_view


def test_only_a_proven_player_has_their_face_down_card(club):
    club.mail("alice", "octrix challenge alice bob")
    match = club.match("octrix")
    card = list(match.position.game.legal_moves(match.position.sides[0]))[-1]
    club.mail("alice", f"octrix move 101 $ME {card}")
    match = club.match("octrix")
    alice, bob = match.seats
    assert match_view(match, Viewer.player(alice)).own.face_down == card
    for viewer in (Viewer(), Viewer.player(bob), Viewer(alice.user_id, alice.number)):
        view = match_view(match, viewer)
        if view.own:  # whose buttons offer the whole hand, and so single out no card
            assert len(view.own.choices) == 8
            view = replace(view, own=replace(view.own, choices=()))
        assert repr(card) not in repr(view)


@pytest.mark.parametrize("option", ["", "-publiccomments"])
def test_facts_reach_only_those_who_may_know_them(club, option):
    club.mail("alice", f"octex challenge alice bob {option}")
    club.mail("bob", "octex queue 101 $ME if c3x/ then g7x/")
    alice = Player(users.named(club.home, "alice"))
    change = perform(club.match(), alice, turns.Move("e5x/", "hello"))

    def known(viewer):
        return {type(fact) for fact in match_view(change.match, viewer, change.facts).facts}

    first, second = map(Viewer.player, change.match.seats)
    assert known(first) == {facts.Played, facts.Said}
    assert known(second) == {facts.Played, facts.Said, facts.QueueDropped}
    assert known(Viewer()) == {facts.Played, *[facts.Said] * bool(option)}
    club.mail("bob", "set $ME block alice")
    assert known(second) == {facts.Played, facts.QueueDropped}


def test_blocks_read_the_same_after_being_stored(club, begun):
    match = club.match()
    said = facts.Said("bob", 3, 'a "quote", é\n\n  set in')
    written = boards.board(match_view(match, Viewer.player(match.seats[0]), [said]))
    assert text.render(blocks.from_json(blocks.to_json(written))) == text.render(written)
    assert {blocks.Quote, blocks.Table, blocks.Group, blocks.Diagram} < set(
        map(type, blocks.walk(written))
    )
