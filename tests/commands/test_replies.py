import re

import pytest

from tests.club import NO_CAPS, password_of


@pytest.fixture
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club):
    return [event.text for event in club.match().events()]


@pytest.mark.parametrize("typed", ["e5x/", "E5x/.", "e5\u20133", "\ufeffe5 \u00a0x /", "e5x/ #1"])
def test_the_first_new_line_is_the_move(club, board, typed):
    post = club.reply(board, f"{typed}\nGood luck!", prefix="AW: Re: [EXT] ")
    assert moves(club) == ["e5x/"]
    assert post.to("bob").subject == "Octex Board 101 bob #2 **"
    assert "alice writes:\n  Good luck!\n\nClock" in post.to("bob").text
    assert b"In-Reply-To: <" in post.to("alice").raw


@pytest.mark.parametrize("typed", ["I resign", "e5x/ I think", "resign?", "thanks\ne5x/", ""])
def test_a_line_that_is_neither_move_nor_word_plays_nothing(club, board, typed):
    refusal = club.reply(board, typed).only
    assert refusal.subject == "Octex Board 101 Error" and moves(club) == []
    club.reply(refusal, "e5x/")
    assert moves(club) == ["e5x/"]


def test_an_old_turn_plays_nothing_but_may_chat(club, board):
    club.reply(club.reply(board, "e5x/").to("bob"), "a1x/")
    assert "old mail" in club.reply(board, "c3x/").only.text
    assert club.reply(board, "resign").refused
    assert "still there?" in club.reply(board, "Chat\nstill there?").to("bob").text
    assert moves(club) == ["e5x/", "a1x/"]


def test_a_token_dies_with_a_take_back_and_an_offer_and_a_restore(club, board):
    club.reply(board, "e5x/")
    offer = club.mail("alice", "octex move 101 $ME undo").to("bob")
    again = club.reply(offer, "accept").to("alice")
    assert again.subject == "Octex Board 101 alice #1"
    assert club.reply(board, "c3x/").refused
    first_offer = club.reply(again, "propose").to("bob")
    club.mail("alice", "octex move 101 $ME reject")
    second_offer = club.mail("alice", "octex move 101 $ME draw").to("bob")
    assert club.reply(first_offer, "accept").refused
    club.db.remember("era", "restored")
    assert club.reply(second_offer, "accept").refused


def test_a_token_works_only_from_the_players_addresses_and_not_forwarded(club, board):
    refusal = club.reply(board, "e5x/", sender="bob").only
    assert "another address" in refusal.text
    assert "not your turn" in club.reply(refusal, "e5x/").only.text
    assert "forwarded" in club.reply(board, "e5x/", prefix="Fwd: ").only.text
    assert club.reply(board, "e5x/", In_Reply_To="", References=board.message_id).refused
    bobs = club.mail("bob", "octex show 101").only
    forged = re.sub(r"<\d+", board.message_id.split("-")[0], bobs.message_id)
    assert club.reply(board, "e5x/", In_Reply_To=forged).refused
    assert moves(club) == []


def test_another_sender_gets_no_token(club, board):
    post = club.mail("cafe", f"octex move 101 alice {password_of('alice')} e5x/")
    assert {letter.to.split("@")[0] for letter in post} == {"alice", "bob", "cafe"}
    assert club.reply(post.to("cafe"), "resign", sender="alice").refused


def test_the_plus_address_carries_the_token_when_a_relay_rewrites_ids(make_club):
    club = make_club(NO_CAPS + "[mail]\nplus_addressing = true\n")
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    plus = re.search(r"Reply-To: (?:.*<)?(pbm\+[^>\s]+)", board.raw.decode())[1]
    assert len(plus.split("@")[0]) <= 64
    club.reply(board, "e5x/", In_Reply_To="<rewritten@relay.example>", To=plus)
    assert moves(club) == ["e5x/"]


def test_a_command_in_the_subject_wins_over_the_token(club, board):
    post = club.mail("alice", "octex move 101 $ME a1x/", "resign", In_Reply_To=board.message_id)
    assert moves(club) == ["a1x/"] and "  resign\n" in post.to("bob").text
    mistyped = club.mail("bob", "octex mvoe 101 $ME c3x/", "resign", In_Reply_To=board.message_id)
    assert 'mean "move"' in mistyped.only.text


def test_answering_ones_own_sent_mail_does_not_repeat_it(club, board):
    assert "already" in club.mail("alice", "Re: octex challenge alice bob").only.text
    assert not club.mail("alice", "Re: octex challenge bob alice").refused
    assert not club.mail("alice", "octex challenge alice bob").refused
    assert not club.mail("alice", "Re: octex show 101").refused


def test_a_from_that_failed_authentication_is_not_trusted(make_club):
    club = make_club(NO_CAPS + '[mail]\ntrusted_server = "mx.example.org"\n')
    failed = {"Authentication_Results": "mx.example.org; dmarc=fail header.from=example.org"}
    assert not club.mail("alice", "octex challenge alice bob", **failed)
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    assert not club.reply(board, "e5x/", **failed)
    assert club.mail("alice", "octex move 101 $ME a1x/", **failed).to("bob")
    assert moves(club) == ["a1x/"]
