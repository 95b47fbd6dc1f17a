import pytest

from tests.support.cases import for_each
from tests.support.club import NO_CAPS
from tests.support.played_once import played_once


@pytest.fixture
@played_once
def board(club):
    return club.mail("alice", "octex challenge alice bob").to("alice")


def moves(club):
    return [event.text for event in club.match().events()]


@for_each("typed", ["e5x/", "E5x/.", "e5\u20133", "\ufeffe5 \u00a0x /", "e5x/ #1"])
def test_the_first_new_line_is_the_move(club, board, typed):
    post = club.reply(board, f"{typed}\nGood luck!", prefix="AW: Re: [EXT] ")
    assert moves(club) == ["e5x/"]
    assert post.to("bob").subject == "Octex Board 101 bob #2 **"
    assert "alice writes:\n  Good luck!\n\nClock" in post.to("bob").text
    assert b"In-Reply-To: <" in post.to("alice").raw


@for_each(
    ("typed", "reason"),
    [
        *(
            (typed, "Did you mean")
            for typed in ("I resign", "e5x/ I think", "resign?", "maybe\ne5x/")
        ),
        ("", "no new text"),
    ],
)
def test_a_line_that_is_neither_move_nor_word_plays_nothing(club, board, typed, reason):
    post = club.reply(board, typed)
    assert reason in post.only.text and moves(club) == []
    club.reply(post.only, "e5x/")
    assert moves(club) == ["e5x/"]


def test_an_old_turn_plays_nothing_but_may_chat(club, board):
    club.reply(club.reply(board, "e5x/").to("bob"), "a1x/")
    assert "old mail" in club.reply(board, "c3x/").only.text
    club.reply(board, "resign").assert_refused("replied to an old mail")
    assert "still there?" in club.reply(board, "Chat\nstill there?").to("bob").text
    assert moves(club) == ["e5x/", "a1x/"]


def test_a_command_in_the_subject_wins_over_the_token(club, board):
    post = club.mail("alice", "octex move 101 $ME a1x/", "resign", In_Reply_To=board.message_id)
    assert moves(club) == ["a1x/"] and "  resign\n" in post.to("bob").text
    mistyped = club.mail("bob", "octex mvoe 101 $ME c3x/", "resign", In_Reply_To=board.message_id)
    assert 'mean "move"' in mistyped.only.text


def test_answering_ones_own_sent_mail_does_not_repeat_it(club, board):
    assert "already" in club.mail("alice", "Re: octex challenge alice bob").only.text
    club.mail("alice", "Re: octex challenge bob alice").assert_accepted()
    club.mail("alice", "octex challenge alice bob").assert_accepted()
    club.mail("alice", "Re: octex show 101").assert_accepted()


def test_a_from_that_failed_authentication_is_not_trusted(make_club):
    club = make_club(NO_CAPS + '[mail]\ntrusted_server = "mx.example.org"\n')
    failed = {"Authentication_Results": "mx.example.org; dmarc=fail header.from=example.org"}
    assert not club.mail("alice", "octex challenge alice bob", **failed)
    board = club.mail("alice", "octex challenge alice bob").to("alice")
    club.reply(board, "e5x/", **failed).assert_refused("could not confirm")
    assert club.mail("alice", "octex move 101 $ME a1x/", **failed).to("bob")
    assert moves(club) == ["a1x/"]
