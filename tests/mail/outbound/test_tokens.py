import re

import pytest

from tests.support.club import NO_CAPS, password_of


@pytest.fixture
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club):
    return [event.text for event in club.match().events()]


def test_a_token_dies_with_a_take_back_and_an_offer_and_a_restore(club, board):
    club.reply(board, "e5x/")
    offer = club.mail("alice", "octex move 101 $ME undo").to("bob")
    again = club.reply(offer, "accept").to("alice")
    assert again.subject == "Octex Board 101 alice #1"
    club.reply(board, "c3x/").assert_refused("replied to an old mail")
    first_offer = club.reply(again, "propose").to("bob")
    club.mail("alice", "octex move 101 $ME reject")
    second_offer = club.mail("alice", "octex move 101 $ME draw").to("bob")
    club.reply(first_offer, "accept").assert_refused("replied to an old mail")
    club.db.remember("era", "restored")
    club.reply(second_offer, "accept").assert_refused("replied to an old mail")


def test_a_token_works_only_from_the_players_addresses_and_not_forwarded(club, board):
    refusal = club.reply(board, "e5x/", sender="bob").only
    assert "another address" in refusal.text
    assert "not your turn" in club.reply(refusal, "e5x/").only.text
    assert "forwarded" in club.reply(board, "e5x/", prefix="Fwd: ").only.text
    club.reply(board, "e5x/", In_Reply_To="", References=board.message_id).assert_refused(
        "cannot act on a board"
    )
    bobs = club.mail("bob", "octex show 101").only
    forged = re.sub(r"<\d+", board.message_id.split("-")[0], bobs.message_id)
    club.reply(board, "e5x/", In_Reply_To=forged).assert_refused("cannot act on a board")
    assert moves(club) == []


def test_another_sender_gets_no_token(club, board):
    post = club.mail("cafe", f"octex move 101 alice {password_of('alice')} e5x/")
    assert {letter.to.split("@")[0] for letter in post} == {"alice", "bob", "cafe"}
    club.reply(post.to("cafe"), "resign", sender="alice").assert_refused("cannot act on a board")


def test_the_plus_address_carries_the_token_when_a_relay_rewrites_ids(make_club):
    club = make_club(NO_CAPS + "[mail]\nplus_addressing = true\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    plus = re.search(r"Reply-To: (?:.*<)?(pbm\+[^>\s]+)", board.raw.decode())[1]
    assert len(plus.split("@")[0]) <= 64
    club.reply(board, "e5x/", In_Reply_To="<rewritten@relay.example>", To=plus)
    assert moves(club) == ["e5x/"]
