"""One player chooses -publiccomments, and so the others must be told what it means."""

from tests.support.games import begin, play


def test_each_letter_says_who_can_read_the_comments(club):
    warning = "Anyone can read the comments"
    assert warning in begin(club, "alice", "bob", "-publiccomments").to("bob").text
    assert warning in play(club, "alice").to("bob").text
    assert warning in club.mail("bob", "waiting").only.text
    assert warning not in begin(club, board=102).to("bob").text
