"""A line of chat comes as a short letter."""

from itertools import count, cycle, product

import pytest

from pbm._accounts.limits import TALK_IN_ALL

LINES = [" ".join(each) for each in product(*[["red", "big", "old", "new", "wet", "dry"]] * 3)]


@pytest.fixture
def boards(club):
    return club.mail("alice", "octex challenge alice bob")


def has_board(letter):
    return "Summary of" in letter.text


def test_it_has_the_last_lines_and_a_reply_talks_and_moves(club, boards):
    letter = club.reply(boards.to("bob"), "Good luck to you").only
    assert (letter.to, letter.subject) == ("alice@example.org", "Octex Board 101 alice #1 **")
    post = club.reply(letter, "And the same from me")
    assert "no move was played. It is still your turn" in " ".join(post.to("alice").text.split())
    assert "Before that:\nbob writes:\n  Good luck to you" in post.to("bob").text
    assert not any(map(has_board, [letter, *post]))
    assert has_board(club.reply(post.to("bob"), "showas").only)
    assert club.reply(letter, "e5x/").to("bob").subject == "Octex Board 101 bob #2"
    club.reply(post.to("alice"), "c3x/").assert_refused("old mail")


def test_only_the_lines_shown_are_kept_and_none_by_a_blocked_player(club):
    club.add("dave")
    club.mail("alice", "octrix challenge alice bob carol dave")
    for name, line in zip(cycle(["carol", "bob"]), LINES[:6]):
        post = club.mail(name, "octrix chat 101 $ME", line)
    assert [line in post.to("alice").text for line in LINES[:6]] == [False] * 2 + [True] * 4
    assert set(club.db.column("SELECT words FROM remarks")) == set(LINES[2:6])
    club.mail("alice", "set $ME block carol")
    letter = club.mail("bob", "octrix chat 101 $ME", "one more").to("alice")
    assert LINES[5] in letter.text and "carol writes" not in letter.text


def test_a_quote_without_marks_is_not_passed_on(club, boards):
    letter = club.reply(boards.to("bob"), "Good luck to you").only
    body = f"Thank you kindly\n\n{letter.text}"
    post = club.mail("alice", f"Re: {letter.subject}", body, In_Reply_To=letter.message_id)
    assert "alice writes:\n  Thank you kindly\n\nBefore that:" in post.to("bob").text


def test_a_reply_reports_it(make_club):
    club = make_club('[club]\nmoderators = ["carol"]\n', ["alice", "bob", "carol"])
    board = club.mail("alice", "octex challenge alice bob").to("bob")
    letter = club.reply(board, "You play like a turnip").only
    assert "bob writes:\n  You play like a turnip" in club.reply(letter, "report").to("carol").text


def test_a_sender_elsewhere_sees_no_earlier_line(club, boards):
    club.reply(boards.to("bob"), "Good luck to you")
    post = club.mail("x@else.example", "octex chat 101 alice Pw-ecila-9", "hello there")
    assert "were passed on" in post.to("x@else.example").text
    assert "Good luck" not in post.to("x@else.example").text


def test_a_player_who_has_not_seen_their_turn_gets_the_board(club, boards):
    club.mail("bob", "set $ME mail daily")
    club.reply(boards.to("alice"), "e5x/")
    assert has_board(club.reply(boards.to("bob"), "Are you still there").to("bob"))


@pytest.mark.parametrize("start", ["octex challenge alice bob", "message $ME bob"])
def test_two_people_talk_on_but_not_for_ever(make_club, start):
    club = make_club("[limits]\nmails_per_hour = 100\n", ["alice", "bob"])
    letter, sent = club.mail("alice", start, "Hello there").to("bob"), count()
    for other, line in zip(cycle(["alice", "bob"]), ["ok", "ok", "ok", "ok", *LINES]):
        if not (post := club.reply(letter, line)).all_to(other):
            break
        letter = post.to(other)
        assert f"writes:\n  {line}" in letter.text
        next(sent)
    assert next(sent) == 2 * TALK_IN_ALL.size
    assert not club.reply(post.only, "Your mail has been received")
    assert line in club.reply(post.only, "chat").to(other).text
