import pytest

from tests.support.cases import for_each
from tests.support.club import password_of
from tests.support.played_once import played_once


@pytest.fixture(autouse=True)
@played_once
def board(club):
    club.mail("alice", "octex challenge alice bob")


def moves(club):
    return [event.text for event in club.match().events()]


def test_a_queued_move_is_secret_until_its_turn(club):
    assert "In your queue: g7-3" in club.mail("bob", "octex queue 101 $ME g7-3", "ha").only.text
    for subject in ("show 101", "showas $ME", "export 101"):
        assert b"g7-3" not in club.mail("alice", f"octex {subject}").only.raw
    post = club.mail("cafe", f"octex showas bob {password_of('bob')} 101")
    assert "g7-3" in post.to("bob").text and "g7-3" not in post.to("cafe").text
    post = club.mail("alice", "octex move 101 $ME e5x/")
    assert moves(club) == ["e5x/", "g7x/"]
    assert post.to("alice").subject == "Octex Board 101 alice #3 **"
    assert "alice played e5x/.\nbob played g7x/." in post.to("alice").text


def test_the_others_moves_choose_among_lines(club):
    for line in ("if e5x/ then a1x/ if c3x/ then a3x/", "IF e5x/ THEN a1x/ if c5-3 then a5x/"):
        club.mail("bob", f"octex queue 101 $ME {line}").assert_accepted()
    club.mail("bob", "octex queue 101 $ME if g7x/ then i9x/")
    club.mail("bob", "octex queue 101 $ME i1x/")
    post = club.mail("alice", "octex move 101 $ME e5x/")
    assert "Dropped" in post.to("bob").text and "Dropped" not in post.to("alice").text
    club.mail("alice", "octex move 101 $ME c5x/")
    club.mail("alice", "octex move 101 $ME c3o/")
    assert moves(club) == ["e5x/", "a1x/", "c5x/", "a5x/", "c3o/"]


def test_a_newer_line_replaces_one_that_disagrees(club):
    club.mail("bob", "octex queue 101 $ME if e5x/ then a1x/")
    text = club.mail("bob", "octex queue 101 $ME if e5x/ then a3x/").only.text
    assert text.count("In your queue") == 1
    assert "In your queue" not in club.mail("bob", "octex queue 101 $ME off").only.text


def test_a_queued_move_that_became_illegal_is_dropped_with_a_notice(club):
    club.mail("bob", "octex queue 101 $ME e5o/")
    assert "was dropped" in club.mail("alice", "octex move 101 $ME e5x/").to("bob").text
    assert moves(club) == ["e5x/"]


@for_each(
    ("line", "reason"),
    [
        ("hello", "An Octex move is a spot"),
        ("if e5x/ then e5o/", "The hole at e5 is filled"),
        ("if e5x/", "if THEIRS then MINE"),
        ("then a1x/ if e5x/", "if THEIRS then MINE"),
    ],
)
def test_a_line_that_cannot_work_is_refused_at_once(club, line, reason):
    club.mail("bob", f"octex queue 101 $ME {line}").assert_refused(reason)


def test_nothing_is_queued_on_ones_own_turn(club):
    club.mail("alice", "octex queue 101 $ME e5x/").assert_refused("It is your turn now")
    assert not moves(club)


def test_chance_drops_the_queue(club):
    club.mail("alice", "octago challenge alice bob")
    club.mail("bob", "octago queue 101 $ME 1s").assert_accepted()
    assert "chance came first" in club.mail("alice", "octago move 101 $ME 1n").to("bob").text
    assert club.match("octago").turn == 2


def test_submit_shows_and_confirm_plays(club):
    club.mail("alice", "octex confirm 101 $ME").assert_refused("submitted no move")
    shown = club.mail("alice", "octex submit 101 $ME e5-3", "careful now").only
    assert "1. e5x/" in shown.text and not moves(club)
    assert "careful now" in club.reply(shown, "Confirm").to("bob").text
    club.mail("bob", "octex submit 101 $ME a1x/")
    club.mail("bob", "octex confirm 101 $ME")
    club.mail("alice", "octex confirm 101 $ME").assert_refused("submitted no move")
    assert moves(club) == ["e5x/", "a1x/"]


def test_preview_saves_nothing(club):
    club.mail("alice", "octex move 101 $ME e5x/")
    assert "3. c3o/" in club.mail("x", "octex preview 101 a1x/ c3o/").only.text
    assert "1. e5o/" in club.mail("x", "octex preview 101#0 e5o/").only.text
    assert "Move 2 of the preview" in club.mail("x", "octex preview 101 a1x/ a1x/").only.text
    assert "made up" in club.mail("x", "octago preview new 3 1n").only.text
    assert moves(club) == ["e5x/"]


def test_a_reply_confirms_only_the_move_that_it_was_shown(club):
    first = club.mail("alice", "octex submit 101 $ME e5x/").only
    second = club.mail("alice", "octex submit 101 $ME a1o/").only
    club.reply(first, "confirm").assert_refused("the move you last submitted")
    club.reply(second, "c3x/")
    assert moves(club) == ["c3x/"]


def test_a_delayed_correction_is_not_the_next_move(club):
    club.mail("bob", "octex queue 101 $ME a1x/")
    first, second = (club.write("alice", f"octex move 101 $ME {m}") for m in ("e5x/", "c3o/"))
    club.now += 3600
    club.deliver(first)
    club.deliver(second).assert_refused("written before your last move arrived")
    assert moves(club) == ["e5x/", "a1x/"]
